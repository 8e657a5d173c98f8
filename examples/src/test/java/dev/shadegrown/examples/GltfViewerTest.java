package dev.shadegrown.examples;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static dev.shadegrown.Builtins.normalize;
import static dev.shadegrown.Builtins.vec3;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.shadegrown.Sampler;
import dev.shadegrown.TextureCube;
import dev.shadegrown.Vec3;
import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.runtime.GpuFormat;
import dev.shadegrown.runtime.Window;
import dev.shadegrown.std.Colors;
import dev.shadegrown.testkit.Command;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** For a long run, set {@code -Dshadegrown.frames=100000}. */
final class GltfViewerTest extends OnGpu {
  private static final float SKY = 0.25f;

  @TempDir Path folder;

  private static GltfViewer viewer(Gpu device, GltfScene scene, int shadowSize) {
    var panorama = device.texture(GpuFormat.RGBA16_FLOAT, 1, 1);
    panorama.write(new float[] {SKY, SKY, SKY, 1});
    return new GltfViewer(device, scene, Environment.of(device, panorama, 32), shadowSize);
  }

  private static int colorAt(BufferedImage picture, Camera camera, Vec3 point) {
    Vec3 screen = camera.viewProjection().transformPoint(point);
    return picture.getRGB(
        (int) ((screen.x() + 1) / 2 * WIDTH), (int) ((1 - screen.y()) / 2 * HEIGHT));
  }

  /** What the JVM makes of the sample's surface at the origin, in the sun. */
  private static int expected(Camera camera) {
    float[] texel = {SKY, SKY, SKY, 1};
    float[] faces = new float[24];
    for (int i = 0; i < faces.length; i++) {
      faces[i] = texel[i % 4];
    }
    var lights = new Pbr.Lights(TextureCube.of(1, faces), Sampler.LINEAR, null, null);
    int stored = GltfSample.NORMAL;
    Vec3 normal = normalize(vec3(stored >> 16, stored >> 8 & 255, stored & 255).fma(2 / 255f, -1));
    Vec3 color = Colors.srgbToLinear(vec3(0xC0, 0x80, 0x40).div(255));
    var surface = Pbr.Surface.of(color, 0.25f, 0.5f, normal, normalize(camera.eye()));
    Vec3 sun = surface.fromLight(GltfViewer.TO_SUN).mul(GltfViewer.SUNLIGHT);
    return Pixels.argb(Shading.display(sun.add(surface.fromSky(lights))).xyz());
  }

  @Test
  void aNormalMapTiltsAlikeWithAndWithoutTangents() throws IOException {
    for (boolean tangents : new boolean[] {true, false}) {
      GltfViewer viewer =
          viewer(gpu, new GltfScene(gpu, GltfSample.write(folder, tangents, false)), 256);
      Camera camera = viewer.camera(ASPECT);
      BufferedImage picture = play(1, (_, window) -> window.loop(viewer::draw));
      assertWithMessage("with tangents: %s", tangents)
          .that(Pixels.distance(colorAt(picture, camera, Vec3.ZERO), expected(camera)))
          .isAtMost(2);
    }
  }

  @Test
  void theSquareShadesTheGround() throws IOException {
    var scene = new GltfScene(gpu, GltfSample.write(folder, true, false));
    GltfViewer viewer = viewer(gpu, scene, 256);
    viewer.angle = 2.4f;
    viewer.height = 0.7f;
    BufferedImage picture = play(1, (_, window) -> window.loop(viewer::draw));
    float ground = scene.fit.transformPoint(vec3(0, -1, 0)).y();
    Vec3 shadow = GltfViewer.TO_SUN.mul(ground / GltfViewer.TO_SUN.y());
    int shaded = colorAt(picture, viewer.camera(ASPECT), shadow) >> 8 & 255;
    int lit = colorAt(picture, viewer.camera(ASPECT), shadow.withZ(0.4f)) >> 8 & 255;
    assertThat(lit - shaded).isGreaterThan(40);
  }

