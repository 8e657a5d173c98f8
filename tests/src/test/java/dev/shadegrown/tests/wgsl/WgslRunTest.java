package dev.shadegrown.tests.wgsl;

import static com.google.common.truth.Truth.assertThat;
import static dev.shadegrown.Builtins.vec2;
import static dev.shadegrown.Builtins.vec3;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.shadegrown.Cpu;
import dev.shadegrown.Stage;
import dev.shadegrown.reflect.BindEntry;
import dev.shadegrown.reflect.Reflection;
import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.runtime.GpuException;
import dev.shadegrown.testkit.Browser;
import dev.shadegrown.testkit.Compiled;
import dev.shadegrown.testkit.Javac;
import dev.shadegrown.testkit.Scratch;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

/** Runs the shaders of {@code wgsl/Runs.java}, whose code is in the WGSL files beside it. */
class WgslRunTest {
  private static final Path EXPORT = Scratch.folder();

  @AutoClose private static Gpu gpu;
  private static Compiled runs;

  @BeforeAll
  static void compile() throws IOException {
    gpu = Gpu.open();
    // The functions come from a library, which must carry its WGSL with it.
    Compiled library = with("Lights.java", "light.wgsl").run().succeeded();
    runs =
        with("Runs.java", "particles.wgsl", "hazards.wgsl", "draw.wgsl", "scale.wgsl")
            .library(library.output())
            .options("-Xlint:all", "-Ashadegrown.export=" + EXPORT)
            .run()
            .succeeded();
    assertThat(runs.warnings()).isEmpty();
  }

  /** The files as Windows would save them. */
  private static Javac with(String... names) throws IOException {
    Javac javac = new Javac();
    for (String name : names) {
      try (InputStream in = WgslRunTest.class.getResourceAsStream("/wgsl/" + name)) {
        String text = new String(in.readAllBytes(), StandardCharsets.UTF_8);
        javac.source(name, name.endsWith(".wgsl") ? "\uFEFF" + text.replace("\n", "\r\n") : text);
      }
    }
    return javac;
  }

  private static Reflection reflection(String shader) throws ReflectiveOperationException {
    return (Reflection) runs.load("Runs_" + shader + "Shader").getField("REFLECTION").get(null);
  }

  private static String refusal(Class<? extends Throwable> type, Executable call) {
    return assertThrows(type, call).getMessage();
  }

  @Test
  void dispatchCopiesOddLayoutsBothWays() {
    assertThat(runs.call("Runs", "dispatch", gpu))
        .isEqualTo(List.of(3, vec2(2f, 8f), vec3(1f, 2f, 7f), 133));
  }

  @Test
  void theBinderRunsWorkgroupsAndSetsOverrides() {
    assertThat(runs.call("Runs", "binder", gpu)).isEqualTo(List.of(3, 21 + 33));
  }

  @Test
  void aResultThatARecordCannotTakeIsRefused() {
    assertThat(refusal(IllegalArgumentException.class, () -> runs.call("Runs", "lostResult", gpu)))
        .contains("writes world.moved, which cannot be changed");
  }

  @Test
  void anArrayThatWgslWouldMeasureWronglyIsRefused() {
    assertThat(refusal(IllegalArgumentException.class, () -> runs.call("Runs", "empty", gpu)))
        .contains("world has 0 elements, but");
  }

  @Test
  void workgroupMemoryStartsAtZero() {
    int[] out = (int[]) runs.call("Runs", "hazards", gpu, "zeroed", 64, 9);
    assertThat(Set.copyOf(Arrays.stream(out).boxed().toList())).containsExactly(4);
  }

  @Test
  void tooMuchWorkgroupMemoryIsRefused() {
    assertThat(
            refusal(
                GpuException.class, () -> runs.call("Runs", "hazards", gpu, "zeroed", 1, 1 << 20)))
        .contains("more workgroup memory");
  }

  @Test
  void aVariableInALoopStartsAtZeroInEachTurn() {
    assertThat(((int[]) runs.call("Runs", "hazards", gpu, "loops", 1, 8))[0]).isEqualTo(3);
  }

