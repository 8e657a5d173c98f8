package dev.shadegrown.processor.emit.web;

import static java.util.stream.Collectors.joining;

import dev.shadegrown.Stage;
import dev.shadegrown.processor.ir.ShaderDecl;
import dev.shadegrown.processor.layout.EntryInterface;
import dev.shadegrown.processor.layout.ShaderInterface;
import dev.shadegrown.processor.layout.VertexSlot;
import dev.shadegrown.reflect.VertexLayout;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Writes the part of a shader's module that runs its entries. */
final class Entries {
  /** What a bound shader has already; {@code then} would make it look like a promise. */
  private static final Set<String> MEMBERS =
      Set.of("set", "bindGroups", "setBindGroups", "pipeline", "constructor", "then");

  private static final List<String> SIZES =
      List.of(
          "workgroups: sg.Workgroups",
          "count: number",
          "size: readonly [width: number, height: number]",
          "size: readonly [width: number, height: number, depth: number]");

  private final ShaderInterface shader;
  private final Scope scope;
  private final Source source;
  private final Values values;
  private final Map<String, Map<String, Codec>> vertexBuffers = new LinkedHashMap<>();
  private final Map<String, String> methods;

  Entries(ShaderInterface shader, Scope scope, Source source, Codecs codecs, Values values) {
    this.shader = shader;
    this.scope = scope;
    this.source = source;
    this.values = values;
    for (EntryInterface entry : of(Stage.VERTEX)) {
      Map<String, Codec> buffers = new LinkedHashMap<>();
      for (VertexSlot slot : entry.vertexSlots()) {
        VertexLayout layout = slot.reflected();
        Codec codec = codecs.array(slot.layout(), layout.arrayStride());
        buffers.put(layout.javaName(), codec);
        values.vertexBuffer(entry.decl().name(), layout.javaName(), codec);
      }
      vertexBuffers.put(entry.decl().name(), buffers);
    }
    methods = methodNames(shader.decl());
  }

  /** The method of the bound shader for each compute entry. */
  static Map<String, String> methodNames(ShaderDecl decl) {
    Map<String, String> methods = new LinkedHashMap<>();
    Set<String> taken = new HashSet<>(MEMBERS);
    for (ShaderDecl.Entry entry : decl.entries()) {
      if (entry.stage() == Stage.COMPUTE) {
        String name = entry.name();
        while (!taken.add(name)) {
          name += "_";
        }
        methods.put(entry.name(), name);
      }
    }
    return methods;
  }

  /** Exports the functions; {@code constants} has the declaration of each constant. */
  void export(List<String> constants) {
    exportSpec();
    String given = scope.claim("Values");
    String bound = scope.claim("Bound");
    values.declare(source, given);
    List<String> members = new ArrayList<>(of(Stage.COMPUTE).stream().map(this::method).toList());
    if (draws()) {
      members.addAll(pipelines(""));
    }
    source.declaration("", Js.declare(bound + " extends sg.Bound<" + given + ">", members));
    source.function(
        shader.decl().doc().isEmpty() ? "Gives the shader its values." : shader.decl().doc(),
        "bind",
        "(device: sg.Device, " + valuesParameter(given) + "): " + bound,
        "(device, values) => sg.bind(spec, device, values)");
    if (draws()) {
      exportWebGl();
    }
    exportPipelineDescriptors(constants);
  }

  private void exportSpec() {
    Map<String, String> layouts = new LinkedHashMap<>();
    Map<String, String> types = new LinkedHashMap<>();
    for (EntryInterface entry : of(Stage.VERTEX)) {
      List<String> slots =
          entry.vertexSlots().stream()
              .map(slot -> Descriptors.vertexLayout(slot.reflected()))
              .toList();
      layouts.put(entry.decl().name(), Js.list(slots));
      types.put(entry.decl().name(), "sg.VertexBufferLayout[]");
    }
    source.constant(
        "The `buffers` of a pipeline's vertex stage, for each vertex entry.",
        "vertexLayouts",
        "sg.Fixed<" + Js.object(types) + ">",
        Js.object(layouts));
    Map<String, String> vertexCodecs = new LinkedHashMap<>();
    vertexBuffers.forEach(
        (entry, buffers) ->
            vertexCodecs.put(entry, Js.list(buffers.values().stream().map(Codec::code).toList())));
    Map<String, String> names = new LinkedHashMap<>();
    methods.forEach((entry, name) -> names.put(entry, Js.string(name)));
    source.code(
        "const spec = {\n  wgsl, reflection, bindGroupLayouts, vertexLayouts,\n"
            + ("codecs: " + values.codecs() + ",").indent(2)
            + ("vertexCodecs: " + Js.object(vertexCodecs) + ",").indent(2)
            + ("methods: " + Js.object(names) + ",").indent(2)
            + "};");
  }

