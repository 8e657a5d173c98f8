package dev.shadegrown.processor.front.declaration;

import dev.shadegrown.processor.diagnostic.Diagnostics;
import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.diagnostic.Unresolved;
import dev.shadegrown.processor.front.source.Annotations;
import dev.shadegrown.processor.front.source.Workspace;
import dev.shadegrown.processor.ir.Hints;
import dev.shadegrown.processor.ir.JavaName;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Type.Scalar;
import dev.shadegrown.processor.ir.TypeNames;
import java.lang.annotation.AnnotationTypeMismatchException;
import java.lang.annotation.IncompleteAnnotationException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.TypeParameterElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;
import javax.lang.model.type.WildcardType;
import org.jspecify.annotations.Nullable;

/**
 * Reads Java types as shader types. Each struct is read once, so equal ones are the same object.
 */
public final class TypeReader {
  /** WGSL promises 15 levels, and drivers take more; a type that never ends stops here. */
  private static final int MAX_DEPTH = 64;

  private record Instance(TypeElement element, List<Type> types) {}

  private final Workspace workspace;
  private final Diagnostics diagnostics;
  private final Refinements refinements;
  private final Unions unions;
  private final Map<Instance, Type.Struct> byArguments = new HashMap<>();
  private final Map<Instance, Type.Struct> byMembers = new HashMap<>();
  private final Deque<Instance> reading = new ArrayDeque<>();

  /** Reads the types of one workspace. */
  public TypeReader(Workspace workspace, Diagnostics diagnostics) {
    this.workspace = workspace;
    this.diagnostics = diagnostics;
    refinements = new Refinements(workspace);
    unions = new Unions(workspace, this);
  }

  /** The sealed interfaces that have been read. */
  public Unions unions() {
    return unions;
  }

  /**
   * Reads a type, or reports why it is no shader type. A box is its primitive, and an array with no
   * known length is runtime-sized. {@code double} is a type by itself, but not inside another.
   *
   * @param annotated the declaration, whose annotations and initialiser refine the type
   */
  public @Nullable Type read(TypeMirror mirror, @Nullable Element annotated, Span at) {
    if (mirror.getKind() == TypeKind.ERROR) {
      throw new Unresolved(at);
    }
    try {
      return type(mirror, annotated);
    } catch (InvalidDeclaration refusal) {
      refusal.report(workspace, diagnostics, at);
      return null;
    }
  }

  /** Like {@link #read}, but reports nothing. */
  public @Nullable Type peek(TypeMirror mirror, @Nullable Element annotated) {
    try {
      return type(mirror, annotated);
    } catch (InvalidDeclaration refusal) {
      return null;
    }
  }

  /**
   * The struct of a class whose instance fields, a superclass's first, have these types. It is the
   * one that {@link #read} gives where the types agree.
   */
  public Type.Struct struct(TypeElement element, List<Type> memberTypes) {
    Instance key = new Instance(element, List.copyOf(memberTypes));
    if (!byMembers.containsKey(key) && element.getTypeParameters().isEmpty()) {
      peek(element.asType(), null);
    }
    Type.Struct known = byMembers.get(key);
    return known != null ? known : define(element, arguments(element, memberTypes), memberTypes);
  }

  /** The type arguments that members of a type variable's own type give away, if all do. */
  private List<Type> arguments(TypeElement element, List<Type> memberTypes) {
    List<VariableElement> fields = ClassFacts.fields(element);
    List<Type> arguments = new ArrayList<>();
    for (TypeParameterElement parameter : element.getTypeParameters()) {
      IntStream.range(0, fields.size())
          .filter(i -> workspace.types().isSameType(fields.get(i).asType(), parameter.asType()))
          .findFirst()
          .ifPresent(i -> arguments.add(memberTypes.get(i)));
    }
    return List.copyOf(arguments);
  }

