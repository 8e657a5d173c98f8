package dev.shadegrown.processor.front.source;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.AnnotationTree;
import com.sun.source.tree.BlockTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.NewArrayTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import dev.shadegrown.processor.ir.Lists;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/**
 * The declarations that shader code reaches from some roots, by following the names in it. It is
 * all that may leave the compiler as source, and all that a binder depends on.
 */
public final class ReachableCode {
  /** How much of a declaration is reached. */
  enum Extent {
    /** All but a method's body or a variable's initialiser. */
    SIGNATURE,
    WHOLE
  }

  final Workspace workspace;
  final Map<Element, Extent> members = new LinkedHashMap<>();
  final Set<TypeElement> classes = new LinkedHashSet<>();

  /** The classes whose instance fields are reached. */
  final Set<TypeElement> withFields = new HashSet<>();

  /**
   * The classes that are more than a scope around what is reached, so that their Javadoc counts.
   */
  final Set<TypeElement> documented = new HashSet<>();

  /** The classes whose instance initialisers are reached. */
  final Set<TypeElement> constructed = new HashSet<>();

  /** The branches that a constant rules out, foreign annotations, and local classes' host code. */
  final Set<Tree> skipped = new HashSet<>();

  /** What the code names without a qualifier, and so may need an import for. */
  final Set<Element> unqualified = new HashSet<>();

  private final Predicate<Element> isHostCode;
  private final Predicate<TreePath> inScope;
  private final Set<String> called = new HashSet<>();
  private final Deque<TreePath> unscanned = new ArrayDeque<>();

  ReachableCode(Workspace workspace, Predicate<Element> isHostCode, Predicate<TreePath> inScope) {
    this.workspace = workspace;
    this.isHostCode = isHostCode;
    this.inScope = inScope;
  }

  /**
   * What a shader reaches from its components and some of its methods, in any file.
   *
   * @param isHostCode whether a method or a field can run only on the JVM
   */
  public static ReachableCode of(
      Workspace workspace,
      Predicate<Element> isHostCode,
      TypeElement shader,
      Collection<ExecutableElement> entries) {
    ReachableCode code =
        new ReachableCode(workspace, isHostCode, path -> !workspace.isBuiltIn(path));
    code.documented.add(shader);
    code.reachFields(shader);
    entries.forEach(code::reach);
    code.close();
    return code;
  }

  /** Follows names, and calls to the methods that override them, until nothing is added. */
  void close() {
    while (!unscanned.isEmpty()) {
      while (!unscanned.isEmpty()) {
        new Names().scan(unscanned.remove(), null);
      }
      for (TypeElement type : List.copyOf(classes)) {
        for (ExecutableElement method : ElementFilter.methodsIn(type.getEnclosedElements())) {
          if (called.contains(method.getSimpleName().toString())
              && !members.containsKey(method)
              && overrides(method, type)) {
            reach(method);
          }
        }
      }
    }
  }

  /** Whether the code calls a method of this name. */
  boolean isCalled(String name) {
    return called.contains(name);
  }

  /** Whether a method overrides one of a supertype of {@code from}. */
  boolean overrides(ExecutableElement method, TypeElement from) {
    TypeElement owner = (TypeElement) requireNonNull(method.getEnclosingElement());
    return Lists.any(
        supertypes(from),
        parent ->
            Lists.any(
                    ElementFilter.methodsIn(parent.getEnclosedElements()),
                    other -> workspace.elements().overrides(method, other, owner))
                || overrides(method, parent));
  }

  List<TypeElement> supertypes(TypeElement type) {
    List<TypeElement> parents = new ArrayList<>();
    for (TypeMirror parent : workspace.types().directSupertypes(type.asType())) {
      if (parent instanceof DeclaredType declared) {
        parents.add((TypeElement) declared.asElement());
      }
    }
    return parents;
  }

  /** The declaration of a top-level class or a member in scope. Local ones go with their method. */
  @Nullable TreePath source(Element element) {
    Element outer = element.getEnclosingElement();
    while (outer instanceof TypeElement) {
      outer = outer.getEnclosingElement();
    }
    boolean member = outer != null && outer.getKind() == ElementKind.PACKAGE;
    TreePath path = member ? workspace.declaration(element) : null;
    return path != null && inScope.test(path) ? path : null;
  }

  void reach(Element element) {
    if (element instanceof ExecutableElement) {
      called.add(element.getSimpleName().toString());
    }
    TreePath path = members.get(element) == Extent.WHOLE ? null : source(element);
    if (path == null) {
      return;
    } else if (element instanceof TypeElement type) {
      reachClass(type, path);
      return;
    }
    TypeElement owner = (TypeElement) requireNonNull(element.getEnclosingElement());
    reach(owner);
    if (element.getKind() == ElementKind.FIELD && !isStatic(element)) {
      reachFields(owner);
    } else if (element.getKind() != ElementKind.ENUM_CONSTANT && !isHostCode.test(element)) {
      reachWhole(element, path);
      if (element.getKind() == ElementKind.CONSTRUCTOR) {
        construct(owner);
      }
    }
  }

  private void reachWhole(Element member, TreePath path) {
    if (members.put(member, Extent.WHOLE) != Extent.WHOLE) {
      unscanned.add(path);
    }
  }

