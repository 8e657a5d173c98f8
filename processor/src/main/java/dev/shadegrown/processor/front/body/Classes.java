package dev.shadegrown.processor.front.body;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.Tree;
import dev.shadegrown.processor.front.declaration.ClassFacts;
import dev.shadegrown.processor.front.declaration.Unions;
import dev.shadegrown.processor.front.source.Workspace;
import dev.shadegrown.processor.ir.JavaName;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Type;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.IntersectionType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;
import org.jspecify.annotations.Nullable;

/** Finds a value's exact class, and the method that a call on it runs. */
final class Classes {
  private final Workspace workspace;

  private final Map<Type, TypeElement> built = new HashMap<>();
  private final Map<List<Element>, ExecutableElement> implementations = new HashMap<>();

  Classes(Workspace workspace) {
    this.workspace = workspace;
  }

  /** Notes the class of a struct, which may be local and so have no name to look up. */
  void define(Type struct, TypeElement element) {
    built.put(struct, element);
  }

  @Nullable TypeElement named(String name) {
    return workspace.type(name);
  }

  static TypeElement owner(Element member) {
    return (TypeElement) requireNonNull(member.getEnclosingElement());
  }

  static boolean isStatic(Element element) {
    return element.getModifiers().contains(Modifier.STATIC);
  }

  /**
   * The class of a value; for a lambda or a union, its interface. Null for arrays and resources.
   */
  @Nullable TypeElement of(Frame f, Value value) {
    if (value instanceof Value.Composite composite) {
      if (composite.identity() instanceof Tree closure) {
        return (TypeElement)
            workspace.types().asElement(workspace.types().erasure(f.mirror(closure)));
      }
      return composite.identity() instanceof TypeElement type ? type : null;
    }
    Type type = Places.typeOf(value);
    if (type.isUnion()) {
      return f.context.typeReader.unions().interfaceOf(type);
    }
    TypeElement known = built.get(type);
    String name = known == null ? className(type) : null;
    return name == null ? known : named(name);
  }

  private static @Nullable String className(Type type) {
    if (type instanceof Type.Struct struct) {
      JavaName java = struct.java();
      return java == null ? null : java.canonical();
    } else if (type instanceof Type.Enumeration enumeration) {
      return enumeration.java().canonical();
    } else if (type instanceof Type.Matrix matrix) {
      return "dev.shadegrown.Mat"
          + matrix.columns()
          + (matrix.columns() == matrix.rows() ? "" : "x" + matrix.rows());
    } else if (type instanceof Type.Vector vector) {
      return "dev.shadegrown."
          + (vector.element() == Type.Scalar.FLOAT ? "" : vector.element().name().substring(0, 1))
          + "Vec"
          + vector.size();
    }
    return switch (type.scalar()) {
      case BOOL -> "java.lang.Boolean";
      case INT -> "java.lang.Integer";
      case LONG -> "java.lang.Long";
      case FLOAT -> "java.lang.Float";
      case DOUBLE -> "java.lang.Double";
      default -> null;
    };
  }

  /** Whether a value is certainly an instance of a type. */
  boolean isInstance(Frame f, Value value, TypeMirror type) {
    TypeElement exact = of(f, value);
    Types types = workspace.types();
    return exact != null && types.isSubtype(types.erasure(exact.asType()), types.erasure(type));
  }

  /** The method that runs when {@code method} is called on an instance of {@code type}. */
  ExecutableElement implementation(TypeElement type, ExecutableElement method) {
    if (owner(method).equals(type) || method.getModifiers().contains(Modifier.PRIVATE)) {
      return method;
    }
    return implementations.computeIfAbsent(
        List.of(type, method),
        key -> {
          Elements elements = workspace.elements();
          ExecutableElement best = method;
          for (ExecutableElement candidate :
              ElementFilter.methodsIn(elements.getAllMembers(type))) {
            if (candidate.getSimpleName().equals(method.getSimpleName())
                && elements.overrides(candidate, best, type)) {
              best = candidate;
            }
          }
          return best;
        });
  }

  /** The signature of a functional interface's one abstract method. */
  ExecutableType descriptor(TypeMirror functional) {
    List<? extends TypeMirror> bounds =
        functional instanceof IntersectionType both ? both.getBounds() : List.of(functional);
    Elements elements = workspace.elements();
    for (TypeMirror bound : bounds) {
      TypeElement type = (TypeElement) ((DeclaredType) bound).asElement();
      for (ExecutableElement method : ElementFilter.methodsIn(elements.getAllMembers(type))) {
        boolean ofObject =
            Set.of("equals", "hashCode", "toString").contains(method.getSimpleName().toString());
        if (!ofObject && implementation(type, method).getModifiers().contains(Modifier.ABSTRACT)) {
          return (ExecutableType) workspace.types().asMemberOf((DeclaredType) bound, method);
        }
      }
    }
    throw new IllegalArgumentException(functional + " has no abstract method");
  }

  /** Whether a type is a class, a record or a sealed interface that could be data. */
  boolean isData(TypeMirror type) {
    return type instanceof DeclaredType declared
        && declared.asElement() instanceof TypeElement element
        && (Unions.isSealed(element)
            || (element.getKind().isClass()
                && !element.getModifiers().contains(Modifier.ABSTRACT)));
  }

  /** The name of a type's erasure, without annotations. */
  String erased(TypeMirror type) {
    TypeMirror erasure = workspace.types().erasure(type);
    if (erasure instanceof ArrayType array) {
      return erased(array.getComponentType()) + "[]";
    }
    return erasure instanceof DeclaredType declared
        ? ((TypeElement) declared.asElement()).getQualifiedName().toString()
        : erasure.getKind().name().toLowerCase(Locale.ROOT);
  }

  /** The static method with these erased parameter types, if there is one. */
  @Nullable ExecutableElement staticMethod(String owner, String name, List<String> types) {
    for (TypeElement type = named(owner); type != null; type = ClassFacts.superclass(type)) {
      for (ExecutableElement method : ElementFilter.methodsIn(type.getEnclosedElements())) {
        if (method.getSimpleName().contentEquals(name)
            && Lists.map(Calls.parameters(method), parameter -> erased(parameter.asType()))
                .equals(types)) {
          return method;
        }
      }
    }
    return null;
  }

  /** A method of the JDK, the API or the prelude as the compiler's own JVM has it, else null. */
  @Nullable Method loaded(ExecutableElement method) {
    List<String> types = Lists.map(method.getParameters(), parameter -> erased(parameter.asType()));
    try {
      Class<?> owner = Class.forName(workspace.elements().getBinaryName(owner(method)).toString());
      return Arrays.stream(owner.getDeclaredMethods())
          .filter(
              candidate ->
                  method.getSimpleName().contentEquals(candidate.getName())
                      && !candidate.isBridge()
                      && Arrays.stream(candidate.getParameterTypes())
                          .map(Class::getCanonicalName)
                          .toList()
                          .equals(types)
                      && candidate.trySetAccessible())
          .findFirst()
          .orElse(null);
    } catch (ClassNotFoundException e) {
      return null;
    }
  }
}
