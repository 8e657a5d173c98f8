package dev.shadegrown.processor.front.declaration;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.ComputeEntry;
import dev.shadegrown.Stage;
import dev.shadegrown.processor.front.source.Annotations;
import dev.shadegrown.processor.front.source.Workspace;
import dev.shadegrown.processor.ir.Hints;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.ShaderDecl;
import dev.shadegrown.processor.ir.SystemValue;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Type.Scalar;
import dev.shadegrown.processor.ir.TypeNames;
import dev.shadegrown.processor.ir.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeMirror;

/** Reads the signature of one entry method. */
final class EntryReader {
  private static final Map<Stage, String> ANNOTATIONS =
      Map.of(
          Stage.VERTEX,
          "VertexEntry",
          Stage.FRAGMENT,
          "FragmentEntry",
          Stage.COMPUTE,
          "ComputeEntry");
  private static final List<List<Integer>> DEFAULT_SIZES =
      List.of(List.of(64, 1, 1), List.of(64, 1, 1), List.of(8, 8, 1), List.of(4, 4, 4));

  private final Workspace workspace;
  private final TypeReader types;
  private final HostData host;
  private final List<ShaderDecl.Component> components;

  EntryReader(
      Workspace workspace, TypeReader types, HostData host, List<ShaderDecl.Component> components) {
    this.workspace = workspace;
    this.types = types;
    this.host = host;
    this.components = components;
  }

  /** The stages that a method is marked as an entry of. */
  static List<Stage> stages(ExecutableElement method) {
    return Lists.filter(
        List.of(Stage.values()),
        stage -> Annotations.has(method, requireNonNull(ANNOTATIONS.get(stage))));
  }

  /** Refuses the annotations of an entry's parameter on that of a constructor or a helper. */
  static void checkOutsideEntry(VariableElement parameter, ExecutableElement method)
      throws InvalidDeclaration {
    SystemValue system = HintReader.system(parameter);
    String annotation =
        system != null
            ? system.annotation()
            : Stream.of("Workgroup", "PerInstance")
                .filter(name -> Annotations.has(parameter, name))
                .findFirst()
                .orElse(null);
    if (annotation == null) {
      return;
    }
    if (method.getKind() == ElementKind.CONSTRUCTOR) {
      throw new InvalidDeclaration(
          DeclarationTag.ANNOTATION,
          "@" + annotation + " is for an entry's parameter or result; move it there");
    }
    Stage stage =
        annotation.matches("Vertex.*|.*Instance.*")
            ? Stage.VERTEX
            : annotation.matches("(Frag|Front|Sample|Clip).*") ? Stage.FRAGMENT : Stage.COMPUTE;
    throw refuse(
        method.getSimpleName()
            + " has a @"
            + annotation
            + " parameter but is no entry; mark it @"
            + ANNOTATIONS.get(stage)
            + ", or remove @"
            + annotation);
  }

  ShaderDecl.Parameter parameter(VariableElement element, TypeMirror mirror, Stage stage)
      throws InvalidDeclaration {
    HintReader.forbidComponentAnnotations(
        element,
        "is for a component; declare " + element.getSimpleName() + " on the shader itself");
    HintReader.forbid(element, "is for a member of a struct; move it there", "Offset", "Size");
    if (stage != Stage.VERTEX) {
      HintReader.forbid(
          element,
          "is for the parameters of a vertex entry; remove it",
          "PerInstance",
          "Packed",
          "Format",
          "Attribute");
    }
    Type type = types.data(mirror, element);
    Hints hints = HintReader.read(element, null);
    boolean shared = Annotations.has(element, "Workgroup");
    if (shared && (stage != Stage.COMPUTE || hints.system() != null)) {
      throw refuse(
          "@Workgroup memory is a parameter of its own of a compute entry; remove it here");
    }
    if (shared && !type.mutable()) {
      throw refuse(
          "invocations could never write this @Workgroup "
              + TypeNames.java(type)
              + ", since Java passes it by value; use an array of one, or an AtomicInteger");
    }
    if (stage == Stage.VERTEX && hints.system() == null) {
      host.add(mirror, type);
    }
    Variable.Kind kind = shared ? Variable.Kind.WORKGROUP : Variable.Kind.PARAMETER;
    return new ShaderDecl.Parameter(
        new Variable(element.getSimpleName().toString(), type, kind, "", workspace.span(element)),
        hints);
  }

