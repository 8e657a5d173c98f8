package dev.shadegrown.processor.emit.web;

import static java.util.Objects.requireNonNullElse;

import dev.shadegrown.processor.ir.JavaName;
import dev.shadegrown.processor.layout.BindingSlot;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Writes the module of a shared group, which is the same from whichever shader it is seen. */
final class GroupModule {
  private GroupModule() {}

  static Unit write(JavaName java, List<BindingSlot> slots, boolean minify) {
    Scope scope = new Scope();
    // Shaders' declarations refer to these two.
    scope.claim("Group");
    scope.claim("WebGLGroup");
    Source source = new Source(minify);
    Values values = new Values(new Codecs(scope, source));
    // A table of rows has no name, and is bound with its array.
    List<String> names =
        slots.stream().map(slot -> requireNonNullElse(slot.entry().javaName(), "")).toList();
    Map<String, List<Integer>> fallbacks = new LinkedHashMap<>();
    for (int i = 0; i < slots.size(); i++) {
      if (!names.get(i).isEmpty()) {
        values.binding(names.get(i), slots.get(i));
      }
      List<Integer> texel = slots.get(i).entry().fallback();
      if (texel != null) {
        fallbacks.put(names.get(i), texel);
      }
    }
    values.exportBuffers(source);
    source.constant(
        "For `device.createBindGroupLayout`.",
        "bindGroupLayout",
        "sg.BindGroupLayoutDescriptor",
        Descriptors.bindGroupLayout(
            java.simple(), slots.stream().map(BindingSlot::entry).toList()));
    source.code(
        "const spec = "
            + Js.object(
                "name",
                Js.string(java.simple()),
                "javaType",
                Js.string(java.binary()),
                "bindGroupLayout",
                "bindGroupLayout",
                "names",
                Js.strings(names),
                "fallbacks",
                Js.object(fallbacks),
                "codecs",
                values.codecs())
            + ";");

    String webGpu = scope.claim("Values");
    String webGl = scope.claim("WebGLValues");
    String mark = Js.string(java.binary());
    values.declare(source, webGpu);
    source.declaration("", "export type Group = sg.Group<" + mark + ", " + webGpu + ">;");
    source.function(
        "Makes a group that every shader which has a `" + java.simple() + "` can take.",
        "bind",
        "(device: sg.Device, values: " + webGpu + "): Group",
        "(device, values) => sg.bindGroup(spec, device, values)");
    values.declareWebGl(source, webGl);
    source.declaration("", "export type WebGLGroup = sg.GLGroup<" + mark + ", " + webGl + ">;");
    source.function(
        "The same for WebGL2.",
        "bindWebGL",
        "(gl: sg.Context, values: " + webGl + "): WebGLGroup",
        "(gl, values) => sg.bindGroupWebGL(spec, gl, values)");
    return new Unit(
        java.canonical(),
        java.packageName(),
        java.flat(),
        List.of(),
        source.code(),
        source.declarations(),
        Map.of(),
        null);
  }
}
