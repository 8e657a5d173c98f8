package dev.shadegrown.processor.front.body;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.AnnotationTree;
import com.sun.source.tree.BlockTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.SynchronizedTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TryTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import dev.shadegrown.processor.front.declaration.ClassFacts;
import dev.shadegrown.processor.front.source.LiveCodeScanner;
import dev.shadegrown.processor.front.source.Workspace;
import dev.shadegrown.processor.ir.Lists;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/**
 * Tells the methods and fields that no shader can use, and the classes that cannot be its data. A
 * generic method has no translation until it is called, so this looks only for what the translator
 * refuses in every caller. In doubt, code is not host code.
 */
public final class HostCode implements Predicate<Element> {
  /** What {@link Strings} and {@link Reports} accept of {@code String} and of printing. */
  private static final Set<String> TEXT =
      Set.of(
          "length", "charAt", "toCharArray", "format", "formatted", "print", "println", "printf");

  private static final Set<String> TEXT_CLASSES = Set.of("String", "PrintStream", "IO");

  private final Workspace workspace;
  private final Map<Element, Boolean> known = new HashMap<>();

  /** For the elements of this compiler. */
  public HostCode(Workspace workspace) {
    this.workspace = workspace;
  }

  @Override
  public boolean test(Element element) {
    // Recursion is taken to be harmless while its method is looked at.
    Boolean before = known.putIfAbsent(element, false);
    if (before != null) {
      return before;
    }
    boolean host =
        element instanceof TypeElement type
            ? Lists.any(ClassFacts.fields(type), field -> isHostType(field.asType()))
            : isHostMember(element);
    known.put(element, host);
    return host;
  }

  private boolean isHostMember(Element member) {
    TypeElement owner = Classes.owner(member);
    if (JdkCalls.owns(member)) {
      return member instanceof ExecutableElement method && !isKnownToShaders(method, owner);
    } else if (hasHostSignature(member) || isRuntime(owner)) {
      return true;
    }
    TreePath path = workspace.declaration(member);
    if (path == null) {
      return member.getKind() == ElementKind.METHOD
          && owner.getKind() == ElementKind.CLASS
          && !member.getModifiers().contains(Modifier.ABSTRACT)
          && !owner.getQualifiedName().toString().startsWith("dev.shadegrown.");
    } else if (!workspace.isUserCode(workspace.span(path))) {
      return false;
    } else if (member instanceof VariableElement field) {
      return isHostField(field, path);
    } else if (member.getKind() == ElementKind.CONSTRUCTOR) {
      return isHostConstructor((ExecutableElement) member, path);
    }
    return usesHostCode(path);
  }

  private boolean isKnownToShaders(ExecutableElement method, TypeElement owner) {
    String name = Locals.name(method);
    if (TEXT_CLASSES.contains(Locals.name(owner))) {
      return TEXT.contains(name);
    } else if (Locals.name(owner).equals("System")) {
      return name.equals("arraycopy");
    } else if (method.getKind() == ElementKind.CONSTRUCTOR) {
      return JdkCalls.knows(owner) || workspace.types().isSubtype(owner.asType(), throwable());
    }
    return !name.equals("random") && !isHostType(owner.asType()) && !hasHostSignature(method);
  }

  private TypeMirror throwable() {
    return workspace.elements().getTypeElement("java.lang.Throwable").asType();
  }

  private boolean hasHostSignature(Element member) {
    if (member instanceof VariableElement field) {
      return field.getConstantValue() == null && isHostType(field.asType());
    }
    ExecutableElement method = (ExecutableElement) member;
    return isHostType(method.getReturnType())
        || Lists.any(method.getParameters(), parameter -> isHostType(parameter.asType()));
  }

