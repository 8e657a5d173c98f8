package dev.shadegrown.tests.layout;

import static com.google.common.truth.Truth.assertWithMessage;
import static dev.shadegrown.tests.layout.LayoutCase.component;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import dev.shadegrown.Half;
import dev.shadegrown.Length;
import dev.shadegrown.reflect.ArrayCodec;
import dev.shadegrown.reflect.BindEntry;
import dev.shadegrown.reflect.Codec;
import dev.shadegrown.reflect.Codecs;
import dev.shadegrown.reflect.GroupLayout;
import dev.shadegrown.reflect.Packing;
import dev.shadegrown.reflect.Reflection;
import dev.shadegrown.reflect.TypeLayout;
import dev.shadegrown.testkit.Browser;
import dev.shadegrown.testkit.Compiled;
import dev.shadegrown.testkit.Javac;
import dev.shadegrown.testkit.JsValue;
import dev.shadegrown.testkit.Scratch;
import java.lang.reflect.Field;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * The exported modules of random shaders: their bytes are the Java codecs', and what they bind runs
 * as on the JVM. {@code -Dweb.cases=200} makes a long run.
 */
class RandomExportsTest {
  private static final int FIRST = 1000;
  private static final int END = FIRST + Integer.getInteger("web.cases", 10);

  @TestFactory
  Stream<DynamicTest> modulesAgreeWithJava() {
    Path folder = Scratch.folder();
    Javac javac = new Javac().options("-Ashadegrown.export=" + folder);
    IntStream.range(FIRST, END).forEach(seed -> javac.source(RandomShader.source(seed)));
    Compiled compiled = javac.run().succeeded();
    URI export = Browser.shared().serve(folder);
    return IntStream.range(FIRST, END)
        .mapToObj(
            seed ->
                dynamicTest(
                    "seed " + seed,
                    () -> check(export, new LayoutCase(compiled.load("Case" + seed)))));
  }

  private static void check(URI export, LayoutCase subject) {
    Reflection reflection = subject.reflection();
    Record shader = subject.create();
    Map<String, Object> values = new HashMap<>();
    Map<String, byte[]> bytes = new HashMap<>();
    reflection
        .overrides()
        .forEach(each -> values.put(each.javaName(), component(shader, each.javaName())));
    for (GroupLayout group : reflection.bindGroups()) {
      Object owner = group.javaName() == null ? shader : component(shader, group.javaName());
      for (BindEntry binding : group.entries()) {
        for (String name : names(binding)) {
          Codec<Object> codec =
              codec(owner, name, binding.access() == null ? Packing.UNIFORM : Packing.STORAGE);
          Object value = component(owner, name);
          ByteBuffer encoded = ByteBuffer.allocate((int) codec.sizeOf(value));
          codec.write(encoded, 0, value);
          values.put(name, value);
          bytes.put(name, encoded.array());
        }
      }
    }
    JsonObject result =
        Browser.shared()
            .evaluate(
                "const values = " + JsValue.of(values) + ";\n" + BrowserHost.script("exported.js"),
                Map.of(
                    "module",
                    export.resolve(reflection.name() + ".js").toString(),
                    "bytes",
                    bytes,
                    "drawn",
                    subject.drawn()))
            .getAsJsonObject();
    String name = reflection.name();
    assertWithMessage("codecs of %s that differ from Java's", name)
        .that(result.getAsJsonArray("differing"))
        .isEmpty();
    assertWithMessage("codecs compared")
        .that(result.get("compared").getAsInt())
        .isEqualTo(bytes.size());
    if (reflection.requiredFeatures().isEmpty()) {
      int[] expected = (int[]) component(subject.expected(), "out");
      Gson gson = new Gson();
      assertWithMessage("%s in WebGPU", name)
          .that(gson.fromJson(result.get("computed"), int[].class))
          .isEqualTo(expected);
      assertWithMessage("%s in WebGL2", name)
          .that(gson.fromJson(result.get("drawn"), int[].class))
          .isEqualTo(Arrays.copyOf(expected, subject.drawn()));
    }
  }

  @SuppressWarnings("unchecked") // it is the codec of the field's own type
  private static Codec<Object> codec(Object owner, String name, Packing packing) {
    Field field = LayoutCase.field(owner, name);
    if (!field.isAnnotationPresent(Half.class)) {
      return BrowserHost.codec(owner, name, packing);
    }
    Length length = field.getAnnotation(Length.class);
    return (Codec<Object>)
        half(field.getType(), length == null ? new int[0] : length.value(), packing);
  }

  private static Codec<?> half(Class<?> type, int[] lengths, Packing packing) {
    if (!type.isArray()) {
      return Codecs.half(type, packing);
    }
    int[] inner = Arrays.stream(lengths).skip(1).toArray();
    ArrayCodec<?> array =
        type == float[].class
            ? Codecs.halves(packing)
            : half(type.getComponentType(), inner, packing).array();
    return lengths.length == 0 ? array : array.fixed(lengths[0]);
  }

  /** The components whose bytes are in a binding. */
  private static Iterable<String> names(BindEntry binding) {
    Stream<String> names =
        binding.role() == null
            ? Stream.of(binding.javaName()).filter(_ -> binding.layout() != null)
            : ((TypeLayout.Struct) binding.layout())
                .members().stream()
                    .filter(member -> member.role() == null)
                    .map(TypeLayout.Member::javaName);
    return names.toList();
  }
}