  /** The type of a value that is kept in memory. */
  Type data(TypeMirror mirror, @Nullable Element annotated) throws InvalidDeclaration {
    Type type = type(mirror, annotated);

    if (type.opaque()) {
      throw refuse(
          "a texture or a sampler cannot be inside an array or a buffer; make it, or the record"
              + " that holds it, a component of the shader or of a @BindGroup record");
    }
    return type;
  }

  Type type(TypeMirror mirror, @Nullable Element annotated) throws InvalidDeclaration {
    if (annotated == null) {
      return plain(mirror);
    }
    try {
      return refinements.apply(plain(mirror), annotated);
    } catch (AnnotationTypeMismatchException | IncompleteAnnotationException javacError) {
      throw new Unresolved(workspace.span(annotated));
    } catch (Unresolved unresolved) {
      throw unresolved.span().equals(Span.NONE)
          ? new Unresolved(workspace.span(annotated))
          : unresolved;
    }
  }

  private Type plain(TypeMirror mirror) throws InvalidDeclaration {
    Scalar primitive = BuiltInTypes.primitive(mirror.getKind());
    if (primitive != null) {
      return primitive;
    }
    return switch (mirror.getKind()) {
      case ARRAY ->
          new Type.Array(data(((ArrayType) mirror).getComponentType(), null), Type.Array.RUNTIME);
      case DECLARED -> declared((DeclaredType) mirror);
      case ERROR -> throw new Unresolved(Span.NONE);
      default -> {
        TypeMirror bound =
            mirror instanceof WildcardType wildcard
                ? wildcard.getExtendsBound()
                : mirror instanceof TypeVariable variable ? variable.getUpperBound() : null;
        if (bound instanceof DeclaredType exact
            && exact.asElement().getModifiers().contains(Modifier.FINAL)) {
          yield declared(exact);
        }
        throw refuse(
            "a GPU needs to know the exact type, and "
                + mirror
                + " is none; name the type, with all its arguments");
      }
    };
  }

  private Type declared(DeclaredType mirror) throws InvalidDeclaration {
    Type builtIn = BuiltInTypes.of(mirror);
    if (builtIn != null) {
      return builtIn;
    }
    TypeElement element = (TypeElement) mirror.asElement();
    String name = element.getSimpleName().toString();
    if (element.getKind() == ElementKind.ENUM) {
      List<String> constants =
          element.getEnclosedElements().stream()
              .filter(member -> member.getKind() == ElementKind.ENUM_CONSTANT)
              .map(member -> member.getSimpleName().toString())
              .toList();
      return new Type.Enumeration(ClassFacts.name(workspace, element, List.of()), constants);
    }
    String qualified = element.getQualifiedName().toString();
    if (qualified.startsWith("java.")
        || qualified.startsWith("javax.")
        || qualified.startsWith("jdk.")) {
      throw refuse(name + " cannot live on a GPU; " + substitute(element));
    }
    if (!Unions.isSealed(element)
        && (element.getKind().isInterface()
            || element.getModifiers().contains(Modifier.ABSTRACT))) {
      throw refuse(
          name
              + " is abstract, and a GPU must know every class that its data can have; make it a"
              + " sealed interface of records");
    }
    if (Annotations.has(element, "BindGroup")) {
      throw refuse(
          name
              + " is a @BindGroup, which can only be a component of a shader; name its members"
              + " there");
    }
    List<Type> arguments = new ArrayList<>();
    for (TypeMirror argument : mirror.getTypeArguments()) {
      arguments.add(data(argument, null));
    }
    Instance key = new Instance(element, List.copyOf(arguments));
    Type.Struct known = byArguments.get(key);
    if (known == null) {
      known = instantiate(mirror, key);
      byArguments.put(key, known);
    }
    return known;
  }