  private void exportWebGl() {
    String given = scope.claim("WebGLValues");
    String bound = scope.claim("WebGLBound");
    values.declareWebGl(source, given);
    source.declaration(
        "", Js.declare(bound + " extends sg.GLBound<" + given + ">", pipelines("GL")));
    source.function(
        "Gives the shader its values, for drawing with WebGL2.",
        "bindWebGL",
        "(gl: sg.Context, " + valuesParameter(given) + "): " + bound,
        "(gl, values) => sg.bindWebGL(spec, glsl, gl, values)");
    source.constant(
        "Makes a buffer for a draw's `indices`.",
        "createIndexBuffer",
        "sg.CreateIndexBuffer",
        "sg.createIndexBuffer");
  }

  private void exportPipelineDescriptors(List<String> constants) {
    String parameter = "";
    if (!constants.isEmpty()) {
      String type = scope.claim("Constants");
      source.declaration("The values that are part of a pipeline.", Js.declare(type, constants));
      parameter = ", constants: " + type;
    }
    if (!methods.isEmpty()) {
      source.function(
          "For `device.createComputePipeline`, or its async form.",
          "computePipelineDescriptor",
          "(device: sg.Device, entry: %s%s): sg.ComputePipelineDescriptor"
              .formatted(union(Stage.COMPUTE), parameter),
          "(device, entry, constants) => sg.computePipelineDescriptor(spec, device, entry,"
              + " constants)");
    }
    if (draws()) {
      source.function(
          "For `device.createRenderPipeline`, or its async form.",
          "renderPipelineDescriptor",
          "(device: sg.Device, %s%s): sg.RenderPipelineDescriptor"
              .formatted(options("", union(Stage.VERTEX), !constants.isEmpty()), parameter),
          "(device, options, constants) => sg.renderPipelineDescriptor(spec, device, options,"
              + " constants)");
    }
  }

  private String valuesParameter(String type) {
    return (values.isEmpty() ? "values?: " : "values: ") + type;
  }

  private String method(EntryInterface entry) {
    ShaderDecl.Entry decl = entry.decl();
    String what = decl.index() == null ? "Runs these workgroups" : "Runs exactly these items";
    String doc = decl.doc() + "\n\n" + what + ": at once, or as part of `into`.";
    return "%s%s(%s, into?: sg.Encoder | sg.ComputePass): this;"
        .formatted(
            Js.comment(doc),
            Js.key(methods.getOrDefault(decl.name(), decl.name())),
            SIZES.get(decl.indexDimensions()));
  }

  /** An overload for each vertex entry; {@code api} is the prefix of the library's types. */
  private List<String> pipelines(String api) {
    List<String> overloads = new ArrayList<>();
    String doc = Js.comment("Prepares draws, which take the values that are set at that time.");
    vertexBuffers.forEach(
        (entry, buffers) -> {
          Map<String, String> types = new LinkedHashMap<>();
          buffers.forEach(
              (name, codec) ->
                  types.put(name, "sg." + api + "BufferOf<" + Js.string(codec.name()) + ">"));
          String needs =
              types.isEmpty() ? "{ count: number }" : Js.object("vertices", Js.object(types));
          overloads.add(
              "%spipeline(%s): sg.%sPipeline<%s>;"
                  .formatted(doc, options(api, Js.string(entry), false), api, needs));
        });
    if (overloads.isEmpty()) {
      overloads.add(doc + "pipeline(" + options(api, "", false) + "): sg." + api + "Pipeline<{}>;");
    }
    return overloads;
  }

  /** The parameter that picks entries, which must be named where there is a choice. */
  private String options(String api, String vertex, boolean required) {
    List<String> fields = new ArrayList<>();
    boolean vertices = of(Stage.VERTEX).size() > 1;
    boolean fragments = of(Stage.FRAGMENT).size() > 1;
    if (!vertex.isEmpty()) {
      fields.add((vertices ? "vertex: " : "vertex?: ") + vertex);
    }
    if (!of(Stage.FRAGMENT).isEmpty()) {
      String none = vertex.isEmpty() ? "" : " | null";
      fields.add((fragments ? "fragment: " : "fragment?: ") + union(Stage.FRAGMENT) + none);
    }
    String name = required || vertices || fragments ? "options" : "options?";
    return name + ": sg." + api + "RenderState & { " + String.join("; ", fields) + " }";
  }

  private String union(Stage stage) {
    return of(stage).stream().map(entry -> Js.string(entry.decl().name())).collect(joining(" | "));
  }

  private boolean draws() {
    return methods.size() < shader.entries().size();
  }

  private List<EntryInterface> of(Stage stage) {
    return shader.entries().stream().filter(entry -> entry.decl().stage() == stage).toList();
  }
}
