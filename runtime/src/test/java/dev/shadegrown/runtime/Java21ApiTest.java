package dev.shadegrown.runtime;

import static com.google.common.truth.Truth.assertThat;

import com.sun.source.util.JavacTask;
import com.tngtech.archunit.core.domain.AccessTarget;
import com.tngtech.archunit.core.domain.AccessTarget.CodeUnitAccessTarget;
import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClass;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeMirror;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;

/** The runtime is compiled for Java 22, so only this keeps it to the library of Java 21. */
final class Java21ApiTest {
  private final JavacTask java21 =
      (JavacTask)
          ToolProvider.getSystemJavaCompiler()
              .getTask(null, null, null, List.of("--release", "21", "-proc:none"), null, null);

  @Test
  void usesNothingThatJava21Lacks() {
    Set<String> missing = new TreeSet<>();
    for (JavaClass type : ArchitectureTest.CLASSES) {
      for (Dependency dependency : type.getDirectDependenciesFromSelf()) {
        JavaClass used = dependency.getTargetClass().getBaseComponentType();
        if (isJdk(used) && find(used) == null) {
          missing.add(used.getName());
        }
      }
      for (JavaAccess<?> access : type.getAccessesFromSelf()) {
        if (isJdk(access.getTargetOwner()) && !exists(access.getTarget())) {
          missing.add(access.getTarget().getFullName());
        }
      }
    }
    assertThat(missing).isEmpty();
  }

  private static boolean isJdk(JavaClass type) {
    return !type.isArray() && type.getName().startsWith("java");
  }

  private TypeElement find(JavaClass type) {
    return java21.getElements().getTypeElement(type.getName().replace('$', '.'));
  }

  private boolean exists(AccessTarget target) {
    TypeElement owner = find(target.getOwner());
    return owner != null
        && java21.getElements().getAllMembers(owner).stream()
            .anyMatch(
                member ->
                    member.getSimpleName().contentEquals(target.getName()) && fits(member, target));
  }

  private boolean fits(Element member, AccessTarget target) {
    if (!(member instanceof ExecutableElement method
        && target instanceof CodeUnitAccessTarget call)) {
      return member.getKind().isField() && !(target instanceof CodeUnitAccessTarget);
    }
    // The methods of handles take any signature.
    return (method.isVarArgs() && target.getOwner().getSimpleName().endsWith("Handle"))
        || method.getParameters().stream()
            .map(parameter -> erased(parameter.asType()))
            .toList()
            .equals(
                call.getRawParameterTypes().stream()
                    .map(type -> type.reflect().getCanonicalName())
                    .toList());
  }

  private String erased(TypeMirror type) {
    return java21.getTypes().erasure(type).toString().replace("...", "[]");
  }
}
