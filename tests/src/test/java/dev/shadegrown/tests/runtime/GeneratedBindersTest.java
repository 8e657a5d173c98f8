package dev.shadegrown.tests.runtime;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static com.google.testing.compile.CompilationSubject.assertThat;

import com.google.testing.compile.Compilation;
import dev.shadegrown.TextureFormat;
import dev.shadegrown.testkit.Compiled;
import dev.shadegrown.testkit.Javac;
import dev.shadegrown.testkit.Shaders;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Binders for programs that are compiled here: across jars, and for every storage format. */
final class GeneratedBindersTest extends OnGpu {
  private static final String IMPORTS = Javac.IMPORTS + "import dev.shadegrown.runtime.*;";

  private static final String VIEW =
      "package engine;"
          + Javac.IMPORTS
          + "@BindGroup public record View(@Uniform Vec2 eye, int[] table) {}";

  private static String user(String group) {
    return IMPORTS
        + """
        public class App {
          @Shader record Near(engine.View view, float[] out) {
            @ComputeEntry void run(@Index int i) { out[0] = view.eye().x(); }
          }
          @Shader record Far(float more, engine.View view, float[] out) {
            @ComputeEntry void run(@Index int i) { out[1] = view.table()[0] + more; }
          }
          public static float[] run(Gpu gpu) {
            var view = GROUP.bind(gpu, gpu.buffer(vec2(3f, 4f)), gpu.buffer(new int[] {5}));
            var out = gpu.buffer(new float[2]);
            App_NearGpu.bind(gpu, view, out).run(1);
            App_FarGpu.bind(gpu, 1f, view, out).run(1);
            return out.read();
          }
        }\
        """
            .replace("GROUP", group);
  }

  @Test
  void aGroupFromAnotherJarServesSeveralShaders() {
    Path library = Javac.compile(VIEW).succeeded().output();
    Compiled app = new Javac().library(library).source(user("engine.ViewGpu")).run().succeeded();
    assertThat(app.call("App", "run", gpu)).isEqualTo(new float[] {3, 6});
  }

  @Test
  void soDoesOneWhoseJarHasNoBinder() {
    Path library = new Javac().source(VIEW).options("-proc:none").run().succeeded().output();
    Compiled app =
        new Javac().library(library).source(user("App_NearGpu.ViewGpu")).run().succeeded();
    assertThat(app.call("App", "run", gpu)).isEqualTo(new float[] {3, 6});
  }

  @Test
  void aWrongResourceDoesNotCompile() {
    String source =
        IMPORTS
            + """
            class App {
              @Shader record S(float[] x, Texture2D<Vec4> t, StorageTexture2D<R32Float> s) {
                @VertexEntry Vec4 vertex(Vec4 at) { return at; }
              }
              void run(Gpu gpu, App_SGpu s) {
                s.x(gpu.buffer(new int[1]));
                s.t(gpu.texture(GpuFormat.R8_UINT, 1, 1));
                s.t(gpu.textures(GpuFormat.R8_UNORM).ofCube(1));
                s.s(gpu.texture(GpuFormat.RGBA8_UNORM, 1, 1));
                s.vertex(gpu.buffer(new Vec3[1]));
                s.x(gpu.buffer(new float[1])).t(gpu.depthTexture(1, 1)).s(gpu.texture(R32Float.class, 1, 1));
              }
            }\
            """;
    Compilation app = Javac.diagnose(source);
    assertThat(app).hadErrorCount(5);
    for (int line = 6; line <= 10; line++) {
      assertThat(app)
          .hadErrorContaining("incompatible types")
          .inFile(Javac.file(source))
          .onLine(line);
    }
  }

  @Test
  void everyStorageFormatIsReadAndWritten() {
    List<String> formats = Shaders.STORAGE_FORMATS;
    StringBuilder source = new StringBuilder(IMPORTS + "public class All {");
    for (String format : formats) {
      String load =
          format.endsWith("Uint") ? "loadUnsigned" : format.endsWith("Sint") ? "loadInt" : "load";
      source.append(
          """
          @Shader record CopyFMT(StorageTexture2D<FMT> from, StorageTexture3D<FMT> to) {
            @ComputeEntry void run(@Index int i) { to.store(ivec3(0, 0, i), from.LOAD(ivec2(i, 0))); }
          }
          public static byte[] copyFMT(Gpu gpu, byte[] bytes) {
            var from = gpu.texture(FMT.class, 2, 1);
            var to = gpu.textures(from.format()).of3D(1, 1, 2);
            from.write(bytes);
            All_CopyFMTGpu.bind(gpu, from, to).run(2);
            return to.read();
          }\
          """
              .replace("FMT", format)
              .replace("LOAD", load));
    }
    Compiled all = Javac.compile(source + "}").succeeded();
    for (String format : formats) {
      // Such bytes are ordinary numbers in every format.
      byte[] bytes = new byte[2 * TextureFormat.of(format).bytesPerTexel()];
      for (int i = 0; i < bytes.length; i++) {
        bytes[i] = (byte) (32 + i);
      }
      assertWithMessage(format).that(all.call("All", "copy" + format, gpu, bytes)).isEqualTo(bytes);
    }
  }
}
