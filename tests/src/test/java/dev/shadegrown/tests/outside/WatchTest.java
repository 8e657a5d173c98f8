package dev.shadegrown.tests.outside;

import static com.google.common.truth.Truth.assertThat;

import dev.shadegrown.testkit.Command;
import dev.shadegrown.testkit.Scratch;
import java.nio.file.Path;
import java.time.Duration;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Edits a program while {@code run --watch} runs it. */
class WatchTest {
  /** Prints what a draw, a bundle, a binder's dispatch and gpu.run give, whenever that changes. */
  private static final String PROGRAM =
      """
      import static dev.shadegrown.Builtins.*;
      import dev.shadegrown.*;
      import dev.shadegrown.runtime.*;

      public class Live {
        @BindGroup record Shared(int[] tens) {}

        @Shader
        record Paint(Shared shared, int base, @Constant int step, Texture2D<IVec4> image, int[] ticks) {
          @FragmentEntry int color() { return base + step * Palette.SHADES[ticks.length - 1]; }

          @ComputeEntry void tick(@Index int i) { ticks[i] += 1; }
        }

        @Shader
        record Once(int[] out) {
          @ComputeEntry void run(@Index int i) { out[i] = Palette.twice(4); }
        }

        public static void main(String[] args) throws Exception {
          try (Gpu gpu = Gpu.open()) {
            var image = gpu.texture(GpuFormat.RGBA32_SINT, 1, 1);
            image.write(new int[] {700, 0, 0, 0});
            var ticks = gpu.buffer(new int[1]);
            var shared = Live_SharedGpu.bind(gpu, gpu.buffer(new int[] {30}));
            var paint = Live_PaintGpu.bind(gpu, shared, 100, 2, image, ticks);
            var bundle = gpu.bundle(list -> list.draw(paint.color()));
            Draw kept = paint.base(200).color();
            var target = gpu.texture(GpuFormat.R32_SINT, 1, 1);
            String last = "";
            System.out.println("begun " + args[0] + " " + Palette.half(8) + Host.mark());
            for (int turn = 1; ; turn++) {
              gpu.render(target.clear(), pass -> pass.draw(bundle));
              int bundled = target.readInts()[0];
              gpu.render(target.clear(), pass -> pass.draw(kept));
              int before = ticks.read()[0];
              paint.tick(1);
              int[] out = new int[1];
              gpu.run(new Once(out), 1);
              int added = ticks.read()[0] - before;
              String now = bundled + " " + target.readInts()[0] + " " + added + " " + out[0];
              if (!now.equals(last)) {
                System.out.println("shows " + now + (before >= turn - 1 ? " kept" : " lost"));
              }
              if (out[0] == 0) {
                System.exit(3);
              }
              last = now;
              Thread.sleep(20);
            }
          }
        }
      }
      """;

  private static final String PALETTE =
      """
      class Palette {
        static final int[] SHADES = {1, 9};
        static int twice(int x) { return 2 * x; }
        static int half(int x) { return x / 2; }
      }
      """;

  /** No shader uses it at first, so an edit of one compiles without it. */
  private static final String HOST =
      """
      class Host {
        static String mark() { return "!"; }
        static int seven() { return 7; }
      }
      """;

  private final Path folder = Scratch.folder().resolve("my größe");
  private String program = PROGRAM;
  private String palette = PALETTE;

  private void editProgram(String from, String to) {
    assertThat(program).contains(from);
    program = program.replace(from, to);
    Scratch.write(folder.resolve("Live.java"), program);
  }

  private void editPalette(String from, String to) {
    assertThat(palette).contains(from);
    palette = palette.replace(from, to);
    Scratch.write(folder.resolve("Palette.java"), palette);
  }

  private static void await(Command.Running watch, String text) {
    watch.awaitOutput(Pattern.quote(text));
  }

  @Test
  void shadersAreSwappedAndAllElseRestarts() {
    Scratch.write(folder.resolve("Host.java"), HOST);
    editProgram("\n", "\r\n");
    editPalette("class", "\uFEFFclass");
    Command command = Installation.get().launcher(folder, "run", "--watch", "Live.java", "once");
    try (Command.Running watch = command.limit(Duration.ofMinutes(3)).start()) {
      await(watch, "shows 102 202 1 8 kept");

      // A new method, and components that no entry used.
      editProgram("int color() { return base +", "int color() { return more() + base +");
      watch.awaitOutput("(?s)Live.java:10: error: .*waiting for a fix");
      editProgram(
          "@ComputeEntry void tick",
          "int more() { return image.load(ivec2(0, 0)).x() + shared.tens()[0]; } @ComputeEntry void"
              + " tick");
      await(watch, "shows 832 932 1 8 kept");

      editPalette("{1, 9}", "{2, 9}");
      await(watch, "shows 834 934 1 8 kept");
      editPalette("2 * x", "3 * x");
      editProgram("ticks[i] += 1", "ticks[0] += 5");
      await(watch, "shows 834 934 5 12 kept");
      editProgram("+= 5", "+= Host.seven() - 1");
      await(watch, "shows 834 934 6 12 kept");
      Scratch.write(folder.resolve("Host.java"), HOST.replace("7", "6"));
      watch.awaitOutput("(?s)934 6 12 kept.*934 5 12 kept");
      // A slow save leaves the file empty for a while.
      Scratch.write(folder.resolve("Live.java"), "");
      await(watch, "has no main method");
      editProgram("Host.seven() - 1", "Host.seven() - 2");
      await(watch, "shows 834 934 4 12 kept");
      assertThat(watch.output()).contains("swapped Live.Paint");
      assertThat(watch.output()).doesNotContain("restarting");

      editPalette("x / 2", "x >> 2");
      await(watch, "restarting, since code that runs on the JVM has changed: Palette.half(int)");
      await(watch, "begun once 2");

      editProgram("Once(int[] out)", "Once(@Length(1) int[] out)");
      await(watch, "the layout of Live.Once has changed: the component out is different");

      editPalette("3 * x", "0");
      await(watch, "ended with exit code 3");
      editPalette("return 0", "return 77");
      await(watch, "shows 834 934 4 77 kept");
      watch.stop();
    }
  }
}