  private static String substitute(TypeElement jdkClass) {
    String name = jdkClass.getQualifiedName().toString();
    if (name.startsWith("java.util.concurrent.atomic.")) {
      return "its only atomics are AtomicInteger and AtomicIntegerArray";
    }
    if (name.startsWith("java.awt.image.")) {
      return "use a Texture2D<Vec4>, which Texture2D.fromImage makes";
    }
    if (name.startsWith("java.util.function.") || name.equals("java.lang.Runnable")) {
      return "code is chosen at compile time, so use an enum, or an abstract method that each"
          + " shader implements";
    }
    if (name.equals("java.lang.String")) {
      return "use an enum, or a char[] or byte[]";
    }
    return name.startsWith("java.util.") || name.startsWith("java.nio.")
        ? "use an array"
        : "use numbers, vectors, matrices, enums, arrays, or a record of them";
  }

  private Type.Struct instantiate(DeclaredType mirror, Instance key) throws InvalidDeclaration {
    TypeElement element = key.element();
    if (reading.contains(key) || reading.size() >= MAX_DEPTH) {
      throw refuse(
          element.getSimpleName()
              + (reading.contains(key)
                  ? " holds itself"
                  : " is nested more than " + MAX_DEPTH + " deep")
              + ", and a GPU has no references; keep an index into an array instead");
    }
    if (Unions.isSealed(element)) {
      reading.push(key);
      try {
        return unions.read(mirror, key.types());
      } finally {
        reading.pop();
      }
    }
    List<VariableElement> fields = ClassFacts.fields(element);
    if (fields.isEmpty()) {
      throw refuse(
          element.getSimpleName() + " has no field, and a GPU has no empty struct; give it one");
    }
    List<Type> types = new ArrayList<>();
    reading.push(key);
    try {
      for (VariableElement field : fields) {
        try {
          HintReader.forbidComponentAnnotations(
              field,
              "is for a component of a shader or of a @BindGroup, and "
                  + element.getSimpleName()
                  + " is a struct; move it there, or mark the record @BindGroup");
          types.add(data(workspace.types().asMemberOf(mirror, field), field));
          HintReader.read(field, element);
        } catch (InvalidDeclaration refusal) {
          throw refusal.in(field);
        } catch (AnnotationTypeMismatchException | IncompleteAnnotationException javacError) {
          throw new Unresolved(workspace.span(field));
        }
      }
    } finally {
      reading.pop();
    }
    Type.Struct known = byMembers.get(new Instance(element, types));
    return known != null ? known : define(element, key.types(), types);
  }

  private Type.Struct define(TypeElement element, List<Type> arguments, List<Type> types) {
    List<Type.Member> members = new ArrayList<>();
    List<VariableElement> fields = ClassFacts.fields(element);
    for (VariableElement field : fields) {
      members.add(
          new Type.Member(
              field.getSimpleName().toString(),
              types.get(members.size()),
              hintsOrNone(field, element),
              ClassFacts.doc(workspace, field),
              workspace.span(field)));
    }
    JavaName java = ClassFacts.name(workspace, element, arguments);
    String name = structName(element, arguments);
    boolean assignable = Lists.any(fields, field -> !field.getModifiers().contains(Modifier.FINAL));
    Type.Struct struct =
        new Type.Struct(
            name,
            java,
            assignable,
            members,
            ClassFacts.doc(workspace, element),
            workspace.span(element));
    byMembers.put(new Instance(element, List.copyOf(types)), struct);
    return struct;
  }

  static String structName(TypeElement element, List<Type> arguments) {
    return (element.getSimpleName().length() == 0 ? "Anonymous" : element.getSimpleName())
        + arguments.stream()
            .map(argument -> "_" + TypeNames.word(argument))
            .collect(Collectors.joining());
  }

  /** Hints matter only to structs that were read, and reading has checked those. */
  private static Hints hintsOrNone(VariableElement field, TypeElement owner) {
    try {
      return HintReader.read(field, owner);
    } catch (InvalidDeclaration refusal) {
      return Hints.NONE;
    }
  }

  private static InvalidDeclaration refuse(String message) {
    return new InvalidDeclaration(DeclarationTag.DATA_TYPE, message);
  }
}
