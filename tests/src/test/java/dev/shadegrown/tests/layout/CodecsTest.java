package dev.shadegrown.tests.layout;

import static com.google.common.truth.Truth.assertThat;
import static dev.shadegrown.Builtins.vec2;
import static dev.shadegrown.Builtins.vec3;
import static dev.shadegrown.Builtins.vec4;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.sun.management.ThreadMXBean;
import dev.shadegrown.BindGroup;
import dev.shadegrown.Format;
import dev.shadegrown.Half;
import dev.shadegrown.IVec2;
import dev.shadegrown.Length;
import dev.shadegrown.Mat2;
import dev.shadegrown.Mat3;
import dev.shadegrown.Packed;
import dev.shadegrown.Storage;
import dev.shadegrown.Vec2;
import dev.shadegrown.Vec3;
import dev.shadegrown.Vec4;
import dev.shadegrown.VertexFormat;
import dev.shadegrown.reflect.ArrayCodec;
import dev.shadegrown.reflect.Codec;
import dev.shadegrown.reflect.Codecs;
import dev.shadegrown.reflect.Packing;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

/** Codecs as someone on LWJGL uses them: on a {@code ByteBuffer}, with no runtime. */
@SuppressWarnings("ArrayRecordComponent") // Buffers are arrays.
class CodecsTest {
  enum Kind {
    ROCK,
    DUST
  }

  record J(Vec3 a, Vec3 b, Vec3 c, int d) {}

  record U(Mat3 m, float f) {}

  record Small(Mat2 turn, @Length(3) float[] weights, Kind kind) {}

  record Tail(int count, short[] rest) {}

  record Pair<A, B>(A first, B second) {}

  @Packed
  record Vertex(
      Vec3 position,
      @Format(VertexFormat.UNORM8X4) Vec4 color,
      @Format(VertexFormat.UINT8X2) IVec2 bones) {}

  static class Particle {
    Vec3 position = vec3(0f);
    @Half float mass;
    boolean alive;
    final long[] history = new long[2];
    final AtomicIntegerArray hits = new AtomicIntegerArray(2);
  }

  static final class Hidden {
    private final int id;
    private float heat;

    Hidden(int id) {
      this.id = id;
    }
  }

  /** Naming the structs here is what generates their codecs. */
  @BindGroup
  record All(
      J j,
      U u,
      Small small,
      @Storage Tail tail,
      Pair<Vec2, Float> pair,
      Vertex[] vertices,
      Particle[] particles,
      Hidden[] hidden) {}

  private static final Small SMALL =
      new Small(new Mat2(vec2(1f, 2f), vec2(3f, 4f)), new float[] {5, 6, 7}, Kind.DUST);

  private static String thrown(Class<? extends Throwable> type, Executable call) {
    return assertThrows(type, call).getMessage();
  }

  @Test
  void aScalarFillsTheGapAfterAVec3() {
    assertThat(
            List.of(
                CodecsTest_JCodec.A_OFFSET,
                CodecsTest_JCodec.B_OFFSET,
                CodecsTest_JCodec.C_OFFSET,
                CodecsTest_JCodec.D_OFFSET,
                CodecsTest_JCodec.SIZE))
        .containsExactly(0, 16, 32, 44, 48)
        .inOrder();
  }

  @Test
  void aMat3HasPaddedColumns() {
    assertThat(CodecsTest_UCodec.F_OFFSET).isEqualTo(48);
    assertThat(CodecsTest_UCodec.SIZE).isEqualTo(64);
  }

  @Test
  void writesLittleEndianAtAnOffsetAndTouchesNothingElse() {
    J value = new J(vec3(1f, 2f, 3f), vec3(4f), vec3(5f), 6);
    byte[] bytes = new byte[60];
    Arrays.fill(bytes, (byte) -1);
    ByteBuffer buffer = ByteBuffer.wrap(bytes).position(3);
    Codecs.of(J.class).write(buffer, 5, value);
    assertThat(buffer.position()).isEqualTo(3);
    assertThat(buffer.order()).isEqualTo(ByteOrder.BIG_ENDIAN);
    assertThat(Codecs.of(J.class).read(buffer, 5)).isEqualTo(value);
    buffer.order(ByteOrder.LITTLE_ENDIAN);
    assertThat(
            List.of(
                buffer.getInt(1),
                buffer.getFloat(9),
                buffer.getInt(17),
                buffer.getInt(49),
                buffer.getInt(53)))
        .containsExactly(-1, 2f, -1, 6, -1)
        .inOrder();
  }

