package dev.shadegrown.runtime.wgpu;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shadegrown.setup.Tools;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds the binding against wgpu-native's own headers. */
final class HeadersTest {
  private static final Path INCLUDE = Path.of(System.getProperty("shadegrown.wgpu.include"));

  /** What the C compiler has against these constant conditions. */
  private static String refute(List<String> conditions, Path folder) throws Exception {
    StringBuilder probe = new StringBuilder("#include <stddef.h>\n#include \"wgpu.h\"\n");
    conditions.forEach(c -> probe.append("_Static_assert(" + c + ", \"" + c + "\");\n"));
    Path source = Files.writeString(folder.resolve("probe.c"), probe);
    Process compiler =
        new ProcessBuilder(
                Tools.cc().toString(), "-fsyntax-only", "-I" + INCLUDE, source.toString())
            .redirectErrorStream(true)
            .start();
    String output = new String(compiler.getInputStream().readAllBytes(), UTF_8);
    return compiler.waitFor() == 0 ? "" : "refused: " + output;
  }

  @Test
  void theCompilerRefusesAWrongOffset(@TempDir Path folder) throws Exception {
    assertThat(refute(List.of("offsetof(WGPUBufferDescriptor, size) == 24"), folder))
        .contains("refused");
  }

  @Test
  void structsAreTheHeaders(@TempDir Path folder) throws Exception {
    List<String> conditions = new ArrayList<>();
    for (Class<?> holder :
        List.of(
            BindingStructs.class,
            DeviceStructs.class,
            PassStructs.class,
            PipelineStructs.class,
            RenderStateStructs.class,
            ResourceStructs.class,
            SurfaceStructs.class)) {
      for (Class<?> type : holder.getClasses()) {
        conditions.addAll(StructProbe.conditions(type));
      }
    }
    Scratch scratch = new Scratch();
    conditions.add("sizeof(WGPULimits) == " + scratch.struct(Limits.class).size);
    for (Limit limit : Limit.values()) {
      conditions.add("offsetof(WGPULimits, " + limit + ") == " + limit.offset);
      conditions.add("sizeof(((WGPULimits*) 0)->" + limit + ") == " + limit.size);
    }
    conditions.add("sizeof(WGPUGlobalReport) == " + scratch.struct(GlobalReport.class).size);
    int offset = 0;
    for (String kind : GlobalReport.KINDS) {
      offset += GlobalReport.REPORT_BYTES;
      conditions.add("offsetof(WGPUGlobalReport, hub." + kind + ".numAllocated) == " + offset);
    }
    assertThat(conditions.size()).isGreaterThan(500);
    assertThat(refute(conditions, folder)).isEmpty();
  }

  @Test
  void enumsAreTheHeaders() throws Exception {
    String header =
        (Files.readString(INCLUDE.resolve("webgpu.h"))
                + Files.readString(INCLUDE.resolve("wgpu.h")))
            .replace("_", "")
            .toLowerCase(Locale.ROOT);
    for (Class<?> type : Enums.class.getClasses()) {
      for (Object constant : type.getEnumConstants()) {
        // A Java name cannot start with a digit, so 2D is D2.
        String name = constant.toString().replaceFirst("^D(\\d)(?=_|$)", "$1D").replace("_", "");
        String prefix = ("wgpu" + type.getSimpleName()).toLowerCase(Locale.ROOT);
        String value = String.format(Locale.ROOT, " = 0x%08x,", ((NativeEnum) constant).value());
        boolean filler =
            name.equals("UNDEFINED")
                && !Pattern.compile(prefix + "\\w+" + value).matcher(header).find();
        assertWithMessage("%s.%s", type, constant)
            .that(filler || header.contains(prefix + name.toLowerCase(Locale.ROOT) + value))
            .isTrue();
      }
    }
  }

  @Test
  void usageBitsAreTheHeaders() throws Exception {
    String header = Files.readString(INCLUDE.resolve("webgpu.h")).toLowerCase(Locale.ROOT);
    for (var bit : Usage.class.getFields()) {
      String[] words = bit.getName().toLowerCase(Locale.ROOT).split("_", 2);
      String line =
          String.format(
              Locale.ROOT,
              "wgpu%susage_%s = 0x%016x;",
              words[0],
              words[1].replace("_", ""),
              bit.getInt(null));
      assertWithMessage(line).that(header.contains(line)).isTrue();
    }
  }

  @Test
  void theSharedHandleFitsEachOfItsFunctions() throws Exception {
    String headers =
        Files.readString(INCLUDE.resolve("webgpu.h")) + Files.readString(INCLUDE.resolve("wgpu.h"));
    for (Wgpu function : Wgpu.values()) {
      Matcher prototype =
          Pattern.compile("(\\S+) " + function.symbol() + "\\(([^)]*)\\)").matcher(headers);
      assertWithMessage(function.symbol()).that(prototype.find()).isTrue();
      List<String> types = new ArrayList<>(List.of(prototype.group(2).split(",", -1)));
      assertThat(types.size()).isAtMost(6);
      types.add(prototype.group(1));
      for (String type : types) {
        String name = type.replace("WGPU_NULLABLE", "").strip().split(" ", -1)[0];
        boolean word =
            type.contains("*")
                || !(name.matches("float|double")
                    || headers.contains("typedef struct " + name + " {"));
        assertWithMessage("%s of %s", type, function.symbol()).that(word).isTrue();
      }
    }
  }
}
