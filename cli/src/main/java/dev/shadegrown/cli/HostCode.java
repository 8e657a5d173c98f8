package dev.shadegrown.cli;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.Trees;
import dev.shadegrown.ComputeEntry;
import dev.shadegrown.Cpu;
import dev.shadegrown.FragmentEntry;
import dev.shadegrown.VertexEntry;
import dev.shadegrown.runtime.Compute;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/**
 * Finds the declarations that the JVM can reach from a {@code main}. A running program cannot take
 * a change of these, and nothing is lost if it keeps the old form of any other.
 */
final class HostCode {
  /** These run a shader's own methods, which they find by reflection. */
  private static final Set<String> INTERPRETERS =
      Set.of(Cpu.class.getName(), Compute.class.getName());

  private final JavacTask task;
  private final Trees trees;

  /** The program's classes and their members. A local class counts as part of its method. */
  private final Map<Element, TreePath> declared = new LinkedHashMap<>();

  /** By a method of the program, those that are known to run in its place. */
  private final Map<Element, List<Element>> overriders = new HashMap<>();

  private final Set<Element> reached = new HashSet<>();
  private final Deque<Element> unread = new ArrayDeque<>();

  private HostCode(JavacTask task) {
    this.task = task;
    trees = Trees.instance(task);
  }

  /** Returns the text of each such declaration, without comments, by its name. */
  static Map<String, String> of(JavacTask task, List<CompilationUnitTree> units) {
    HostCode code = new HostCode(task);
    for (CompilationUnitTree unit : units) {
      code.declare(new TreePath(unit), unit.getTypeDecls());
    }
    code.declared.keySet().stream()
        .filter(element -> element.getSimpleName().contentEquals("main"))
        .forEach(code::reach);
    Map<String, String> texts = new LinkedHashMap<>();
    while (!code.unread.isEmpty()) {
      Element next = code.unread.remove();
      String name = next instanceof TypeElement ? "" : next.getEnclosingElement() + ".";
      texts.put(name + next, code.read(next));
    }
    return texts;
  }

  private void declare(TreePath parent, List<? extends Tree> members) {
    for (Tree member : members) {
      TreePath path = new TreePath(parent, member);
      Element element = member instanceof BlockTree ? null : trees.getElement(path);
      if (element != null) {
        declared.put(element, path);
      }
      if (member instanceof ClassTree type) {
        declare(path, type.getMembers());
      }
    }
  }

  private void reach(Element element) {
    if (!reached.add(element)) {
      return;
    }
    if (declared.containsKey(element)) {
      unread.add(element);
      reach(requireNonNull(element.getEnclosingElement()));
      List.copyOf(overriders.getOrDefault(element, List.of())).forEach(this::reach);
    } else if (element instanceof TypeElement type && showsShaders(type)) {
      declared.keySet().stream().filter(HostCode::isEntry).forEach(this::reach);
    }
  }

  /** Whether it runs shaders on the JVM, or is a generated class that holds one's text. */
  private boolean showsShaders(TypeElement type) {
    return INTERPRETERS.contains(type.getQualifiedName().toString())
        || (type.getSimpleName().toString().endsWith("Shader") && trees.getTree(type) != null);
  }

  private static boolean isEntry(Element element) {
    return element.getAnnotation(ComputeEntry.class) != null
        || element.getAnnotation(VertexEntry.class) != null
        || element.getAnnotation(FragmentEntry.class) != null;
  }

  /** Returns a declaration's text, and reaches what it uses. */
  private String read(Element element) {
    TreePath path = requireNonNull(declared.get(element));
    if (!(path.getLeaf() instanceof ClassTree tree)) {
      return read(path);
    }
    TypeElement type = (TypeElement) element;
    StringBuilder text =
        new StringBuilder().append(type.getSuperclass()).append(type.getInterfaces());
    for (Tree member : tree.getMembers()) {
      if (member instanceof BlockTree) {
        text.append(read(new TreePath(path, member)));
      }
    }
    List<TypeElement> supertypes = supertypes(type);
    supertypes.forEach(this::reach);
    for (Element member : type.getEnclosedElements()) {
      if (isUsedByCodecs(member, type)) {
        // The order of fields and of an enum's constants counts too.
        text.append(member.getKind().isField() ? member + " " : "");
        reach(member);
      }
    }
    // An inherited method may implement an interface that only this class has.
    for (ExecutableElement method :
        ElementFilter.methodsIn(task.getElements().getAllMembers(type))) {
      if (declared.containsKey(method)) {
        noteOverrides(method, type, supertypes);
      }
    }
    return text.toString();
  }

  private String read(TreePath path) {
    StringBuilder text = new StringBuilder(path.getLeaf().toString());
    new TreePathScanner<@Nullable Void, @Nullable Void>() {
      @Override
      public @Nullable Void scan(@Nullable Tree tree, @Nullable Void unused) {
        Element used = tree == null ? null : trees.getElement(new TreePath(getCurrentPath(), tree));
        if (used != null) {
          // An import may change what a name means.
          text.append(' ').append(used.getEnclosingElement());
          reach(used);
          if (used.getEnclosingElement() instanceof TypeElement owner) {
            reach(owner);
          }
        }
        return super.scan(tree, null);
      }
    }.scan(path, null);
    return text.toString();
  }

  private static boolean isUsedByCodecs(Element member, TypeElement type) {
    return switch (member.getKind()) {
      case FIELD -> !member.getModifiers().contains(Modifier.STATIC);
      case ENUM_CONSTANT, CONSTRUCTOR -> true;
      default ->
          type.getRecordComponents().stream().anyMatch(part -> member.equals(part.getAccessor()));
    };
  }

  /** A method runs wherever one that it overrides is called, and any library may call its own. */
  private void noteOverrides(
      ExecutableElement method, TypeElement type, List<TypeElement> supertypes) {
    for (TypeElement supertype : supertypes) {
      for (ExecutableElement other : ElementFilter.methodsIn(supertype.getEnclosedElements())) {
        if (task.getElements().overrides(method, other, type)) {
          overriders.computeIfAbsent(other, _ -> new ArrayList<>()).add(method);
          if (reached.contains(other) || !declared.containsKey(other)) {
            reach(method);
          }
        }
      }
    }
  }

  private List<TypeElement> supertypes(TypeElement type) {
    List<TypeElement> all = new ArrayList<>();
    for (TypeMirror direct : task.getTypes().directSupertypes(type.asType())) {
      if (task.getTypes().asElement(direct) instanceof TypeElement supertype) {
        all.add(supertype);
        all.addAll(supertypes(supertype));
      }
    }
    return all;
  }
}
