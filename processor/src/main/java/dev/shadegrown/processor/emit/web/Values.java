package dev.shadegrown.processor.emit.web;

import dev.shadegrown.Stage;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.layout.Layout;
import dev.shadegrown.processor.layout.Slot;
import dev.shadegrown.reflect.BindEntry;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What {@code bind} and {@code bindWebGL} take, for a shader or a shared group. */
final class Values {
  private final Codecs codecs;
  private final List<String> webGpu = new ArrayList<>();
  private final List<String> webGl = new ArrayList<>();
  private final Map<String, String> codecCode = new LinkedHashMap<>();
  private final Map<String, Codec> buffers = new LinkedHashMap<>();

  Values(Codecs codecs) {
    this.codecs = codecs;
  }

  /** Adds a member of {@code params} or a constant, and returns its declaration. */
  String plain(Variable variable, Layout layout) {
    Codec codec = codecs.of(layout);
    codecCode.put(variable.name(), codec.code());
    add(variable.name(), variable.doc(), codec.in(), codec.in(), false);
    return webGpu.get(webGpu.size() - 1);
  }

  void group(String name, String module) {
    add(name, "", module + ".Group", module + ".WebGLGroup", false);
  }

  void binding(String name, Slot slot) {
    BindEntry entry = slot.entry();
    Layout layout = slot.layout();
    String type =
        switch (entry.resourceKind()) {
          case TEXTURE, STORAGE_TEXTURE -> "Texture";
          case SAMPLER -> "Sampler";
          case EXTERNAL_TEXTURE -> "Video";
          case UNIFORM_BUFFER, STORAGE_BUFFER ->
              entry.hasDynamicOffset() ? "DynamicBufferOf" : "BufferOf";
        };
    String loose = null;
    if (layout != null) {
      Integer stride = entry.dynamicStride();
      Codec codec = stride == null ? codecs.of(layout) : codecs.array(layout, stride);
      codecCode.put(name, codec.code());
      buffers.put(name, codec);
      type += "<" + Js.string(codec.name()) + ">";
      loose = slot.looseNames().isEmpty() ? null : codec.in();
    }
    boolean drawn = entry.stages().stream().anyMatch(stage -> stage != Stage.COMPUTE);
    boolean optional = slot.group() == null && (entry.owner() == BindEntry.Owner.HOST || !drawn);
    add(
        name,
        slot.variable().doc(),
        "sg." + type,
        loose == null ? "sg.GL" + type : loose,
        optional);
  }

  /** Lists a vertex buffer under its parameter's name, or else with its entry's name in front. */
  void vertexBuffer(String entry, String parameter, Codec codec) {
    String name = parameter;
    while (!buffers.getOrDefault(name, codec).equals(codec)) {
      name = entry + "_" + name;
    }
    buffers.put(name, codec);
  }

  private void add(String name, String doc, String type, String glType, boolean optionalInGl) {
    String head = Js.comment(doc) + Js.key(name);
    webGpu.add(head + ": " + type + ";");
    webGl.add(head + (optionalInGl ? "?: " : ": ") + glType + ";");
  }

  boolean isEmpty() {
    return webGpu.isEmpty();
  }

  /** The object that has the codec of each value and buffer. */
  String codecs() {
    return Js.object(codecCode);
  }

  void declare(Source source, String name) {
    source.declaration("What `bind` takes.", Js.declare(name, webGpu));
  }

  void declareWebGl(Source source, String name) {
    source.declaration("What `bindWebGL` takes.", Js.declare(name, webGl));
  }

  void exportBuffers(Source source) {
    Map<String, String> code = new LinkedHashMap<>();
    Map<String, String> types = new LinkedHashMap<>();
    buffers.forEach(
        (name, codec) -> {
          code.put(name, codec.code());
          types.put(name, codec.type());
        });
    source.constant(
        "Makes, writes and reads each buffer, in the layout that the shader has for it.",
        "buffers",
        "sg.Fixed<" + Js.object(types) + ">",
        Js.object(code));
  }
}
