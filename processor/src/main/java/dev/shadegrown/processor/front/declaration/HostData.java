package dev.shadegrown.processor.front.declaration;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.MethodTree;
import com.sun.source.tree.ReturnTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.util.TreePath;
import dev.shadegrown.processor.front.source.Workspace;
import dev.shadegrown.processor.ir.HostClass;
import dev.shadegrown.processor.ir.HostClass.Construction;
import dev.shadegrown.processor.ir.HostClass.Origin;
import dev.shadegrown.processor.ir.JavaName;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.TypeNames;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.RecordComponentElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;

/** Checks that a codec can copy a type faithfully, and finds out how, for each struct in it. */
final class HostData {
  private final Workspace workspace;
  private final Map<Type.Struct, HostClass> found = new LinkedHashMap<>();

  HostData(Workspace workspace) {
    this.workspace = workspace;
  }

  /** The structs met so far, each after its members. */
  Map<Type.Struct, HostClass> classes() {
    return Collections.unmodifiableMap(new LinkedHashMap<>(found));
  }

  void add(TypeMirror mirror, Type type) throws InvalidDeclaration {
    if (mirror instanceof ArrayType array) {
      TypeMirror component = array.getComponentType();
      Type element = type.indexed();
      if (element instanceof Type.Atomic
          || (element instanceof Type.Scalar && !component.getKind().isPrimitive())) {
        throw refuse(
            "a buffer holds numbers, not objects that may be null or shared; use "
                + TypeNames.java(new Type.Array(element, Type.Array.RUNTIME)));
      }
      add(component, element);
    } else if (type instanceof Type.Struct struct
        && mirror instanceof DeclaredType declared
        && !found.containsKey(struct)) {
      TypeElement element = (TypeElement) declared.asElement();
      if (struct.isUnion()) {
        List<DeclaredType> cases = Unions.cases(workspace, declared);
        for (int tag = 0; tag < cases.size(); tag++) {
          int member = struct.cases().get(tag).member();
          if (member >= 0) {
            add(cases.get(tag), struct.members().get(member).type());
          }
        }
        found.put(struct, describe(element, struct, List.of()));
        return;
      }
      if (ClassFacts.isInner(element)) {
        throw refuse(
            element.getSimpleName()
                + " is an inner class, so none can be made when a buffer is read; declare it"
                + " static");
      }
      List<VariableElement> fields = ClassFacts.fields(element);
      Set<String> names = new HashSet<>();
      for (int i = 0; i < fields.size(); i++) {
        VariableElement field = fields.get(i);
        try {
          if (!names.add(field.getSimpleName().toString())) {
            throw refuse(
                field.getSimpleName() + " hides a field of a superclass; rename one of them");
          }
          add(workspace.types().asMemberOf(declared, field), struct.members().get(i).type());
        } catch (InvalidDeclaration refusal) {
          throw refusal.in(field);
        }
      }
      checkAccessors(element);
      found.put(struct, describe(element, struct, fields));
    }
  }

  /** A codec reads a record through its accessors, and a shader would then apply them again. */
  void checkAccessors(TypeElement type) throws InvalidDeclaration {
    for (RecordComponentElement component : type.getRecordComponents()) {
      TreePath path =
          component.getAccessor() == null ? null : workspace.declaration(component.getAccessor());
      String name = component.getSimpleName().toString();
      if (path != null
          && path.getLeaf() instanceof MethodTree method
          && method.getBody() != null
          && !returns(method, name)) {
        throw refuse(
                "the accessor "
                    + name
                    + "() does more than return its component, so Java and the GPU would see"
                    + " different values; give that method another name")
            .in(component.getAccessor());
      }
    }
  }

  private static boolean returns(MethodTree method, String field) {
    List<? extends StatementTree> body = method.getBody().getStatements();
    return body.size() == 1
        && body.get(0) instanceof ReturnTree result
        && Set.of(field, "this." + field).contains(String.valueOf(result.getExpression()));
  }