  private boolean isHostType(TypeMirror type) {
    if (type instanceof ArrayType array) {
      return isHostType(array.getComponentType());
    } else if (type.getKind() != TypeKind.DECLARED) {
      return false;
    }
    TypeElement element = (TypeElement) ((DeclaredType) type).asElement();
    String name = element.getQualifiedName().toString();
    boolean jdk = name.startsWith("java.") || name.startsWith("javax.");
    return isRuntime(element)
        || (jdk
            && !JdkCalls.knows(element)
            && !Set.of("java.lang.Void", "java.util.Iterator").contains(name)
            && !workspace.elements().isFunctionalInterface(element));
  }

  private static boolean isRuntime(TypeElement type) {
    String name = type.getQualifiedName().toString();
    return name.startsWith("dev.shadegrown.runtime.Gpu") || name.equals("dev.shadegrown.Cpu");
  }

  private boolean isHostField(VariableElement field, TreePath path) {
    if (field.getKind() == ElementKind.ENUM_CONSTANT || field.getConstantValue() != null) {
      return false;
    } else if (isOfEnum(field)) {
      // Reading it evaluates every constant's arguments.
      return Lists.any(
          Classes.owner(field).getEnclosedElements(),
          member ->
              member.getKind() == ElementKind.ENUM_CONSTANT
                  && usesHostCode(requireNonNull(workspace.declaration(member))));
    }
    boolean changes =
        Classes.isStatic(field)
            && (!field.getModifiers().contains(Modifier.FINAL)
                || ((VariableTree) path.getLeaf()).getInitializer() == null
                || (!field.asType().getKind().isPrimitive()
                    && !StaticWrites.find(workspace, field, path).isEmpty()));
    return changes || usesHostCode(path);
  }

  private static boolean isOfEnum(Element field) {
    return !Classes.isStatic(field) && Classes.owner(field).getKind() == ElementKind.ENUM;
  }

  private boolean isHostConstructor(ExecutableElement constructor, TreePath path) {
    if (Classes.owner(constructor).getKind() == ElementKind.RECORD) {
      // The translator must see a change, to refuse reading the record back.
      return ReadBack.changes(constructor, path).isEmpty() && usesHostCode(path);
    }
    TreePath type = path.getParentPath();
    return usesHostCode(path)
        || Lists.any(
            ((ClassTree) type.getLeaf()).getMembers(),
            member ->
                (member instanceof BlockTree block
                        ? !block.isStatic()
                        : member instanceof VariableTree
                            && !Classes.isStatic(
                                workspace.trees().getElement(new TreePath(type, member))))
                    && usesHostCode(new TreePath(type, member)));
  }

  private boolean usesHostCode(TreePath declaration) {
    if (workspace.hasJavacError(declaration) && !workspace.lacksOnlyClasses(declaration)) {
      return true;
    }
    Uses uses = new Uses();
    uses.scan(declaration, null);
    return uses.host;
  }

  /** Whether a name always means this very member, and never one that overrides it. */
  private static boolean isFixed(Element member) {
    Set<Modifier> modifiers = member.getModifiers();
    return member.getKind() != ElementKind.METHOD
        || JdkCalls.owns(member)
        || Lists.any(Set.of(Modifier.STATIC, Modifier.PRIVATE, Modifier.FINAL), modifiers::contains)
        || Classes.owner(member).getModifiers().contains(Modifier.FINAL);
  }

  private final class Uses extends LiveCodeScanner {
    private boolean host;

    Uses() {
      super(workspace);
    }

    @Override
    protected void use(Element element, Tree at) {
      if (element instanceof ExecutableElement
          || (element.getKind() == ElementKind.FIELD
              && (Classes.isStatic(element) || isOfEnum(element))
              && !Locals.name(element).equals("class"))) {
        host |= isFixed(element) ? test(element) : hasHostSignature(element);
      }
    }

    @Override
    public @Nullable Void scan(@Nullable Tree tree, @Nullable Void unused) {
      // The methods of a local class are judged by themselves.
      if (host || tree == null || tree instanceof AnnotationTree || tree instanceof MethodTree) {
        return null;
      }
      host = tree instanceof TryTree || tree instanceof SynchronizedTree;
      return super.scan(tree, null);
    }
  }
}
