package dev.shadegrown.tests.layout;

import static com.google.common.truth.Truth.assertWithMessage;
import static dev.shadegrown.tests.layout.LayoutCase.component;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.shadegrown.Length;
import dev.shadegrown.Unsigned;
import dev.shadegrown.reflect.ArrayCodec;
import dev.shadegrown.reflect.BindEntry;
import dev.shadegrown.reflect.Codec;
import dev.shadegrown.reflect.Codecs;
import dev.shadegrown.reflect.GroupLayout;
import dev.shadegrown.reflect.Packing;
import dev.shadegrown.reflect.PipelineConstant;
import dev.shadegrown.reflect.Reflection;
import dev.shadegrown.reflect.Role;
import dev.shadegrown.reflect.TypeLayout;
import dev.shadegrown.testkit.Browser;
import dev.shadegrown.testkit.Compiled;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Field;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Runs a case in Chromium as a foreign host would: from the JSON, with bytes from the codecs. */
final class BrowserHost {
  private final LayoutCase subject;
  private final Record shader;

  private final Map<String, Object> input = new HashMap<>();

  BrowserHost(Compiled compiled, LayoutCase subject) {
    this.subject = subject;
    shader = subject.create();

    Reflection reflection = subject.reflection();
    Map<String, String> buffers = new HashMap<>();
    for (GroupLayout group : reflection.bindGroups()) {
      Object owner = group.javaName() == null ? shader : component(shader, group.javaName());
      for (BindEntry binding : group.entries()) {
        if (binding.layout() != null) {
          buffers.put(
              binding.name(),
              Base64.getEncoder().encodeToString(bytes(reflection, binding, owner).array()));
        }
      }
    }
    Map<String, Object> constants = new HashMap<>();
    for (PipelineConstant override : reflection.overrides()) {
      constants.put(override.name(), constant(override.javaName()));
    }
    String name = reflection.name();
    input.putAll(
        Map.of(
            "json",
            compiled.text(name + ".json"),
            "wgsl",
            compiled.text(name + ".wgsl"),
            "buffers",
            buffers,
            "constants",
            constants,
            "drawn",
            subject.drawn(),
            "vert",
            compiled.text(name + ".vertex.vert"),
            "frag",
            compiled.text(name + ".fragment.frag")));
  }

  @SuppressWarnings("EnumOrdinal") // Shaders know constants by ordinal.
  private Object constant(String name) {
    return switch (component(shader, name)) {
      case Boolean flag -> flag ? 1 : 0;
      case Enum<?> constant -> constant.ordinal();
      case Character unit -> (int) unit;
      case Integer bits when LayoutCase.field(shader, name).isAnnotationPresent(Unsigned.class) ->
          Integer.toUnsignedLong(bits);
      case Object number -> number;
    };
  }

  /** Big-endian and full of junk, neither of which may matter. */
  private ByteBuffer bytes(Reflection reflection, BindEntry binding, Object owner) {
    if (binding.role() != Role.PARAMS) {
      Codec<Object> codec =
          codec(
              owner,
              binding.javaName(),
              binding.access() == null ? Packing.UNIFORM : Packing.STORAGE);
      Object value = component(owner, binding.javaName());
      ByteBuffer buffer =
          junk(Math.max((int) (codec.sizeOf(value) + 3) & -4, binding.minBindingSize()));
      codec.write(buffer, 0, value);
      return buffer;
    }
    ByteBuffer buffer = junk(binding.minBindingSize());
    for (TypeLayout.Member member : ((TypeLayout.Struct) binding.layout()).members()) {
      if (member.role() == null) {
        codec(shader, member.javaName(), Packing.UNIFORM)
            .write(buffer, member.offset(), component(shader, member.javaName()));
      } else {
        int value =
            member.role() == Role.LENGTH
                ? length(reflection, member.lengthOf())
                : member.role() == Role.COUNT ? 1 : 0;
        Codecs.of(int.class).write(buffer, member.offset(), value);
      }
    }
    return buffer;
  }

  private static ByteBuffer junk(int size) {
    byte[] bytes = new byte[size];
    Arrays.fill(bytes, (byte) 0x5a);
    return ByteBuffer.wrap(bytes);
  }

  private int length(Reflection reflection, String binding) {
    String name = reflection.binding(binding).javaName();
    Object owner =
        reflection.binding(binding).visibility() == null ? shader : component(shader, "shared");
    return codec(owner, name, Packing.STORAGE).tailLength(component(owner, name));
  }

  @SuppressWarnings("unchecked") // it is the codec of the field's own type
  static Codec<Object> codec(Object owner, String name, Packing packing) {
    Field field = LayoutCase.field(owner, name);
    Length length = field.getAnnotation(Length.class);
    return (Codec<Object>)
        codec(field.getType(), length == null ? new int[0] : length.value(), packing);
  }

  private static Codec<?> codec(Class<?> type, int[] lengths, Packing packing) {
    if (lengths.length == 0) {
      return Codecs.of(type, packing);
    }
    ArrayCodec<?> array =
        lengths.length == 1
            ? Codecs.array(type, packing)
            : codec(
                    type.getComponentType(),
                    Arrays.copyOfRange(lengths, 1, lengths.length),
                    packing)
                .array();
    return array.fixed(lengths[0]);
  }

  /** Builds both pipelines, runs the compute one, and reads its buffers back through the codecs. */
  void checkWebGpu() {

    JsonObject written = Browser.shared().evaluate(script("webgpu.js"), input).getAsJsonObject();
    Record actual = subject.create();
    for (String name : List.of("out", "copy")) {
      if (written.has(name)) {
        ByteBuffer bytes =
            ByteBuffer.wrap(Base64.getDecoder().decode(written.get(name).getAsString()));
        codec(actual, name, Packing.STORAGE).read(bytes, 0, component(actual, name));
      }
    }
    subject.check("WebGPU", actual);
  }

  /** Draws the words, and compares the offsets that GL reports with reflection's. */
  void checkWebGl() {
    Reflection reflection = subject.reflection();
    input.put(
        "lengths",
        reflection.bindings().stream()
            .filter(binding -> binding.glsl() != null && binding.glsl().dataTexture() != null)
            .collect(
                Collectors.toMap(BindEntry::name, binding -> length(reflection, binding.name()))));
    JsonObject result = Browser.shared().evaluate(script("webgl.js"), input).getAsJsonObject();
    assertWithMessage("what GL lays out otherwise")
        .that(result.getAsJsonArray("disagreements"))
        .isEmpty();
    assertWithMessage("offsets compared").that(result.get("compared").getAsInt()).isGreaterThan(0);
    assertWithMessage("WebGL2")
        .that(
            result.getAsJsonArray("words").asList().stream()
                .mapToInt(JsonElement::getAsInt)
                .toArray())
        .isEqualTo(Arrays.copyOf((int[]) component(subject.expected(), "out"), subject.drawn()));
  }

  static String script(String name) {
    try (InputStream in = BrowserHost.class.getResourceAsStream(name)) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
