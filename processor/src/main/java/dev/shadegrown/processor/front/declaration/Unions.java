package dev.shadegrown.processor.front.declaration;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.processor.diagnostic.Unresolved;
import dev.shadegrown.processor.front.source.Workspace;
import dev.shadegrown.processor.ir.Hints;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Type.Scalar;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.TypeParameterElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** Reads a sealed interface whose cases are all values as a union. */
public final class Unions {
  private final Workspace workspace;
  private final TypeReader reader;
  private final Map<Type, TypeElement> interfaces = new HashMap<>();

  Unions(Workspace workspace, TypeReader reader) {
    this.workspace = workspace;
    this.reader = reader;
  }

  /** Whether every instance of a type is of one of the classes that it permits. */
  public static boolean isSealed(TypeElement type) {
    return type.getModifiers().contains(Modifier.SEALED)
        && type.getKind() != ElementKind.ENUM
        && (type.getKind().isInterface() || type.getModifiers().contains(Modifier.ABSTRACT));
  }

  /** The sealed interface that a union stands for. */
  public TypeElement interfaceOf(Type union) {
    return requireNonNull(interfaces.get(union));
  }

  /** The classes of a union's cases, by tag. */
  public List<TypeElement> classesOf(Type union) {
    return leaves(workspace, interfaceOf(union));
  }

  /** Sorted by name, since compilers differ on the order of the permitted classes. */
  private static List<TypeElement> leaves(Workspace workspace, TypeElement sealed) {
    Set<TypeElement> leaves =
        new TreeSet<>(
            Comparator.comparing((TypeElement type) -> type.getSimpleName().toString())
                .thenComparing(type -> type.getQualifiedName().toString()));
    for (TypeMirror permitted : sealed.getPermittedSubclasses()) {
      if (permitted.getKind() == TypeKind.ERROR) {
        throw new Unresolved(workspace.span(sealed));
      }
      TypeElement type = (TypeElement) workspace.types().asElement(permitted);
      leaves.addAll(isSealed(type) ? leaves(workspace, type) : List.of(type));
    }
    return List.copyOf(leaves);
  }

  /** The cases by tag, each with the type arguments that those of the interface give it. */
  static List<DeclaredType> cases(Workspace workspace, DeclaredType sealed) {
    return Lists.map(
        leaves(workspace, (TypeElement) sealed.asElement()),
        leaf -> {
          List<? extends TypeMirror> passed =
              argumentsTo(workspace, leaf.asType(), sealed.asElement());
          List<TypeMirror> arguments = new ArrayList<>();
          for (TypeParameterElement parameter : leaf.getTypeParameters()) {
            int position = Lists.map(passed, workspace.types()::asElement).indexOf(parameter);
            boolean given = position >= 0 && position < sealed.getTypeArguments().size();
            arguments.add(given ? sealed.getTypeArguments().get(position) : parameter.asType());
          }
          return workspace.types().getDeclaredType(leaf, arguments.toArray(new TypeMirror[0]));
        });
  }

  private static List<? extends TypeMirror> argumentsTo(
      Workspace workspace, TypeMirror type, Element ancestor) {
    if (type instanceof DeclaredType declared && declared.asElement().equals(ancestor)) {
      return declared.getTypeArguments();
    }
    for (TypeMirror parent : workspace.types().directSupertypes(type)) {
      List<? extends TypeMirror> found = argumentsTo(workspace, parent, ancestor);
      if (!found.isEmpty()) {
        return found;
      }
    }
    return List.of();
  }

  Type.Struct read(DeclaredType sealed, List<Type> arguments) throws InvalidDeclaration {
    TypeElement element = (TypeElement) sealed.asElement();
    List<Type.Member> members = new ArrayList<>(List.of(new Type.Member("tag", Scalar.INT)));
    List<Type.Case> cases = new ArrayList<>();
    Set<String> taken = new HashSet<>();
    for (DeclaredType mirror : cases(workspace, sealed)) {
      TypeElement leaf = (TypeElement) mirror.asElement();
      String name = leaf.getSimpleName().toString();
      while (!taken.add(name)) {
        name += "_";
      }
      boolean empty = leaf.getKind() == ElementKind.RECORD && ClassFacts.fields(leaf).isEmpty();
      cases.add(
          new Type.Case(
              name, ClassFacts.name(workspace, leaf, List.of()), empty ? -1 : members.size()));
      if (!empty) {
        members.add(
            new Type.Member(
                "as" + name, value(element, mirror), Hints.NONE, "", workspace.span(leaf)));
      }
    }
    if (cases.isEmpty()) {
      throw new Unresolved(workspace.span(element));
    }
    Type.Struct union =
        new Type.Struct(
            TypeReader.structName(element, arguments),
            ClassFacts.name(workspace, element, arguments),
            false,
            members,
            cases,
            ClassFacts.doc(workspace, element),
            workspace.span(element));
    interfaces.put(union, element);
    return union;
  }

  private Type value(TypeElement sealed, DeclaredType mirror) throws InvalidDeclaration {
    Element leaf = mirror.asElement();
    boolean closed =
        leaf.getKind() == ElementKind.ENUM || leaf.getModifiers().contains(Modifier.FINAL);
    Type type = closed ? reader.data(mirror, null) : null;
    String problem =
        type == null
            ? "can be extended, so its size is not known; make it a record"
            : type.mutable()
                ? "has an array or a field that can change; make it a record of numbers, vectors,"
                    + " enums and records, with an index in place of an array"
                : type.holds(part -> part.scalar() == Scalar.HALF)
                    ? "has a @Half; remove that"
                    : null;
    if (problem != null) {
      throw new InvalidDeclaration(
          DeclarationTag.DATA_TYPE,
          "a GPU copies a "
              + sealed.getSimpleName()
              + " as a value, and its case "
              + leaf.getSimpleName()
              + " "
              + problem);
    }
    return requireNonNull(type);
  }
}
