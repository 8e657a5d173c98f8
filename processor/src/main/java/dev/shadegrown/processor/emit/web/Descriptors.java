package dev.shadegrown.processor.emit.web;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.Stage;
import dev.shadegrown.reflect.BindEntry;
import dev.shadegrown.reflect.BindEntry.TextureDim;
import dev.shadegrown.reflect.VertexLayout;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Restates reflection as the descriptors that WebGPU takes. */
final class Descriptors {
  private Descriptors() {}

  static String bindGroupLayout(String label, List<BindEntry> entries) {
    return Js.object(
        "label", Js.string(label),
        "entries", Js.list(entries.stream().map(Descriptors::entry).toList()));
  }

  static String vertexLayout(VertexLayout layout) {
    List<String> attributes =
        layout.attributes().stream()
            .map(
                input ->
                    Js.object(
                        "shaderLocation", input.shaderLocation(),
                        "format", word(input.format()),
                        "offset", input.offset()))
            .toList();
    return Js.object(
        "arrayStride", layout.arrayStride(),
        "stepMode", word(layout.stepMode()),
        "attributes", Js.list(attributes));
  }

  private static String entry(BindEntry entry) {
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("binding", entry.binding());
    fields.put("visibility", entry.layoutStages().stream().mapToInt(Descriptors::bit).sum());
    switch (entry.resourceKind()) {
      case UNIFORM_BUFFER -> fields.put("buffer", buffer("uniform", entry));
      case STORAGE_BUFFER -> {
        boolean read = entry.access() == BindEntry.BufferAccess.READ;
        fields.put("buffer", buffer(read ? "read-only-storage" : "storage", entry));
      }
      case TEXTURE -> fields.put("texture", texture(entry));
      case STORAGE_TEXTURE ->
          fields.put(
              "storageTexture",
              Js.object(
                  "access", word(requireNonNull(entry.storageAccess())),
                  "format", word(requireNonNull(entry.storageFormat())),
                  "viewDimension", word(requireNonNull(entry.textureDim()))));
      case SAMPLER ->
          fields.put("sampler", Js.object("type", word(requireNonNull(entry.samplerType()))));
      case EXTERNAL_TEXTURE -> fields.put("externalTexture", "{}");
    }
    return Js.object(fields);
  }

  /** The flag of {@code GPUShaderStage}, which a browser without WebGPU does not define. */
  private static int bit(Stage stage) {
    return switch (stage) {
      case VERTEX -> 1;
      case FRAGMENT -> 2;
      case COMPUTE -> 4;
    };
  }

  private static String buffer(String type, BindEntry entry) {
    int size = requireNonNull(entry.minBindingSize());
    return entry.hasDynamicOffset()
        ? Js.object("type", word(type), "minBindingSize", size, "hasDynamicOffset", true)
        : Js.object("type", word(type), "minBindingSize", size);
  }

  private static String texture(BindEntry entry) {
    String type = word(requireNonNull(entry.sampleType()));
    TextureDim dimension = requireNonNull(entry.textureDim());
    return dimension == TextureDim.D2_MS
        ? Js.object("sampleType", type, "viewDimension", word(TextureDim.D2), "multisampled", true)
        : Js.object("sampleType", type, "viewDimension", word(dimension));
  }

  private static String word(Object value) {
    return Js.string(value.toString());
  }
}
