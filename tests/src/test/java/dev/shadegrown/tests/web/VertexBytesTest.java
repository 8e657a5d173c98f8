package dev.shadegrown.tests.web;

import static com.google.common.truth.Truth.assertWithMessage;

import com.google.gson.Gson;
import dev.shadegrown.ChannelType;
import dev.shadegrown.IVec2;
import dev.shadegrown.Vec3;
import dev.shadegrown.VertexFormat;
import dev.shadegrown.reflect.Codec;
import dev.shadegrown.reflect.Codecs;
import dev.shadegrown.testkit.Browser;
import dev.shadegrown.testkit.Javac;
import dev.shadegrown.testkit.JsValue;
import dev.shadegrown.testkit.Scratch;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Exported modules fill vertex formats with the bytes that the Java codecs do. */
class VertexBytesTest {
  private static final int VALUES = 500;

  private record Case(VertexFormat format, List<Object> values) {}

  private final Random random = new Random(5);

  @Test
  void everyFormatRoundsAsInJava() {
    List<Case> cases =
        Stream.of(VertexFormat.values())
            .map(
                format ->
                    new Case(format, Stream.generate(() -> value(format)).limit(VALUES).toList()))
            .toList();
    StringBuilder source = new StringBuilder(Javac.IMPORTS + "@Shader record Formats() {");
    for (Case each : cases) {
      Class<?> type = each.values().get(0).getClass();
      String name =
          type == Float.class ? "float" : type == Integer.class ? "int" : type.getSimpleName();
      source.append(
          "@VertexEntry Vec4 v%1$s(@Format(VertexFormat.%1$s) %2$s %1$s) { return vec4(0); }\n"
              .formatted(each.format().name(), name));
    }
    Path folder = Scratch.folder();
    new Javac().source(source + "}").options("-Ashadegrown.export=" + folder).run().succeeded();
    String script =
        """
        const { buffers } = await import(input + "Formats.js");
        return %s.map(([name, values]) => {
          const codec = buffers[name];
          return [codec.encode(values), codec.encode(codec.read(codec.encode(values)))].map(bytes => new Int8Array(bytes));
        });
        """
            .formatted(
                JsValue.of(
                    cases.stream()
                        .map(each -> List.of(each.format().name(), each.values()))
                        .toList()));
    byte[][][] web =
        new Gson()
            .fromJson(
                Browser.shared().evaluate(script, Browser.shared().serve(folder).toString()),
                byte[][][].class);
    for (int i = 0; i < cases.size(); i++) {
      byte[] java = encode(cases.get(i));
      assertWithMessage("%s written", cases.get(i).format()).that(web[i][0]).isEqualTo(java);
      assertWithMessage("%s read and written", cases.get(i).format())
          .that(web[i][1])
          .isEqualTo(java);
    }
  }

  /** Where the format has room, it is of a type with fewer components. */
  private Object value(VertexFormat format) {
    boolean signed = format.channelType() == ChannelType.SINT;
    if (signed || format.channelType() == ChannelType.UINT) {
      int spare = 32 - 8 * format.bytesPerChannel();
      int[] parts = random.ints(2).map(bits -> signed ? bits >> spare : bits >>> spare).toArray();
      return format.channels() == 1 ? (Object) parts[0] : new IVec2(parts[0], parts[1]);
    }
    return format.channels() < 3
        ? (Object) fraction()
        : new Vec3(fraction(), fraction(), fraction());
  }

  /** Often halfway between two steps of eight bits. */
  private float fraction() {
    return random.nextBoolean()
        ? random.nextFloat(-1.2f, 1.2f)
        : random.nextInt(-510, 510) / (random.nextBoolean() ? 510f : 254f);
  }

  @SuppressWarnings("unchecked") // it is the codec of the values' own type
  private static byte[] encode(Case each) {
    Class<?> type = each.values().get(0).getClass();
    Class<?> declared =
        type == Float.class ? float.class : type == Integer.class ? int.class : type;
    var codec = (Codec<Object>) Codecs.format(declared, each.format());
    int stride = (each.format().bytes() + 3) & -4;
    ByteBuffer bytes = ByteBuffer.allocate(stride * VALUES);
    for (int i = 0; i < VALUES; i++) {
      codec.write(bytes, i * stride, each.values().get(i));
    }
    return bytes.array();
  }
}