  /** Adds the signature of a member, unless more of it is reached. */
  void reachSignature(Element member) {
    TreePath path = source(member);
    if (path == null || members.putIfAbsent(member, Extent.SIGNATURE) != null) {
      return;
    }
    if (path.getLeaf() instanceof MethodTree method) {
      scanLater(path, method.getModifiers(), method.getReturnType());
      List.of(method.getTypeParameters(), method.getParameters(), method.getThrows())
          .forEach(trees -> trees.forEach(tree -> scanLater(path, tree)));
    } else if (path.getLeaf() instanceof VariableTree variable) {
      scanLater(path, variable.getModifiers(), variable.getType());
    }
  }

  private void scanLater(TreePath parent, @Nullable Tree... trees) {
    for (Tree tree : trees) {
      if (tree != null) {
        unscanned.add(new TreePath(parent, tree));
      }
    }
  }

  private void reachClass(TypeElement type, TreePath path) {
    if (!classes.add(type)) {
      return;
    }
    reach(requireNonNull(type.getEnclosingElement()));
    ClassTree tree = (ClassTree) path.getLeaf();
    scanLater(path, tree.getModifiers(), tree.getExtendsClause());
    List.of(tree.getTypeParameters(), tree.getImplementsClause(), tree.getPermitsClause())
        .forEach(trees -> trees.forEach(part -> scanLater(path, part)));
    type.getPermittedSubclasses().forEach(subclass -> reach(workspace.types().asElement(subclass)));
    if (type.getKind() == ElementKind.RECORD) {
      reachFields(type);
    }
    for (Element member : type.getEnclosedElements()) {
      if (member.getKind() == ElementKind.ENUM_CONSTANT) {
        members.put(member, Extent.SIGNATURE);
      } else if (type.getKind().isInterface()
          && member.getKind() == ElementKind.METHOD
          && member.getModifiers().contains(Modifier.ABSTRACT)) {
        // A lambda implements it without naming it.
        reachSignature(member);
      }
    }
    if (type.getKind() == ElementKind.ENUM && !type.getModifiers().contains(Modifier.FINAL)) {
      // Its constants have bodies.
      reachFields(type);
    }
  }

  /** The fields make a layout together, and an enum's have the values that its constants give. */
  void reachFields(TypeElement type) {
    if (source(type) == null || !withFields.add(type)) {
      return;
    }
    reach(type);
    if (type.getSuperclass() instanceof DeclaredType parent) {
      reachFields((TypeElement) parent.asElement());
    }
    for (VariableElement field : ElementFilter.fieldsIn(type.getEnclosedElements())) {
      TreePath path = source(field);
      if (path == null) {
        continue;
      }
      if (field.getKind() == ElementKind.ENUM_CONSTANT || shapesLayout(field, path)) {
        reachWhole(field, path);
      } else if (!isStatic(field)) {
        reachSignature(field);
      }
    }
  }

  /** Whether a field's initialiser may give the length of its array. */
  private boolean shapesLayout(VariableElement field, TreePath path) {
    Tree value = ((VariableTree) path.getLeaf()).getInitializer();
    boolean allocates =
        value instanceof NewArrayTree
            || (value instanceof NewClassTree && field.asType().toString().contains(".Atomic"));
    return !isStatic(field) && allocates && !isHostCode.test(field);
  }

  private void construct(TypeElement type) {
    reachFields(type);
    TreePath path = requireNonNull(source(type));
    if (constructed.add(type)) {
      for (Tree member : ((ClassTree) path.getLeaf()).getMembers()) {
        TreePath at = new TreePath(path, member);
        if (member instanceof BlockTree block && !block.isStatic()) {
          unscanned.add(at);
        } else if (workspace.trees().getElement(at) instanceof VariableElement field
            && !isStatic(field)) {
          reachWhole(field, at);
        }
      }
    }
  }

  static boolean isStatic(Element member) {
    return member.getModifiers().contains(Modifier.STATIC);
  }

  private final class Names extends LiveCodeScanner {
    Names() {
      super(ReachableCode.this.workspace);
    }

    @Override
    protected void use(Element element, Tree at) {
      if (at instanceof IdentifierTree) {
        unqualified.add(element);
      }
      if (element instanceof TypeElement type
          && !(getCurrentPath() != null
              && getCurrentPath().getLeaf() instanceof MemberSelectTree)) {
        documented.add(type);
        if (type.getKind() == ElementKind.CLASS) {
          reachFields(type);
        }
      }
      reach(element);
    }

    @Override
    protected void skip(Tree tree) {
      skipped.add(tree);
    }

    @Override
    public @Nullable Void visitAnnotation(AnnotationTree tree, @Nullable Void unused) {
      TreePath type = new TreePath(getCurrentPath(), tree.getAnnotationType());
      if (String.valueOf(workspace.trees().getElement(type)).startsWith("dev.shadegrown.")) {
        return super.visitAnnotation(tree, null);
      }
      skip(tree);
      return null;
    }

    @Override
    public @Nullable Void visitMethod(MethodTree tree, @Nullable Void unused) {
      if (tree.getBody() != null
          && isHostCode.test(workspace.trees().getElement(getCurrentPath()))) {
        skip(tree.getBody());
      }
      return super.visitMethod(tree, null);
    }

    @Override
    public @Nullable Void scan(@Nullable Tree tree, @Nullable Void unused) {
      return skipped.contains(tree) ? null : super.scan(tree, null);
    }
  }
}
