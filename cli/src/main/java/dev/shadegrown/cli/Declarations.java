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
import dev.shadegrown.Shader;
import dev.shadegrown.VertexEntry;
import dev.shadegrown.runtime.Compute;
import java.net.URI;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/** The declarations of some checked files, and which of them use which. */
final class Declarations {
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

  Declarations(JavacTask task, List<CompilationUnitTree> units) {
    this.task = task;
    trees = Trees.instance(task);
    for (CompilationUnitTree unit : units) {
      declare(new TreePath(unit), unit.getTypeDecls());
    }
  }

  /** Returns what the JVM can reach from a {@code main}, as {@link #reachedFrom} does. */
  Map<URI, Map<String, String>> hostCode() {
    return reachedFrom(element -> element.getSimpleName().contentEquals("main"));
  }

  /** The same for a part of a program, given all that the JVM could reach before. */
  Map<URI, Map<String, String>> hostCode(Map<URI, Map<String, String>> before) {
    return reachedFrom(
        element -> before.getOrDefault(fileOf(element), Map.of()).containsKey(nameOf(element)));
  }

  /**
   * Returns, for each file with a shader, the files that its shaders are made from.
   *
   * @param program all the program's files, of which some may have been read as classes
   */
  Map<URI, Set<URI>> shaderInputs(List<Outline> program) {
    Map<String, URI> files = new HashMap<>();
    for (Outline source : program) {
      source.types().keySet().forEach(type -> files.put(type, source.file().toUri()));
    }
    Map<URI, Set<URI>> inputs = new HashMap<>();
    for (Element element : declared.keySet()) {
      if (isShader(element)) {
        inputs.computeIfAbsent(fileOf(element), file -> inputsOf(file, files));
      }
    }
    return inputs;
  }

  private Set<URI> inputsOf(URI file, Map<String, URI> filesByType) {
    reachedFrom(root -> fileOf(root).equals(file) && (isShader(root) || isEntry(root)));
    return ElementFilter.typesIn(reached).stream()
        .map(type -> filesByType.get(task.getElements().getBinaryName(type).toString()))
        .filter(Objects::nonNull)
        .collect(Collectors.toSet());
  }

  /**
   * Returns each declaration that the roots can reach: by file and name, its text less comments.
   */
  private Map<URI, Map<String, String>> reachedFrom(Predicate<Element> roots) {
    reached.clear();
    overriders.clear();
    declared.keySet().stream().filter(roots).forEach(this::reach);
    Map<URI, Map<String, String>> texts = new LinkedHashMap<>();
    while (!unread.isEmpty()) {
      Element next = unread.remove();
      texts.computeIfAbsent(fileOf(next), _ -> new LinkedHashMap<>()).put(nameOf(next), read(next));
    }
    return texts;
  }

  private URI fileOf(Element element) {
    return requireNonNull(declared.get(element)).getCompilationUnit().getSourceFile().toUri();
  }

  private static String nameOf(Element element) {
    return (element instanceof TypeElement ? "" : element.getEnclosingElement() + ".") + element;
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
      declared.keySet().stream().filter(Declarations::isEntry).forEach(this::reach);
    }
  }

  /** Whether it runs shaders on the JVM, or is a generated class that holds one's text. */
  private boolean showsShaders(TypeElement type) {
    return INTERPRETERS.contains(type.getQualifiedName().toString())
        || (type.getSimpleName().toString().endsWith("Shader") && trees.getTree(type) != null);
  }

  private static boolean isShader(Element element) {
    return element instanceof TypeElement && element.getAnnotation(Shader.class) != null;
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
    // A buffer may hold any case of a sealed interface.
    type.getPermittedSubclasses().forEach(each -> reach(task.getTypes().asElement(each)));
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
