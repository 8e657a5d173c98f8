package dev.shadegrown.processor.front.declaration;

import static java.util.Objects.requireNonNull;

import com.sun.source.util.TreePath;
import dev.shadegrown.processor.front.source.Workspace;
import dev.shadegrown.processor.ir.JavaName;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Type;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.NestingKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/** Facts about classes that several readers need. */
public final class ClassFacts {
  private ClassFacts() {}

  /** The instance fields in declaration order, a superclass's first. */
  public static List<VariableElement> fields(TypeElement type) {
    List<VariableElement> fields = new ArrayList<>();
    TypeElement parent = superclass(type);
    if (parent != null) {
      fields.addAll(fields(parent));
    }
    fields.addAll(
        Lists.filter(
            ElementFilter.fieldsIn(type.getEnclosedElements()),
            field -> !field.getModifiers().contains(Modifier.STATIC)));

    return fields;
  }

  /** The superclass, unless it is {@code Object}, {@code Record} or {@code Enum}. */
  public static @Nullable TypeElement superclass(TypeElement type) {
    return type.getSuperclass() instanceof DeclaredType parent
            && !BuiltInTypes.name(parent).startsWith("java.lang.")
        ? (TypeElement) parent.asElement()
        : null;
  }

  static JavaName name(Workspace workspace, TypeElement type, List<Type> arguments) {
    List<String> names = new ArrayList<>();
    boolean nameable = true;
    Element at = type;
    for (; at instanceof TypeElement outer; at = at.getEnclosingElement()) {
      names.add(0, outer.getSimpleName().toString());
      nameable &= !outer.getModifiers().contains(Modifier.PRIVATE) && !isImplicit(workspace, outer);
    }
    String packageName = workspace.elements().getPackageOf(type).getQualifiedName().toString();
    if (requireNonNull(at).getKind() != ElementKind.PACKAGE) {
      String binary = workspace.elements().getBinaryName(type).toString();
      names = List.of(binary.substring(binary.lastIndexOf('.') + 1).split("\\$", -1));
      nameable = false;
    }
    return new JavaName(packageName, List.copyOf(names), arguments, nameable);
  }

  /** Whether it is the class of a compact source file, which has no tokens of its own. */
  private static boolean isImplicit(Workspace workspace, TypeElement type) {
    if (type.getNestingKind() != NestingKind.TOP_LEVEL
        || !type.getQualifiedName().equals(type.getSimpleName())) {
      return false;
    }
    TreePath path = workspace.declaration(type);
    return path != null
        && workspace
                .trees()
                .getSourcePositions()
                .getEndPosition(path.getCompilationUnit(), path.getLeaf())
            < 0;
  }

  /** Whether instances hold a reference to an instance of the class around them. */
  static boolean isInner(TypeElement type) {
    return type.getKind() == ElementKind.CLASS
        && type.getNestingKind().isNested()
        && !type.getModifiers().contains(Modifier.STATIC);
  }

  /** An element's Javadoc; a record component's is its {@code @param} on the record. */
  public static String doc(Workspace workspace, Element element) {
    return DocComments.of(workspace, element);
  }
}
