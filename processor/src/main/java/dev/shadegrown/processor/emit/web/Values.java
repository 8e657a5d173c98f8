package dev.shadegrown.processor.emit.web;

import dev.shadegrown.Stage;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.layout.BindingSlot;
import dev.shadegrown.processor.layout.Layout;
import dev.shadegrown.reflect.BindEntry;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What {@code bind} and {@code bindWebGL} take, for a shader or a shared group. */
final class Values {
  /** A property of a TypeScript type, whose name may be a path through materials. */
  private record Member(String name, String doc, String type, boolean optional) {
    String declaration() {
      return Js.comment(doc) + Js.key(name) + (optional ? "?: " : ": ") + type + ";";
    }
  }

  private final Codecs codecs;
  private final List<Member> webGpu = new ArrayList<>();
  private final List<Member> webGl = new ArrayList<>();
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
    return webGpu.get(webGpu.size() - 1).declaration();
  }

  void group(String name, String module) {
    add(name, "", module + ".Group", module + ".WebGLGroup", false);
  }

  void binding(String name, BindingSlot slot) {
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
      codec = entry.rows() == null ? codec : codec.rows(entry.rows());
      codecCode.put(name, codec.code());
      buffers.put(name, codec);
      type += "<" + Js.string(codec.name()) + ">";
      loose = slot.looseNames().isEmpty() ? null : codec.in();
    }
    if (entry.fallback() != null) {
      webGpu.add(new Member(name, slot.variable().doc(), "sg.Texture | null", true));
      webGl.add(new Member(name, slot.variable().doc(), "sg.GLTexture | null", true));
      return;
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
    webGpu.add(new Member(name, doc, type, false));
    webGl.add(new Member(name, doc, glType, optionalInGl));
  }

  /** Declares members, with those of each material as one object. */
  private static List<String> declarations(List<Member> members) {
    Map<String, List<Member>> byComponent = new LinkedHashMap<>();
    for (Member member : members) {
      byComponent
          .computeIfAbsent(member.name.split("\\.", -1)[0], key -> new ArrayList<>())
          .add(member);
    }
    List<String> lines = new ArrayList<>();
    byComponent.forEach((name, all) -> lines.add(joined(name, all).declaration()));
    return lines;
  }

  private static Member joined(String name, List<Member> all) {
    if (all.get(0).name.equals(name)) {
      return all.get(0);
    }
    List<Member> inner =
        Lists.map(
            all,
            each ->
                new Member(
                    each.name.substring(name.length() + 1), each.doc, each.type, each.optional));
    String type = "{\n" + String.join("\n", declarations(inner)).indent(2) + "}";
    return new Member(name, "", type, Lists.all(all, Member::optional));
  }

  boolean isEmpty() {
    return webGpu.isEmpty();
  }

  /** The object that has the codec of each value and buffer. */
  String codecs() {
    return Js.object(codecCode);
  }

  void declare(Source source, String name) {
    source.declaration("What `bind` takes.", Js.declare(name, declarations(webGpu)));
  }

  void declareWebGl(Source source, String name) {
    source.declaration("What `bindWebGL` takes.", Js.declare(name, declarations(webGl)));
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
