package dev.shadegrown.tests.outside;

import static com.google.common.truth.Truth.assertThat;

import dev.shadegrown.setup.Tools;
import dev.shadegrown.testkit.Command;
import dev.shadegrown.testkit.Scratch;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the manual's javac commands against the installed jars, with every warning an error. */
class JavacTest {
  private static final String SHADERS =
      """
      import static dev.shadegrown.Builtins.*;

      import dev.shadegrown.*;

      class Shaders {
        enum Mode { FLAT, TEXTURED }

        record Light(Vec3 direction, Mat3 turn, boolean on, @Length(2) float[] weights) {}

        record Vertex(Vec3 position, Vec2 uv) {}

        record Varyings(@ClipPosition Vec4 clip, Vec2 uv) {}

        @BindGroup
        record Scene(@Uniform Light light) {}

        @Shader
        record Draw(Scene scene, Mode mode, Texture2D<Vec4> albedo, Sampler linear) {
          @VertexEntry
          Varyings vertex(Vertex in) {
            return new Varyings(vec4(scene.light().turn().mul(in.position()), 1f), in.uv());
          }

          @FragmentEntry
          Vec4 fragment(Varyings in) {
            return mode == Mode.FLAT ? vec4(1f) : albedo.sample(linear, in.uv());
          }
        }

        @Shader
        record Square(int[] values) {
          @ComputeEntry
          void run(@Index int i) {
            values[i] *= values[i];
          }
        }

        public static void main(String[] args) {
          int[] values = {3, 4};
          Cpu.run(new Square(values), 2);
          System.out.println(values[0] + values[1]);
        }
      }
      """;

  private final Installation installed = Installation.get();
  private final Path project = Demo.write(Scratch.folder());

  @Test
  void onTheClassPath() {
    Command.Result result = script(Manual.block(Demo.PAGE, "javac -cp")).succeeded();
    assertThat(result.out()).isEqualTo(Demo.OUTPUT);
    assertThat(result.err()).doesNotContain("WARNING");
  }

  @Test
  void aMemorySegmentGoesThroughAShaderOnADeviceAndOnTheJvm() {
    Scratch.write(
        project.resolve("src/main/java/demo/Segments.java"),
        """
        package demo;

        import dev.shadegrown.runtime.*;
        import java.lang.foreign.*;

        class Segments {
          public static void main(String[] args) {
            try (Arena arena = Arena.ofConfined(); Gpu gpu = Gpu.open()) {
              MemorySegment data = arena.allocateFrom(ValueLayout.JAVA_FLOAT, 1, 2, 3);
              gpu.run(OffHeap.shader(memory -> new Main.Scale(2, memory.array(float[].class, data))), 3);
              Compute.onJvm().run(OffHeap.shader(memory -> new Main.Scale(5, memory.array(float[].class, data))), 2);
              System.out.println(java.util.Arrays.toString(data.toArray(ValueLayout.JAVA_FLOAT)));
            }
          }
        }
        """);
    Command.Result result =
        script(
            """
            javac -cp "$LIBS" --processor-path "$PROCESSOR" -d out src/main/java/demo/*
            java -cp "$LIBS:out" demo.Segments
            """);
    assertThat(result.succeeded().out()).isEqualTo("[10.0, 20.0, 6.0]\n");
  }

  @Test
  void onTheModulePath() {
    Scratch.write(
        project.resolve("src/main/java/module-info.java"), Manual.block(Demo.PAGE, "module demo"));
    Command.Result result = script(Manual.block(Demo.PAGE, "javac -p")).succeeded();
    assertThat(result.out()).isEqualTo(Demo.OUTPUT);
    assertThat(result.err()).doesNotContain("WARNING");
  }

  @ParameterizedTest
  @ValueSource(strings = {"javac -cp", "javac -p"})
  void theThreeJarsReadImageFiles(String command) {
    Scratch.write(
        project.resolve("src/main/java/module-info.java"), Manual.block(Demo.PAGE, "module demo"));
    Scratch.write(
        project.resolve("src/main/java/demo/Main.java"),
        """
        package demo;

        import dev.shadegrown.runtime.*;
        import java.nio.file.Path;

        class Main {
          public static void main(String[] args) {
            try (Gpu gpu = Gpu.open()) {
              for (String name : new String[] {"a.jpg", "a.tif"}) {
                gpu.texture(GpuFormat.RGBA8_UNORM, 3, 2).save(Path.of(name));
                System.out.println(gpu.texture(Path.of(name)).width());
              }
            }
          }
        }
        """);
    assertThat(
            script(Manual.block(Demo.PAGE, command).replace("--processor-path \"$PROCESSOR\"", ""))
                .succeeded()
                .out())
        .isEqualTo("3\n3\n");
  }

  @Test
  void generatedCodeHasNoWarnings() {
    Scratch.write(project.resolve("Shaders.java"), SHADERS);
    script("javac -cp \"$LIBS\" --processor-path \"$PROCESSOR\" -d out Shaders.java").succeeded();
    assertThat(names(project.resolve("out")))
        .containsAtLeast("Shaders_DrawGpu.class", "Shaders_SceneGpu.class");
  }

  @Test
  void withNoProcessorTheExceptionSaysWhatToAdd() {
    Command.Result result =
        script(Manual.block(Demo.PAGE, "javac -cp").replace("--processor-path \"$PROCESSOR\"", ""));
    assertThat(result.exit()).isEqualTo(1);
    assertThat(result.err()).contains("shadegrown-processor");
  }

  @Test
  void jdk17WritesGlslAndTheExportWithNoRuntime() {
    Scratch.write(project.resolve("Shaders.java"), SHADERS);
    Path bin = Tools.jdk17().resolve("bin");
    Path api = installed.jar("dsl-api", "");
    Command.of(
            bin.resolve("javac"),
            List.of("-Xlint:all", "-Werror", "-cp", api, "-d", "out", "-Ashadegrown.export=web"),
            List.of("--processor-path", installed.jar("processor", "-all"), "Shaders.java"))
        .in(project)
        .run()
        .succeeded();
    assertThat(names(project.resolve("out")))
        .containsAtLeast(
            "Shaders_Draw.vertex.vert", "Shaders_Square.run.comp", "Shaders_DrawShader.class");
    assertThat(names(project.resolve("out"))).doesNotContain("Shaders_DrawGpu.class");
    assertThat(String.join(" ", names(project.resolve("web")))).contains("Shaders_Draw.");
    Command run = Command.of(bin.resolve("java"), "-cp", api + ":out", "Shaders").in(project);
    assertThat(run.run().succeeded().out()).isEqualTo("25\n");
  }

  private Command.Result script(String commands) {
    String strict = commands.replace("javac ", "javac -Xlint:all -Werror ");
    return installed.shell(project, Manual.block(Demo.PAGE, "PROCESSOR=") + strict).run();
  }

  private static List<String> names(Path folder) {
    return Scratch.filesUnder(folder).stream().map(file -> file.getFileName().toString()).toList();
  }
}
