package dev.shadegrown.tests.runtime;

import static com.google.common.truth.Truth.assertThat;
import static dev.shadegrown.Builtins.vec4;

import dev.shadegrown.Sampler;
import dev.shadegrown.Vec2;
import dev.shadegrown.Vec4;
import dev.shadegrown.runtime.Draw;
import dev.shadegrown.runtime.DrawState;
import dev.shadegrown.runtime.GpuBuffer;
import dev.shadegrown.runtime.GpuFormat;
import dev.shadegrown.runtime.GpuTexture2D;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A draw takes its binder's components as they are when it is drawn, and never by surprise. */
final class KeptDrawTest extends OnGpu {
  private static final Vec4 RED = vec4(1f, 0f, 0f, 1f);
  private static final Vec4 BLUE = vec4(0f, 0f, 1f, 1f);

  private final GpuTexture2D<?> target = gpu.texture(GpuFormat.RGBA8_UNORM, 1, 1);
  private final GpuBuffer<Vec2[]> mesh = Flat.cover(gpu);
  private final FlatGpu flat = FlatGpu.bind(gpu, Vec4.ONE, 0);

  private String drawn(Draw draw) {
    gpu.render(target.clear(), pass -> pass.draw(draw));
    return pixel(target, 0, 0);
  }

  @Test
  void aDrawThatWasAskedForWithOtherValuesIsRefused() {
    for (GpuBuffer<Vec2[]> second : List.of(mesh, Flat.cover(gpu))) {
      Draw red = flat.color(RED).vertex(mesh).instances(1);
      Draw blue = flat.color(BLUE).pipeline(DrawState.OPAQUE).vertex(second).instances(1);
      assertThat(drawn(blue)).isEqualTo("ff0000ff");
      refused(IllegalStateException.class, () -> drawn(red), "color", "later Draw");
      refused(IllegalStateException.class, () -> gpu.bundle(list -> list.draw(red)), "color");
      flat.color(RED);
      assertThat(drawn(red)).isEqualTo("ffff0000");
      assertThat(drawn(flat.color(BLUE).vertex(mesh))).isEqualTo("ff0000ff");
    }
  }

  @Test
  void soIsOneWhoseNumberOrResourceWasAnother() {
    Draw near = flat.depth(0.25f).vertex(mesh);
    var _ = flat.depth(0.5f).vertex(mesh);
    refused(IllegalStateException.class, () -> drawn(near), "depth");
    var textured =
        TexturedGpu.bind(gpu, gpu.texture(GpuFormat.RGBA8_UNORM, 1, 1), Sampler.LINEAR, 1);
    Draw linear = textured.vertex().count(3);
    Draw nearest = textured.sampler(Sampler.NEAREST).vertex().count(3);
    refused(IllegalStateException.class, () -> drawn(linear), "sampler");
    assertThat(drawn(nearest)).isEqualTo("00000000");
  }

  @Test
  void aKeptDrawSeesLaterSetters() {
    Draw kept = flat.color(RED).vertex(mesh);
    Draw twin = flat.color(RED).vertex(Flat.cover(gpu));
    assertThat(drawn(kept)).isEqualTo("ffff0000");
    flat.color(BLUE);
    assertThat(drawn(kept)).isEqualTo("ff0000ff");
    assertThat(drawn(twin)).isEqualTo("ff0000ff");
  }

  @Test
  void alsoThoseOfAFrameThatAsksForOtherDraws() {
    Draw kept = flat.vertex(mesh);
    gpu.render(
        target.clear(),
        pass -> {
          pass.draw(flat.color(RED).vertex(Flat.cover(gpu)));
          pass.draw(kept);
        });
    assertThat(pixel(target, 0, 0)).isEqualTo("ffff0000");
  }
}
