package dev.shadegrown.tests.runtime;

import static com.google.common.truth.Truth.assertThat;
import static dev.shadegrown.Builtins.vec2;
import static dev.shadegrown.Builtins.vec3;
import static dev.shadegrown.Builtins.vec4;
import static dev.shadegrown.VertexFormat.FLOAT32;
import static dev.shadegrown.VertexFormat.FLOAT32X2;
import static dev.shadegrown.VertexFormat.FLOAT32X3;
import static dev.shadegrown.VertexFormat.SNORM16X4;
import static dev.shadegrown.VertexFormat.UINT8X4;
import static dev.shadegrown.VertexFormat.UNORM8X4;

import dev.shadegrown.ClipPosition;
import dev.shadegrown.Format;
import dev.shadegrown.FragmentEntry;
import dev.shadegrown.Mat2;
import dev.shadegrown.Packed;
import dev.shadegrown.PerInstance;
import dev.shadegrown.Rgba8Unorm;
import dev.shadegrown.Shader;
import dev.shadegrown.Vec3;
import dev.shadegrown.Vec4;
import dev.shadegrown.VertexEntry;
import dev.shadegrown.runtime.Draw;
import dev.shadegrown.runtime.DrawState;
import dev.shadegrown.runtime.GpuBuffer;
import dev.shadegrown.runtime.GpuFormat;
import dev.shadegrown.runtime.GpuTexture2D;
import dev.shadegrown.runtime.Topology;
import dev.shadegrown.runtime.Vertices;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.junit.jupiter.api.Test;

/** Draws points into a row of four pixels, and reads their reds. */
final class MeshBytesTest extends OnGpu {
  private static final int STRIDE = 28;

  @Packed
  record Dot(Vec3 position, Vec3 normal, @Format(UNORM8X4) Vec4 color) {}

  @Shader
  record Dots() {
    record Point(@ClipPosition Vec4 clip, Vec4 color) {}

    @VertexEntry
    Point vertex(Dot dot) {
      return new Point(vec4(dot.position(), 1f), dot.color().mul(dot.normal().z()));
    }

    @VertexEntry
    Point turned(Vec3 position, @PerInstance Mat2 turn) {
      return new Point(vec4(turn.mul(position.xy()), 0f, 1f), Vec4.ONE);
    }

    @FragmentEntry
    Vec4 fragment(Point in) {
      return in.color();
    }
  }

  private final MeshBytesTest_DotsGpu dots =
      MeshBytesTest_DotsGpu.bind(gpu).pipeline(DrawState.OPAQUE.topology(Topology.POINT_LIST));
  private final GpuTexture2D<Rgba8Unorm> target = gpu.texture(GpuFormat.RGBA8_UNORM, 4, 1);
  private final GpuBuffer<byte[]> raw = gpu.buffer(byte[].class, packed());
  private final Vertices interleaved =
      Vertices.of(4)
          .with("color", raw, UNORM8X4, 24, STRIDE)
          .with("position", raw, FLOAT32X3, 0, STRIDE)
          .with("normal", raw, FLOAT32X3, 12, STRIDE);