  private HostClass describe(
      TypeElement element, Type.Struct struct, List<VariableElement> fields) {
    JavaName java = requireNonNull(struct.java());
    Set<String> finals =
        fields.stream()
            .filter(field -> field.getModifiers().contains(Modifier.FINAL))
            .map(field -> field.getSimpleName().toString())
            .collect(Collectors.toUnmodifiableSet());
    boolean isPublic = true;
    for (Element at = element; at instanceof TypeElement; at = at.getEnclosingElement()) {
      isPublic &= at.getModifiers().contains(Modifier.PUBLIC);
    }
    return new HostClass(
        construction(element, struct, fields),
        finals,
        !element.getModifiers().contains(Modifier.FINAL),
        isPublic,
        origin(struct, java));
  }

  private Origin origin(Type.Struct struct, JavaName java) {
    if (workspace.isUserCode(struct.span())) {
      return Origin.SOURCE;
    }
    TypeElement codec =
        workspace.type(
            (java.packageName().isEmpty() ? "" : java.packageName() + ".") + java.flat() + "Codec");
    return codec != null
            && BuiltInTypes.name(codec.getSuperclass()).equals("dev.shadegrown.reflect.StructCodec")
        ? Origin.BINARY_WITH_CODEC
        : Origin.BINARY;
  }

  private Construction construction(
      TypeElement element, Type.Struct struct, List<VariableElement> fields) {
    if (struct.isUnion()
        || !requireNonNull(struct.java()).nameable()
        || !isPlain(element.asType(), element)
        || !element.getTypeParameters().isEmpty()
        || !Lists.all(fields, field -> isPlain(field.asType(), element))) {
      return Construction.REFLECTION;
    }
    if (element.getKind() == ElementKind.RECORD) {
      return Construction.RECORD;
    }
    for (int i = 0; i < fields.size(); i++) {
      Type type = struct.members().get(i).type();
      boolean filledInPlace =
          type instanceof Type.Atomic
              || (type instanceof Type.Array array && !array.runtimeSized());
      if (!visible(fields.get(i), element)
          || (fields.get(i).getModifiers().contains(Modifier.FINAL) && !filledInPlace)) {
        return Construction.REFLECTION;
      }
    }
    Construction best = Construction.REFLECTION;
    for (ExecutableElement constructor :
        ElementFilter.constructorsIn(element.getEnclosedElements())) {
      List<? extends VariableElement> parameters = constructor.getParameters();
      if (!visible(constructor, element) || !constructor.getThrownTypes().isEmpty()) {
        continue;
      }
      if (parameters.isEmpty()) {
        return Construction.EMPTY_CONSTRUCTOR;
      }
      if (parameters.size() == fields.size()
          && IntStream.range(0, fields.size())
              .allMatch(
                  i ->
                      workspace
                          .types()
                          .isSameType(parameters.get(i).asType(), fields.get(i).asType()))) {
        best = Construction.FULL_CONSTRUCTOR;
      }
    }
    return best;
  }

  /** Whether code in the owner's package can name a member's type, with no box and no argument. */
  private boolean isPlain(TypeMirror type, TypeElement owner) {
    if (type instanceof ArrayType array) {
      return isPlain(array.getComponentType(), owner);
    }
    if (!(type instanceof DeclaredType declared)) {
      return type.getKind().isPrimitive();
    }
    boolean plain =
        declared.getTypeArguments().isEmpty() && !BuiltInTypes.name(type).startsWith("java.lang.");
    for (Element at = declared.asElement();
        at instanceof TypeElement;
        at = at.getEnclosingElement()) {
      plain &= visible(at, owner);
    }
    return plain;
  }

  /** Whether a struct's codec can reach an element: that of a binary is in another package. */
  private boolean visible(Element element, TypeElement from) {
    Set<Modifier> modifiers = element.getModifiers();
    return modifiers.contains(Modifier.PUBLIC)
        || (!modifiers.contains(Modifier.PRIVATE)
            && workspace.isUserCode(workspace.span(from))
            && workspace
                .elements()
                .getPackageOf(element)
                .equals(workspace.elements().getPackageOf(from)));
  }

  private static InvalidDeclaration refuse(String message) {
    return new InvalidDeclaration(DeclarationTag.HOST_DATA, message);
  }
}