  @Test
  void theSkinFollowsItsAnimation() throws IOException {
    var scene = new GltfScene(gpu, GltfSample.write(folder, true, true));
    for (int frames : new int[] {1, 16, 31}) {
      checkTopEdge(scene, frames, 4 * seconds(frames));
    }
  }

  @Test
  void morphTargetsFollowTheMeshsWeightsOrAnAnimation() throws IOException {
    checkTopEdge(new GltfScene(gpu, GltfSample.writeMorphed(folder, false)), 1, 0.5f);
    var scene = new GltfScene(gpu, GltfSample.writeMorphed(folder, true));
    for (int frames : new int[] {1, 41}) {
      checkTopEdge(scene, frames, 2 * seconds(frames) - (1 - seconds(frames)));
    }
  }

  /** Checks that after some frames the square's top edge has moved so far to the right. */
  private void checkTopEdge(GltfScene scene, int frames, float moved) {
    GltfViewer viewer = viewer(gpu, scene, 16);
    BufferedImage picture = play(frames, (_, window) -> window.loop(viewer::draw));
    for (float x : new float[] {-1.3f, -0.8f, 0.8f, 1.3f}) {
      Vec3 point = scene.fit.transformPoint(vec3(x + 0.9f * moved, 0.8f, 0));
      int color = colorAt(picture, viewer.camera(ASPECT), point);
      boolean orange = (color >> 16 & 255) > (color & 255) + 30;
      assertWithMessage("frame %s at %s", frames, x).that(orange).isEqualTo(Math.abs(x) < 1);
    }
  }

  @Test
  void aBufferFileThatIsShortOrMissingIsNamed() throws IOException {
    Path model = GltfSample.write(folder, true, false);
    Path data = Files.write(folder.resolve("square data.bin"), new byte[10]);
    assertThat(assertThrows(IOException.class, () -> new GltfScene(gpu, model)))
        .hasMessageThat()
        .contains("data.bin has 10 of its 400 bytes");
    Files.delete(data);
    assertThat(assertThrows(IOException.class, () -> new GltfScene(gpu, model)))
        .hasMessageThat()
        .contains(data + ", which is missing");
  }

  @Test
  void memoryStaysFlat() throws IOException {
    // A heap of fixed size leaves native memory as the only other thing that can grow.
    String output =
        Command.java(
                "-Xms64m",
                "-Xmx64m",
                "-XX:+AlwaysPreTouch",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "--enable-native-access=ALL-UNNAMED",
                Frames.class.getName(),
                GltfSample.write(folder, true, true),
                Integer.getInteger("shadegrown.frames", 600))
            .limit(Duration.ofHours(1))
            .run()
            .succeeded()
            .out();
    System.out.print(output);
    long[] kib = output.lines().mapToLong(Long::parseLong).toArray();
    assertWithMessage("KiB more on the heap").that(kib[4] - kib[2]).isLessThan(256);
    assertWithMessage("KiB more in the process").that(kib[5] - kib[3]).isLessThan(8 << 10);
  }

  /** Draws tiny frames, and prints the KiB of the heap and of the process at three times. */
  static final class Frames {
    private Frames() {}

    public static void main(String[] args) throws IOException {
      int frames = Integer.parseInt(args[1]);
      try (Gpu device = Gpu.open();
          Window window = Window.headless(device, 4, 4, frames)) {
        GltfViewer viewer = viewer(device, new GltfScene(device, Path.of(args[0])), 4);
        for (int frame = 1; window.step(viewer::draw); frame++) {
          if (frame == frames / 10 || frame == frames / 2 || frame == frames) {
            device.finish();
            System.gc();
            System.out.println(
                (Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory()) >> 10);
            System.out.println(
                Command.of("ps", "-o", "rss=", "-p", ProcessHandle.current().pid())
                    .run()
                    .succeeded()
                    .out()
                    .strip());
          }
        }
      }
    }
  }
}