  ShaderDecl.Entry entry(
      ExecutableElement method, ExecutableType signature, List<ShaderDecl.Parameter> parameters)
      throws InvalidDeclaration {
    List<Stage> stages = stages(method);
    String name = method.getSimpleName().toString();
    if (stages.size() > 1) {
      throw refuse(name + " is marked as an entry of two stages; write a method for each");
    }
    if (!method.getTypeParameters().isEmpty()) {
      throw refuse("an entry cannot be generic, since nothing chooses its types; name them");
    }
    Stage stage = stages.get(0);
    Type result = types.data(signature.getReturnType(), method);
    if (stage == Stage.COMPUTE && result != Scalar.VOID) {
      throw refuse(
          "a compute entry returns nothing; make it void, and write the result into an array"
              + " component");
    }
    ComputeEntry compute = method.getAnnotation(ComputeEntry.class);
    List<Integer> size = List.of();
    List<Variable> from = new ArrayList<>();
    boolean stated = false;
    if (compute != null) {
      for (String constant : compute.workgroupSizeFrom()) {
        from.add(override(constant));
      }
      stated = compute.value().length > 0 || compute.workgroupSize().length > 0 || !from.isEmpty();
      size = stated ? size(compute) : DEFAULT_SIZES.get(axes(parameters));
    }
    return new ShaderDecl.Entry(
        name,
        stage,
        List.copyOf(parameters),
        result,
        HintReader.read(method, null),
        size,
        List.copyOf(from),
        stated,
        ClassFacts.doc(workspace, method),
        workspace.span(method));
  }

  private static int axes(List<ShaderDecl.Parameter> parameters) {
    return parameters.stream()
        .filter(parameter -> parameter.hints().system() == SystemValue.INDEX)
        .mapToInt(
            parameter ->
                parameter.variable().type() instanceof Type.Vector vector
                    ? Math.min(3, vector.size())
                    : 1)
        .findFirst()
        .orElse(0);
  }

  private static List<Integer> size(ComputeEntry compute) throws InvalidDeclaration {
    int[] stated = compute.value().length > 0 ? compute.value() : compute.workgroupSize();
    if (IntStream.of(
                compute.value().length,
                compute.workgroupSize().length,
                compute.workgroupSizeFrom().length)
            .filter(axes -> axes > 0)
            .count()
        > 1) {
      throw refuse(
          "the workgroup's size is given twice; keep one of value, workgroupSize and"
              + " workgroupSizeFrom");
    }
    if (stated.length > 3
        || compute.workgroupSizeFrom().length > 3
        || IntStream.of(stated).anyMatch(n -> n < 1)) {
      throw refuse(
          "a workgroup has one to three sizes, each at least 1; write, say, workgroupSize = {8,"
              + " 8}");
    }
    return Lists.generate(3, axis -> axis < stated.length ? stated[axis] : 1);
  }

  private Variable override(String name) throws InvalidDeclaration {
    for (ShaderDecl.Component component : components) {
      if (component instanceof ShaderDecl.Binding binding
          && binding.name().equals(name)
          && binding.variable().kind() == Variable.Kind.OVERRIDE
          && (binding.variable().type() == Scalar.INT
              || binding.variable().type() == Scalar.UINT)) {
        return binding.variable();
      }
    }
    throw refuse(
        "workgroupSizeFrom names "
            + name
            + ", which is no such component; declare @Constant int "
            + name);
  }

  private static InvalidDeclaration refuse(String message) {
    return new InvalidDeclaration(DeclarationTag.ENTRY, message);
  }
}
