package dev.shadegrown.processor.front.source;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.AnnotationValue;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Types;
import org.jspecify.annotations.Nullable;

/**
 * Finds the code that Lombok rewrites inside a method, which the private compiler reads as written.
 * Each place counts as an error of javac's, so it concerns only the shaders that reach it.
 */
final class LombokInBodies extends TreePathScanner<@Nullable Void, @Nullable Void> {
  /** A method of a class that an {@code @ExtensionMethod} names. */
  private record Extension(Element owner, ExecutableElement method, boolean beforeOwnMethods) {}

  private final Workspace workspace;
  private final JavacErrors errors;
  private final List<Extension> extensions = new ArrayList<>();

  LombokInBodies(Workspace workspace, JavacErrors errors) {
    this.workspace = workspace;
    this.errors = errors;
  }

  @Override
  public @Nullable Void visitClass(ClassTree tree, @Nullable Void unused) {
    int outer = extensions.size();
    AnnotationMirror extending = annotation("lombok.experimental.ExtensionMethod");
    if (extending != null) {
      addExtensions(extending);
    }
    super.visitClass(tree, null);
    extensions.subList(outer, extensions.size()).clear();
    return null;
  }

  private void addExtensions(AnnotationMirror extending) {
    List<?> classes = List.of();
    boolean first = true;
    for (AnnotationValue stated : extending.getElementValues().values()) {
      classes = stated.getValue() instanceof List<?> named ? named : classes;
      first &= !Boolean.FALSE.equals(stated.getValue());
    }
    for (Object named : classes) {
      if (((AnnotationValue) named).getValue() instanceof DeclaredType type) {
        for (ExecutableElement method :
            ElementFilter.methodsIn(type.asElement().getEnclosedElements())) {
          if (method.getModifiers().containsAll(List.of(Modifier.PUBLIC, Modifier.STATIC))
              && !method.getParameters().isEmpty()) {
            extensions.add(new Extension(type.asElement(), method, first));
          }
        }
      }
    }
  }

  @Override
  public @Nullable Void visitVariable(VariableTree tree, @Nullable Void unused) {
    if (!tree.getModifiers().getAnnotations().isEmpty() && annotation("lombok.Cleanup") != null) {
      refuse(
          "Lombok's @Cleanup makes a try statement, which has no shader form; remove it, and call"
              + " the closing method of "
              + tree.getName()
              + " yourself");
    }
    return super.visitVariable(tree, null);
  }

  @Override
  public @Nullable Void visitMethodInvocation(MethodInvocationTree tree, @Nullable Void unused) {
    super.visitMethodInvocation(tree, null);
    if (tree.getMethodSelect() instanceof MemberSelectTree select) {
      for (Extension extension : extensions) {
        ExecutableElement method = extension.method;
        if (method.getSimpleName().equals(select.getIdentifier()) && applies(extension, select)) {
          refuse(
              "shaders do not follow Lombok's @ExtensionMethod; call "
                  + extension.owner.getSimpleName()
                  + "."
                  + method.getSimpleName()
                  + " as a static method");
          break;
        }
      }
    }
    return null;
  }

  private boolean applies(Extension extension, MemberSelectTree select) {
    TreePath called = new TreePath(getCurrentPath(), select);
    TreePath receiver = new TreePath(called, select.getExpression());
    TypeMirror type = workspace.trees().getTypeMirror(receiver);
    if (type == null
        || type.getKind() == TypeKind.ERROR
        || type.getKind() == TypeKind.PACKAGE
        || workspace.trees().getElement(receiver) instanceof TypeElement
        || List.of("this", "super").contains(select.getExpression().toString())
        || (!extension.beforeOwnMethods
            && workspace.trees().getElement(called) instanceof ExecutableElement)) {
      return false;
    }
    Types types = workspace.types();
    return types.isAssignable(
        types.erasure(type), types.erasure(extension.method.getParameters().get(0).asType()));
  }

  private @Nullable AnnotationMirror annotation(String name) {
    Element declared = workspace.trees().getElement(getCurrentPath());
    if (declared != null) {
      for (AnnotationMirror mirror : declared.getAnnotationMirrors()) {
        if (mirror.getAnnotationType().toString().equals(name)) {
          return mirror;
        }
      }
    }
    return null;
  }

  private void refuse(String message) {
    errors.replace(workspace.span(getCurrentPath()), SourceTag.LOMBOK, message);
  }
}