  private static ByteBuffer little(int size) {
    return ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN);
  }

  /** A dot for each pixel, with the reds 10, 20, 30 and 40. */
  private static ByteBuffer packed() {
    ByteBuffer bytes = little(4 * STRIDE);
    for (int i = 0; i < 4; i++) {
      bytes.putFloat(i / 2f - 0.75f).putFloat(0).putFloat(0);
      bytes.putFloat(0).putFloat(0).putFloat(1).putInt(10 * (i + 1));
    }
    return bytes.flip();
  }

  private String reds(Draw... draws) {
    gpu.render(
        target.clear(),
        pass -> {
          for (Draw draw : draws) {
            pass.draw(draw);
          }
        });
    return reds();
  }

  private String reds() {
    byte[] texels = target.read();
    return (texels[0] & 255)
        + " "
        + (texels[4] & 255)
        + " "
        + (texels[8] & 255)
        + " "
        + (texels[12] & 255);
  }

  @Test
  void packedBytesGoInAsTheyAre() {
    GpuBuffer<Dot[]> mesh = gpu.buffer(Dot[].class, packed());
    assertThat(mesh.<Dot>get(2).position()).isEqualTo(vec3(0.25f, 0f, 0f));
    assertThat(reds(dots.vertex(mesh))).isEqualTo("10 20 30 40");

    GpuBuffer<Dot[]> later = gpu.buffer(Dot[].class, 4);
    later.writeBytes(0, packed());
    assertThat(reds(dots.vertex(later))).isEqualTo("10 20 30 40");
    invalid(() -> gpu.buffer(Dot[].class, little(48)), "48 bytes are no whole", "28 bytes apart");
  }

  @Test
  void slicesStartAtAnyElement() {
    GpuBuffer<Dot[]> mesh = gpu.buffer(Dot[].class, packed());
    assertThat(reds(dots.vertex(mesh.slice(1, 2)))).isEqualTo("0 20 30 0");
    var shorts = gpu.buffer(new short[] {0, 1, 2, 0, 0, 0, 0, 3});
    assertThat(reds(dots.vertex(mesh).indices(shorts.slice(1, 1)))).isEqualTo("0 20 0 0");
    assertThat(reds(dots.vertex(mesh).indices(shorts.slice(7, 1)))).isEqualTo("0 0 0 40");
    var ints = gpu.buffer(new int[] {1, 0, 2});
    assertThat(reds(dots.vertex(mesh.slice(1, 3)).indices(ints.slice(1, 2))))
        .isEqualTo("0 20 0 40");
    var bundle = gpu.bundle(list -> list.draw(dots.vertex(mesh).indices(shorts.slice(7, 1))));
    gpu.render(target.clear(), pass -> pass.draw(bundle));
    assertThat(reds()).isEqualTo("0 0 0 40");
  }

  @Test
  void aLayoutMayBeKnownOnlyAtRunTime() {
    assertThat(reds(dots.vertexFrom(interleaved))).isEqualTo("10 20 30 40");
    assertThat(dots.vertexFrom(interleaved)).isSameInstanceAs(dots.vertexFrom(interleaved));

    var half = gpu.buffer(new short[] {0, 0, 0, 0, 16384, 0});
    Vertices shared = interleaved.with("dot.normal", half, SNORM16X4, 4, 0);
    assertThat(reds(dots.vertexFrom(shared))).isEqualTo("5 10 15 20");

    Vertices everyOther =
        Vertices.of(2)
            .with("position", raw, FLOAT32X3, STRIDE, 2 * STRIDE)
            .with("normal", raw, FLOAT32X3, 12, STRIDE)
            .with("color", raw, UNORM8X4, 24, STRIDE);
    assertThat(reds(dots.vertexFrom(interleaved).count(1), dots.vertexFrom(everyOther)))
        .isEqualTo("10 10 0 20");
  }

  @Test
  void aMatrixIsOneAttributeAndInstancesAreCounted() {
    var turns = gpu.buffer(new float[] {1, 0, 0, 1, 9, -1, 0, 0, -1});
    Vertices one =
        Vertices.of(1).with("position", gpu.buffer(vec3(0.75f, 0f, 0f)), FLOAT32X3, 0, 12);
    assertThat(reds(dots.turnedFrom(one.with("turn", turns, FLOAT32X2, 0, 20))))
        .isEqualTo("255 0 0 255");
  }

  @Test
  void aLayoutIsCheckedAgainstTheEntry() {
    invalid(
        () -> dots.vertexFrom(Vertices.of(4).with("position", raw, FLOAT32X3, 0, STRIDE)),
        "Dots.vertex takes the attribute normal",
        "[position]");
    invalid(
        () -> dots.vertexFrom(interleaved.with("color", raw, UINT8X4, 24, STRIDE)),
        "color as 4 x f32",
        "uint8x4");
    invalid(
        () -> dots.vertexFrom(interleaved.with("normal", raw, FLOAT32, 12, STRIDE)),
        "normal as 3 x f32");
    invalid(
        () -> dots.vertexFrom(interleaved.with("normal", raw, FLOAT32X3, 2, STRIDE)),
        "starts at byte 2");
    invalid(
        () -> dots.vertexFrom(interleaved.with("normal", raw, FLOAT32X3, 0, 1 << 20)), "stride");
    invalid(() -> interleaved.with("normal", raw, FLOAT32X3, 0, 14), "multiple of 4");
    invalid(() -> interleaved.with("normal", raw, FLOAT32X3, 0, 8), "room for a float32x3");
    refused(
        IndexOutOfBoundsException.class,
        () -> dots.vertexFrom(interleaved.with("normal", raw, FLOAT32X3, 20, STRIDE)),
        "room for 3 values");
    refused(
        IndexOutOfBoundsException.class,
        () -> reds(dots.vertexFrom(interleaved).count(5)),
        "5 vertices");
    var gone = gpu.buffer(vec2(1f));
    gone.close();
    refused(
        IllegalStateException.class,
        () -> dots.vertexFrom(interleaved.with("color", gone, UNORM8X4, 0, 0)),
        "color");
  }
}
