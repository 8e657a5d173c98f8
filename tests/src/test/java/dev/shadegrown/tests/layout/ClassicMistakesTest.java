package dev.shadegrown.tests.layout;

import static com.google.common.truth.Truth.assertThat;

import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.testkit.Compiled;
import dev.shadegrown.testkit.Javac;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The seven usual mistakes of hand-written WebGPU do not compile, or cannot be written. */
class ClassicMistakesTest {
  private static final String IMPORTS = Javac.IMPORTS + "import dev.shadegrown.runtime.*; ";

  private static Compiled library;
  private static Compiled program;
  @AutoClose private static Gpu gpu;

  @BeforeAll
  static void compile() {
    library =
        Javac.compile(
                "package lib; " + IMPORTS + "@BindGroup public record Table(float[] values) {}",
                "package lib; "
                    + IMPORTS
                    + """
                    @Shader public record Twice(Table table, float[] out) {
                      @ComputeEntry public void run(@Index int i) { out[i] = 2 * table.values()[i]; }
                    }\
                    """)
            .succeeded();
    program =
        new Javac()
            .library(library.output())
            .source(
                IMPORTS
                    + """
                    class Host {
                      record Step(float by) {}
                      @Shader record Add(@Uniform(dynamic = true) Step step, float[] out) {
                        @ComputeEntry void run(@Index int i) { out[i] += step.by(); }
                      }
                      @Shader record Square(float[] out, @Group(2) lib.Table table) {
                        @ComputeEntry void run(@Index int i) { out[i] += table.values()[i] * table.values()[i]; }
                      }

                      static float[] dynamic(Gpu gpu) {
                        var out = gpu.buffer(new float[1]);
                        var steps = gpu.buffer(new Step[] {new Step(1f), new Step(10f), new Step(100f)});
                        Host_AddGpu.bind(gpu, steps, out).step(2).run(1);
                        Host_AddGpu.bind(gpu, steps, out).step(1).run(1);
                        return out.read();
                      }
                      static float[] shared(Gpu gpu) {
                        var out = gpu.buffer(new float[1]);
                        var table = lib.TableGpu.bind(gpu, gpu.buffer(new float[] {3f}));
                        lib.TwiceGpu.bind(gpu, table, out).run(1);
                        Host_SquareGpu.bind(gpu, out, table).run(1);
                        return out.read();
                      }
                    }
                    """)
            .run()
            .succeeded();
    gpu = Gpu.open();
  }

  @Test
  void aNumberThatDiffersFromTheShaders() {
    Refusals.check(
        """
        @Shader record S(@Binding(0) float[] a,
            @Binding(0) float[] b) {} // slot: both pinned
        """);
  }

  @Test
  void aStageMissingFromVisibility() {
    Refusals.check(
        """
        @BindGroup @Visibility(Stage.VERTEX) record G(Vec4 tint) {}
        @Shader record S(G g) {
          @FragmentEntry Vec4 fragment() { return g.tint(); } // visibility: add Stage.FRAGMENT
        }
        """);
  }

  @Test
  void anEntryOfNoKindOrOfTwo() {
    Refusals.check(
        """
        @Shader record None(Object x) {} // data-type: cannot live on a GPU
        @Shader record Two(@Uniform Texture2D<Vec4> x) {} // annotation: is a texture or a sampler
        """);
  }

  @Test
  void anUntypedBuffer() {
    Refusals.check(
        """
        @Shader record S(float[] x) { @ComputeEntry void run(@Index int i) { x[i] = 1f; } }
        void host(dev.shadegrown.runtime.Gpu gpu) {
          Refused_SGpu.bind(gpu, gpu.buffer(new float[4]));
          Refused_SGpu.bind(gpu, gpu.buffer(new int[4])); // javac: int[]
        }
        """);
  }

  @Test
  void aDynamicOffsetIsAnIndex() {
    assertThat((float[]) program.call("Host", "dynamic", gpu)).isEqualTo(new float[] {110});
  }

  @Test
  void oneGroupServesPipelinesOfTwoJarsAtTwoNumbers() {
    assertThat((float[]) program.call("Host", "shared", gpu)).isEqualTo(new float[] {15});
  }

  @Test
  void aCubeStorageTexture() {
    Refusals.check(
        """
        @Shader record S(StorageTextureCube<Rgba8Unorm> x) {} // javac: cannot find symbol
        """);
  }
}
