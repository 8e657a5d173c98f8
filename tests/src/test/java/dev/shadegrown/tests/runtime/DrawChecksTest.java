package dev.shadegrown.tests.runtime;

import static com.google.common.truth.Truth.assertThat;
import static dev.shadegrown.Builtins.discard;
import static dev.shadegrown.Builtins.vec2;
import static dev.shadegrown.Builtins.vec4;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.shadegrown.BindGroup;
import dev.shadegrown.ComputeEntry;
import dev.shadegrown.Constant;
import dev.shadegrown.FragCoord;
import dev.shadegrown.FragmentEntry;
import dev.shadegrown.Index;
import dev.shadegrown.InstanceIndex;
import dev.shadegrown.Sampler;
import dev.shadegrown.Shader;
import dev.shadegrown.Texture2D;
import dev.shadegrown.Vec2;
import dev.shadegrown.Vec4;
import dev.shadegrown.VertexEntry;
import dev.shadegrown.VertexIndex;
import dev.shadegrown.runtime.Draw;
import dev.shadegrown.runtime.Feature;
import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.runtime.GpuFormat;
import dev.shadegrown.runtime.GpuOptions;
import dev.shadegrown.runtime.GpuTexture2D;
import dev.shadegrown.runtime.Profile;
import dev.shadegrown.testkit.Command;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What vertex and fragment entries throw and print, and the labels that tell them apart. */
final class DrawChecksTest extends OnGpu {
  private static final Vec2[] CORNERS = {vec2(-1f, -1f), vec2(3f, -1f), vec2(-1f, 3f)};

  @BindGroup
  record Palette(float[] greys) {}

  /** Each entry fails at the pixel (5, 2) if {@code bad} is 1. */
  @Shader
  record Pixels(Palette palette, int bad, Vec2[] corners, float[][] rows) {
    @VertexEntry
    Vec4 vertex(@VertexIndex int index, @InstanceIndex int instance) {
      return vec4(corners[index + instance], 0f, 1f);
    }

    int off(Vec4 at) {
      return (int) at.x() == 5 && (int) at.y() == 2 ? bad : 0;
    }

    Vec4 grey(int index) {
      return vec4(palette.greys()[index]);
    }

    @FragmentEntry
    Vec4 index(@FragCoord Vec4 at) {
      return grey(7 * off(at));
    }

    @FragmentEntry
    Vec4 divide(@FragCoord Vec4 at) {
      int one = 1 / (1 - off(at));
      return vec4((float) one);
    }

    @FragmentEntry
    Vec4 asserts(@FragCoord Vec4 at) {
      assert off(at) == 0 : "x is " + at.x();
      return Vec4.ONE;
    }

    @FragmentEntry
    Vec4 discards(@FragCoord Vec4 at) {
      keepIf(rows[1][2 * off(at)] > 100);
      return Vec4.ONE;
    }

    static void keepIf(boolean kept) {
      if (!kept) {
        discard();
      }
    }

    /** After the failure its loop would never end. */
    @FragmentEntry
    Vec4 spins(@FragCoord Vec4 at) {
      int i = off(at);
      while (palette.greys()[i] != 1 || off(at) > 0) {
        i++;
      }
      return Vec4.ONE;
    }

    @FragmentEntry
    Vec4 prints(@FragCoord Vec4 at) {
      System.out.println("at " + at.xy() + " " + off(at));
      return Vec4.ONE;
    }
  }

  private final GpuTexture2D<?> picture = gpu.texture(GpuFormat.RGBA8_UNORM, 8, 4);

  private static DrawChecksTest_PixelsGpu pixels(Gpu on, int bad) {
    var palette = DrawChecksTest_PaletteGpu.bind(on, on.buffer(new float[] {1, 1}));
    return DrawChecksTest_PixelsGpu.bind(
        on, palette, bad, on.buffer(CORNERS), on.buffer(new float[][] {{1, 2, 3}, {4}}));
  }

  private String draw(Draw draw) {
    gpu.render(picture.clear(), pass -> pass.draw(draw.count(3)));
    return pixel(picture, 5, 2);
  }

  private static String printed(Runnable work) {
    PrintStream out = System.out;
    var text = new ByteArrayOutputStream();
    System.setOut(new PrintStream(text, true, UTF_8));
    try {
      work.run();
      gpu.finish();
    } finally {
      System.setOut(out);
    }
    return text.toString(UTF_8);
  }