  @Test
  void uniformsHaveTheirOwnLayoutOnlyWhereItDiffers() {
    assertThat(CodecsTest_JCodec.UNIFORM).isSameInstanceAs(CodecsTest_JCodec.STORAGE);
    assertThat(Codecs.of(Small.class, Packing.UNIFORM)).isNotEqualTo(Codecs.of(Small.class));
    ByteBuffer storage = CodecsTest_SmallCodec.STORAGE.encode(SMALL);
    ByteBuffer uniform = CodecsTest_SmallCodec.UNIFORM.encode(SMALL);
    assertThat(
            List.of(storage.getFloat(8), storage.getFloat(24), storage.getInt(28), storage.limit()))
        .containsExactly(3f, 7f, 1, 32)
        .inOrder();
    assertThat(
            List.of(
                uniform.getFloat(16), uniform.getFloat(64), uniform.getInt(80), uniform.limit()))
        .containsExactly(3f, 7f, 1, 96)
        .inOrder();
    assertThat(CodecsTest_SmallCodec.InUniform.KIND_OFFSET).isEqualTo(80);
  }

  @Test
  void vertexFormatsConvert() {
    Codec<Vertex> codec = Codecs.of(Vertex.class, Packing.VERTEX);
    ByteBuffer bytes =
        codec.encode(new Vertex(vec3(1f), vec4(0f, 1f, 0.2f, 9f), new IVec2(200, 3)));
    assertThat(codec.stride()).isEqualTo(20);
    assertThat(bytes.getInt(12)).isEqualTo(0xff33ff00);
    assertThat(codec.read(bytes, 0))
        .isEqualTo(new Vertex(vec3(1f), vec4(0f, 1f, 0.2f, 1f), new IVec2(200, 3)));
    assertThat(
            thrown(
                IllegalArgumentException.class,
                () -> codec.encode(new Vertex(vec3(1f), vec4(0f), new IVec2(256, 0)))))
        .startsWith("Vertex.bones: 256 does not fit");
  }

  @Test
  void readsInPlace() {
    Particle source = new Particle();
    source.position = vec3(1f, 2f, 3f);
    source.mass = 0.5f;
    source.alive = true;
    source.history[1] = Long.MIN_VALUE + 7;
    source.hits.set(1, 9);
    ArrayCodec<Particle[]> codec = Codecs.array(Particle[].class, Packing.STORAGE);
    ByteBuffer bytes = codec.encode(new Particle[] {new Particle(), source, source});
    Particle kept = new Particle();
    Particle[] into = {null, kept, null};
    codec.read(bytes, codec.elementStride(), into, 1, 2);
    assertThat(into[0]).isNull();
    assertThat(into[1]).isSameInstanceAs(kept);
    assertThat(LayoutCase.describe(kept)).isEqualTo(LayoutCase.describe(source));
    assertThat(LayoutCase.describe(into[2])).isEqualTo(LayoutCase.describe(source));
  }

  @Test
  void privateFieldsAndGenericsGoThroughReflection() {
    Hidden hidden = new Hidden(4);
    hidden.heat = 2.5f;
    Codec<Hidden> codec = Codecs.of(Hidden.class);
    Hidden same = new Hidden(4);
    Hidden other = new Hidden(5);
    assertThat(codec.read(codec.encode(hidden), 0, same)).isSameInstanceAs(same);
    assertThat(same.heat).isEqualTo(2.5f);
    assertThat(codec.read(codec.encode(hidden), 0, other).id).isEqualTo(4);
    assertThat(other.id).isEqualTo(5);
    Pair<Vec2, Float> pair = new Pair<>(vec2(1f, 2f), 3f);
    Codec<Pair<Vec2, Float>> pairs = CodecsTest_Pair_Vec2_floatCodec.STORAGE;
    assertThat(pairs.encode(pair).getFloat(8)).isEqualTo(3f);
    assertThat(pairs.read(pairs.encode(pair), 0)).isEqualTo(pair);
  }