  @Test
  void whatWouldAbortIsAnExceptionAtItsLine() {
    Object shader = runs.create("Runs$Pointer", new int[1]);
    assertThat(refusal(GpuException.class, () -> gpu.dispatch(shader, 1)))
        .startsWith("hazards.wgsl:44: wgpu-native cannot pass a pointer to a part");
  }

  @Test
  void theDriversErrorsNameTheFileAndTheLine() {
    Object file = runs.create("Runs$Mistyped", new int[1]);
    assertThat(refusal(GpuException.class, () -> gpu.dispatch(file, 1)))
        .startsWith("hazards.wgsl:51: ");
    Object function = runs.create("Runs$CallsWrong", new float[1]);
    assertThat(refusal(GpuException.class, () -> gpu.run(function, 1)))
        .startsWith("light.wgsl:33: ");
  }

  @Test
  void aSliceMustStartWhereABindingCan() {
    runs.call("Runs", "slice", gpu, 64);
    assertThat(refusal(IllegalArgumentException.class, () -> runs.call("Runs", "slice", gpu, 3)))
        .contains("start at a multiple of 64 elements");
  }

  @Test
  void drawsWithASharedGroupAndWithEitherFormOfVertices() {
    assertThat(runs.call("Runs", "draw", gpu))
        .isEqualTo(List.of("00000000 ff00ff00", "00000000 ff00ff00"));
  }

  @Test
  void reflectionFollowsWhatEachEntryReaches() throws ReflectiveOperationException {
    Reflection draw = reflection("Draw");
    assertThat(draw.binding("camera").stages()).containsExactly(Stage.VERTEX);
    assertThat(draw.binding("image").sampleType()).isEqualTo(BindEntry.SampleType.FLOAT);
    assertThat(draw.binding("mask").sampleType())
        .isEqualTo(BindEntry.SampleType.UNFILTERABLE_FLOAT);
    Reflection move = reflection("Move");
    assertThat(move.binding("unused").stages()).isEmpty();
    assertThat(move.binding("step_params").javaName()).isEqualTo("stepParams");
    assertThat(move.overrides().getFirst().id()).isEqualTo(4);
    assertThat(move.entry("main").glsl().reason()).contains("WGSL is not translated to GLSL");
  }

  @Test
  void chromiumTakesTheExportedLayouts() {
    Map<String, String> errors = Pipelines.errors(EXPORT);
    for (String entry :
        List.of("Draw.vs_main", "Draw.fs_main", "Apart.vs_main", "Lighting.run", "Scale.main")) {
      assertThat(errors).containsEntry("Runs_" + entry, "");
    }
    assertThat(errors.get("Runs_Mistyped.mistyped")).contains("cannot assign");
  }

  @Test
  void theExportedModuleRuns() {
    String script =
        """
        const scale = await import(input);
        const gpu = await device();
        const values = scale.buffers.values.createBuffer(gpu, [1, 2, 3]);
        const shift = scale.buffers.shift.createBuffer(gpu, {by: 0.5});
        scale.bind(gpu, {values, shift, factor: 10}).main(1);
        return values.read();
        """;
    String module = Browser.shared().serve(EXPORT) + "Runs_Scale.js";
    assertThat(Browser.shared().evaluate(script, module).toString()).isEqualTo("[10.5,20.5,30.5]");
  }

  @Test
  void theJvmSaysThatItCannotRunWgsl() {
    Object shader = runs.create("Runs$Pointer", new int[1]);
    assertThat(refusal(UnsupportedOperationException.class, () -> Cpu.run(shader, 1)))
        .contains("hazards.wgsl, and the JVM cannot run WGSL");
  }

  @Test
  void javaCallsWgslFunctions() {
    int[] state = {8};
    int first = (Integer) runs.call("Lights", "nextRandom", state);
    int second = (Integer) runs.call("Lights", "nextRandom", state);
    assertThat((float[]) runs.call("Runs", "functions", gpu))
        .isEqualTo(new float[] {3, 3, 5, first, second, 2, 1});
  }
}