  @Test
  void aFragmentThrowsWhatTheJvmDoesWithItsLineAndPixel() {
    var jvm = new Pixels(new Palette(new float[] {1, 1}), 1, CORNERS, new float[][] {{1}, {4}});
    Vec4 at = vec4(5.5f, 2.5f, 0f, 1f);
    var shader = pixels(gpu, 0);
    List<Runnable> onJvm =
        List.of(
            () -> jvm.index(at),
            () -> jvm.divide(at),
            () -> jvm.asserts(at),
            () -> jvm.discards(at),
            () -> jvm.spins(at));
    var entries =
        List.of(
            shader.index(), shader.divide(), shader.asserts(), shader.discards(), shader.spins());
    for (int i = 0; i < entries.size(); i++) {
      var entry = entries.get(i);
      Throwable expected = assertThrows(Throwable.class, onJvm.get(i)::run);
      int line = expected.getStackTrace()[0].getLineNumber();
      Throwable thrown = assertThrows(expected.getClass(), () -> draw(entry.bad(1).vertex()));
      assertThat(thrown)
          .hasMessageThat()
          .isEqualTo(
              expected.getMessage() + " (at DrawChecksTest.java:" + line + ", pixel (5, 2))");
      refused(IllegalStateException.class, picture::read, "no result");
      assertThat(draw(entry.bad(0).vertex())).isEqualTo(i == 3 ? "00000000" : "ffffffff");
    }
  }

  @Test
  void aVertexThrowsWithItsNumber() {
    Draw draw = pixels(gpu, 0).index().vertex().instances(2);
    refused(
        ArrayIndexOutOfBoundsException.class,
        () -> draw(draw),
        "Index 3 out of bounds for length 3",
        "vertex 2 of instance 1");
  }

  @Test
  void aFailureSpoilsNoEarlierPictureAndNamesItsOwnShader() {
    var shader = pixels(gpu, 0).divide();
    var earlier = gpu.texture(GpuFormat.RGBA8_UNORM, 8, 4);
    var shades = gpu.buffer(new float[] {1});
    var other = DrawChecksTest_MixedGpu.bind(gpu, 1, 0, shades, earlier, Sampler.LINEAR);
    gpu.render(earlier.clear(), pass -> pass.draw(shader.vertex().count(3)));
    gpu.render(
        picture.clear(),
        pass -> {
          pass.draw(other.shade());
          pass.draw(shader.bad(1).vertex().count(3));
          pass.draw(other.shade());
        });
    refused(ArithmeticException.class, gpu::finish, "pixel (5, 2)");
    assertThat(pixel(earlier, 5, 2)).isEqualTo("ffffffff");
  }

  @Test
  void aBundleThrowsEachTimeThatItIsDrawn() {
    var shader = pixels(gpu, 1).index();
    try (var bundle = gpu.bundle(list -> list.draw(shader.vertex().count(3)))) {
      shader.bad(0);
      for (int frame = 0; frame < 2; frame++) {
        gpu.render(picture.clear(), pass -> pass.draw(bundle));
        refused(ArrayIndexOutOfBoundsException.class, gpu::finish, "pixel (5, 2)");
      }
    }
  }

  @Test
  void everyPixelPrintsUntilOneIsChosen() {
    Draw draw = pixels(gpu, 1).prints().vertex().count(3);
    assertThat(printed(() -> draw(draw)).lines().distinct().count()).isEqualTo(32);
    String chosen =
        printed(
            () ->
                gpu.render(
                    picture.clear(),
                    pass -> {
                      pass.printAt(5, 2);
                      pass.draw(draw);
                      pass.printAt(0, 3);
                      pass.draw(draw);
                      invalid(() -> pass.printAt(8, 0), "(8, 0)", "8 x 4");
                    }));
    assertThat(chosen.lines())
        .containsExactly("at " + vec2(5.5f, 2.5f) + " 1", "at " + vec2(0.5f, 3.5f) + " 0");
  }

  /** Has a compute entry and a constant, and no vertex entry. */
  @Shader
  record Mixed(
      @Constant int taps, int first, float[] shades, Texture2D<Vec4> image, Sampler linear) {
    @ComputeEntry
    void fill(@Index int i) {
      shades[i + first] = 1;
    }

    @FragmentEntry
    Vec4 shade(Vec2 uv) {
      Vec4 sum = Vec4.ZERO;
      for (int i = 0; i < taps; i++) {
        sum = sum.add(image.sample(linear, uv).mul(shades[first + i]));
      }
      return sum;
    }

    /** Fails just to the right of a target that is 7 pixels wide. */
    @FragmentEntry
    Vec4 edge(@FragCoord Vec4 at, Vec2 uv) {
      return image.sample(linear, uv).mul(shades[(int) at.x() / 7]);
    }
  }