  @Test
  void aTrailingArrayTakesTheRestOfTheBuffer() {
    Codec<Tail> codec = Codecs.of(Tail.class);
    Tail tail = new Tail(3, new short[] {-1, 2, 3});
    assertThat(codec.sizeOf(tail)).isEqualTo(10);
    assertThat(codec.read(codec.encode(tail), 0).rest()).isEqualTo(tail.rest());
  }

  @Test
  void longPrimitiveArraysGiveTheSameBytesAsShortOnes() {
    float[] values = new float[5000];
    IntStream.range(0, values.length).forEach(i -> values[i] = i);
    ArrayCodec<float[]> codec = Codecs.array(float[].class, Packing.STORAGE);
    ByteBuffer bulk = ByteBuffer.allocate(20_004);
    ByteBuffer parts = ByteBuffer.allocate(20_004);
    codec.write(bulk, 4, values);
    for (int i = 0; i < values.length; i += 100) {
      codec.write(parts, 4 + 4 * i, values, i, 100);
    }
    assertThat(bulk).isEqualTo(parts);
    assertThat(codec.read(bulk, 4)).isEqualTo(values);
  }

  @Test
  void writingAllocatesNothing() {
    Small[] values = new Small[20_000];
    Arrays.fill(values, SMALL);
    ArrayCodec<Small[]> codec = CodecsTest_SmallCodec.UNIFORM.array();
    ByteBuffer buffer = codec.encode(values);
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long before = threads.getCurrentThreadAllocatedBytes();
    codec.write(buffer, 0, values);
    assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(values.length);
  }

  @Test
  void badValuesAndBytesAreNamed() {
    Codec<Small> codec = Codecs.of(Small.class);
    assertThat(
            thrown(
                NullPointerException.class,
                () -> codec.encode(new Small(null, new float[3], Kind.ROCK))))
        .startsWith("Small.turn is null");
    assertThat(
            thrown(
                NullPointerException.class, () -> codec.array().encode(new Small[] {SMALL, null})))
        .startsWith("element 1 of the Small[] is null");
    assertThat(
            thrown(
                IllegalArgumentException.class,
                () -> codec.encode(new Small(SMALL.turn(), new float[2], Kind.ROCK))))
        .isEqualTo("Small.weights: the float[] has 2 elements, but its layout has exactly 3");
    assertThat(
            thrown(
                IllegalArgumentException.class,
                () -> codec.read(codec.encode(SMALL).putInt(28, 2), 0)))
        .isEqualTo(
            "Small.kind: the bytes at offset 28 hold 2, which is no ordinal of Kind; it has 2"
                + " constants");
    assertThat(
            thrown(
                IndexOutOfBoundsException.class,
                () -> codec.write(ByteBuffer.allocate(40), 12, SMALL)))
        .contains("32 bytes at offset 12");
    assertThat(
            thrown(
                IllegalArgumentException.class,
                () -> Codecs.of(Particle.class).encode(new Particle() {})))
        .contains("extends Particle");
  }

  @Test
  void aClassWithNoCodecSaysWhatToDo() {

    assertThat(thrown(IllegalArgumentException.class, () -> Codecs.of(float[][].class)))
        .contains("flat array");
    assertThat(thrown(IllegalArgumentException.class, () -> Codecs.of(Pair.class)))
        .contains("pass its generated codec");
    assertThat(thrown(IllegalArgumentException.class, () -> Codecs.of(CodecsTest.class)))
        .contains("@Shader");
    assertThat(thrown(IllegalArgumentException.class, () -> Codecs.of(Tail.class, Packing.UNIFORM)))
        .contains("no uniform layout");
    assertThat(thrown(IllegalArgumentException.class, () -> Codecs.of(Tail[].class)))
        .contains("@Length");
  }
}
