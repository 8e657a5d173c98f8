package dev.shadegrown.runtime.internal;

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
  void structsEnumsAndFlagsAreTheHeaders(@TempDir Path folder) throws Exception {
    List<String> conditions = new ArrayList<>();
    for (String declaration :
        Pattern.compile(";\\s*").splitAsStream(Declarations.TEXT.strip()).toList()) {
      String[] words = declaration.split("\\s+", -1);
      String type = "WGPU" + words[1];
      if (words[0].equals("enum")) {
        for (int i = 3; i < words.length; i++) {
          conditions.add(
              type + "_" + words[i] + " == " + NativeEnum.named(words[1]).value(words[i]));
        }
        continue;
      }
      StructType struct = StructType.named(words[1]);
      conditions.add("sizeof(" + type + ") == " + struct.size);
      struct.fields.forEach(
          (name, field) -> {
            String member = "((" + type + "*) 0)->" + name;
            conditions.add("offsetof(" + type + ", " + name + ") == " + field.offset());
            conditions.add("sizeof(" + member + ") == " + field.size());
            conditions.add(
                "_Generic("
                    + member
                    + ", float: 1, double: 1, default: 0) == "
                    + (field.type().matches("f32|f64") ? 1 : 0));
          });
    }
    assertThat(conditions.size()).isGreaterThan(1000);
    assertThat(refute(conditions, folder)).isEmpty();
    assertThat(refute(List.of("offsetof(WGPUBufferDescriptor, size) == 24"), folder))
        .contains("refused");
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