  @Test
  void entriesOfAllStagesReportTheirOwnLines() {
    var white = gpu.texture(GpuFormat.RGBA8_UNORM, 1, 1);
    white.write(new float[] {1, 1, 1, 1});
    var mixed =
        DrawChecksTest_MixedGpu.bind(gpu, 1, 0, gpu.buffer(new float[1]), white, Sampler.LINEAR);
    assertThat(draw(mixed.fill(1).shade())).isEqualTo("ffffffff");
    Throwable drawn =
        assertThrows(ArrayIndexOutOfBoundsException.class, () -> draw(mixed.taps(2).shade()));
    assertThat(drawn.getStackTrace()[0].getMethodName()).isEqualTo("shade");

    // The fragments that run only for their neighbours' derivatives report nothing.
    var narrow = gpu.texture(GpuFormat.RGBA8_UNORM, 7, 3);
    gpu.render(narrow.clear(), pass -> pass.draw(mixed.edge()));
    assertThat(pixel(narrow, 6, 2)).isEqualTo("ffffffff");

    mixed.first(1).fill(1);
    refused(ArrayIndexOutOfBoundsException.class, gpu::finish, "invocation 0");
  }

  /** Draws what would fail and print, and prints a pixel. */
  static final class Faulty {
    private Faulty() {}

    public static void main(String[] args) {
      try (Gpu own = Gpu.open()) {
        System.out.print(on(own));
      }
    }

    static String on(Gpu own) {
      var target = own.texture(GpuFormat.RGBA8_UNORM, 8, 4);
      var shader = pixels(own, 1);
      own.render(
          target.clear(),
          pass -> {
            pass.draw(shader.prints().vertex().count(3));
            pass.draw(shader.asserts().vertex().count(3));
          });
      return pixel(target, 0, 0);
    }
  }

  @Test
  void withoutAssertionsNothingIsThrownOrPrinted() {
    assertThat(Command.java("-da", Faulty.class.getName()).run().succeeded().out())
        .isEqualTo("ffffffff");
    try (Gpu unchecked = Gpu.open(GpuOptions.DEFAULT.unchecked())) {
      assertThat(printed(() -> Faulty.on(unchecked))).isEmpty();
    }
  }

  @Test
  void aPassThatIsInterruptedIsOneSection() {
    Draw draw = pixels(gpu, 0).index().vertex().count(3);
    Profile profile =
        gpu.profile(
            () -> {
              gpu.render(
                  "split",
                  picture.clear(),
                  pass -> {
                    pass.draw(draw);
                    assertWorks(gpu);
                    pass.draw(draw);
                  });
              gpu.render("split", picture.clear(), pass -> pass.draw(draw));
            });
    assertThat(profile.sections().stream().map(Profile.Section::name))
        .containsExactly("split", "Saxpy.run", "split")
        .inOrder();
  }

  @Test
  void labelsAreInMessagesAndProfiles() {
    var shadows = gpu.labelled("shadow map", () -> gpu.depthTexture(4, 4));
    var greys = gpu.labelled("greys", () -> gpu.buffer(new float[1]));
    assertThat(gpu.depthTexture(4, 4).toString()).doesNotContain("shadow map");
    invalid(() -> gpu.render(picture.clear(), shadows.clear(), pass -> {}), "(shadow map)");
    greys.close();
    refused(IllegalStateException.class, greys::read, "(greys) is closed");
    invalid(() -> gpu.debugGroup("a\0b", () -> {}), "NUL");

    Draw draw = pixels(gpu, 0).index().vertex().count(3);
    Runnable frame =
        () -> {
          gpu.render("sun", shadows.clear(), pass -> {});
          gpu.render(picture.clear(), pass -> pass.debugGroup("trees", () -> pass.draw(draw)));
        };
    var pending = Stream.generate(() -> gpu.profileAsync(frame)).limit(3).toList();
    for (var profile : pending) {
      assertThat(profile.join().sections().stream().map(Profile.Section::name))
          .containsExactly("sun", "render")
          .inOrder();
      assertThat(profile.join().total()).isGreaterThan(Duration.ZERO);
    }
    assertThat(gpu.profileAsync(() -> {}).join().sections()).isEmpty();
  }

  @Test
  void aLesserDeviceChecksWhatItCan() {
    try (Gpu lesser = Gpu.open(GpuOptions.DEFAULT.without(Feature.VERTEX_WRITABLE_STORAGE))) {
      printed(() -> refused(AssertionError.class, () -> Faulty.on(lesser), "pixel (5, 2)"));
    }
    for (var limit : List.of("maxBindGroups", "maxStorageBuffersPerShaderStage")) {
      int most = limit.equals("maxBindGroups") ? 2 : 3;
      try (Gpu lesser = Gpu.open(GpuOptions.DEFAULT.limit(limit, most))) {
        assertThat(Faulty.on(lesser)).isEqualTo("ffffffff");
      }
    }
  }
}
