package dev.shadegrown.tests.outside;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.shadegrown.testkit.Command;
import dev.shadegrown.testkit.Command.Result;
import dev.shadegrown.testkit.Scratch;
import dev.shadegrown.testkit.Shaders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** Uses {@code ./shadegrown} from a folder of the user's own, whose name has a space. */
class LauncherTest {
  private static final String TRIPLE =
      """
      import dev.shadegrown.*;

      @Shader
      public record Triple(int[] values) {
        @ComputeEntry
        void run(@Index int i) {
          values[i] *= 3;
        }
      }
      """;

  private final Installation installed = Installation.get();
  private final Path folder = Scratch.folder().resolve("my shaders");

  @Test
  void ofTwoFirstUsesAtOnceOneBuildsAndShowsProgress() {
    String progress = "";
    for (Result result : installed.firstUses) {
      assertThat(result.out()).isEqualTo("Shadegrown " + Installation.VERSION + "\n");
      progress += result.err();
    }
    assertThat(progress.lines().filter(line -> line.endsWith("] processor")).count()).isEqualTo(1);
  }

  @Test
  void buildsAgainOnceASourceHasChanged() throws IOException {
    Files.createDirectories(folder);
    assertThat(launch("--help").err()).isEmpty();
    Files.setLastModifiedTime(
        installed.checkout.resolve("cli/pom.xml"), FileTime.from(Instant.now()));
    assertThat(launch("--help").succeeded().err()).contains("building");
    assertThat(launch("--help").err()).isEmpty();
  }

  @Test
  void runPassesArgumentsOutputAndTheExitCodeOn() {
    write(
        "Grüße.java",
        """
        public class Echo {
          public static void main(String[] args) {
            System.out.println(java.util.List.of(args) + System.getProperty("given"));
            System.exit(7);
          }
        }
        """);
    Result result =
        installed
            .launcher(folder, "run", "-J-Dgiven=yes", "Grüße.java", "--help", "a b", "", "é", "@x")
            .env("LC_ALL", "C")
            .run();
    assertThat(result).isEqualTo(new Result(7, "[--help, a b, , é, @x]yes\n", ""));
  }

  @Test
  void runFindsShadersInOtherFilesAndNoticesTheirEdits() {
    write("shaders/Triple.java", "package shaders;" + TRIPLE);
    write("app/Broken.java", "not Java, and not used");
    write(
        "app/Main.java",
        """
        package app;

        import dev.shadegrown.runtime.*;
        import shaders.*;

        class Main {
          public static void main(String[] args) {
            int[] values = {5};
            try (Gpu gpu = Gpu.open()) {
              gpu.run(new Triple(values), 1);
            }
            System.out.println(values[0]);
          }
        }
        """);
    assertThat(launch("run", "app/Main.java").succeeded().out()).isEqualTo("15\n");
    write("shaders/Triple.java", "package shaders;" + TRIPLE.replace("3", "4"));
    assertThat(launch("run", "app/Main.java").succeeded().out()).isEqualTo("20\n");
  }

  @Test
  void anUnchangedProgramIsNotCompiledAgain() {
    write("Old.java", "class Old { public static void main(String[] a) { new Integer(1); } }");
    assertThat(launch("run", "Old.java").succeeded().err()).contains("deprecated");
    assertThat(launch("run", "Old.java").succeeded().err()).isEmpty();
  }

  @Test
  void runTakesWhatTheJavaLauncherTakes() throws IOException {
    String source =
        "// café\n" + Manual.block(Demo.PAGE, "class Main").replace("package demo;", "");
    Files.writeString(Files.createDirectories(folder).resolve("Hello.JAVA"), source, ISO_8859_1);
    assertThat(launch("run", "Hello.JAVA").succeeded().out()).isEqualTo(Demo.OUTPUT);
  }

  @Test
  void theCacheKeepsTheNewestProgramsAndThoseThatAreRunning() throws IOException {
    Path cache = Scratch.folder();
    Path programs = cache.resolve("shadegrown/programs");
    write(
        "Slow.java",
        "class Slow { public static void main(String[] a) throws Exception {"
            + " System.out.println(\"up\"); Thread.sleep(60_000); } }");
    write("Quick.java", "class Quick { public static void main(String[] a) {} }");
    Function<String, Command> run =
        file -> installed.launcher(folder, "run", file).env("XDG_CACHE_HOME", cache);
    try (Command.Running slow = run.apply("Slow.java").start()) {
      slow.awaitOutput("up");
      for (int i = 0; i < 300; i++) {
        Scratch.write(programs.resolve(i + ".index"), "");
      }
      run.apply("Quick.java").run().succeeded();
    }
    assertThat(programs.toFile().list().length).isAtMost(201);
    assertThat(Scratch.filesUnder(programs).toString()).contains("Slow.class");
  }

  @Test
  void runTakesAShaderLibraryFromAFolderOfJars() {
    Demo.writeLibrary(folder.resolve("library"), 8);
    Demo.writeLibraryUser(folder);
    String script =
        """
        shadegrown compile library -d classes
        jar --create --file lib/factors.jar -C classes .
        shadegrown run -cp 'lib/*' src/main/java/demo/Main.java
        """;
    assertThat(installed.shell(folder, script).run().succeeded().out())
        .isEqualTo("[10.0, 20.0, 30.0]\n");
  }

  @Test
  void runTakesACompactSourceFile() {
    String main =
        """
        void main() {
          try (Gpu gpu = Gpu.open()) {
            var values = gpu.buffer(new int[] {1, 2});
            Compact_TripleGpu.bind(gpu, values).run(2);
            IO.println(Arrays.toString(values.read()));
          }
        }
        """;
    String source = "import dev.shadegrown.runtime.*;" + TRIPLE + main;
    write("Compact.java", source);
    Result result = launch("run", "Compact.java");
    if (Runtime.version().feature() < 25) {
      assertThat(result.err()).contains("needs JDK 25");
      return;
    }
    assertThat(result.succeeded().out()).isEqualTo("[3, 6]\n");
    write("Compact.java", source.replace("Compact_", ""));
    assertThat(launch("run", "Compact.java").err())
        .contains("write Compact_TripleGpu for TripleGpu");
  }

  @Test
  void compileWritesEveryOutputAndCanDoSoAgainInPlace() {
    write("Triple.java", TRIPLE);
    for (int time = 0; time < 2; time++) {
      assertThat(launch("compile", ".", "-d", ".")).isEqualTo(new Result(0, "", ""));
    }
    assertThat(folder.toFile().list())
        .asList()
        .containsAtLeast("Triple.class", "Triple.wgsl", "Triple.json", "Triple.run.comp");
    Shaders.validate(folder);
  }

  @Test
  void exportWritesNoClasses() {
    write("Triple.java", TRIPLE);
    launch("export", "Triple.java", "-d", "the site").succeeded();
    String files = Scratch.filesUnder(folder.resolve("the site")).toString();
    assertThat(files).contains("Triple.");
    assertThat(files).doesNotContain(".class");
  }

  @Test
  void aCompileErrorLooksLikeJavacs() {
    write("Triple.java", TRIPLE.replace("*= 3", "= String.valueOf(i).length()"));
    for (Result result :
        List.of(launch("run", "Triple.java"), launch("compile", "Triple.java", "-d", "out"))) {
      assertThat(result.exit()).isEqualTo(1);
      assertThat(result.err()).startsWith("Triple.java:7: error: ");
    }
  }

  @Test
  void otherMistakesGetOneLine() {
    write("Triple.java", TRIPLE);
    assertFails("there is no file Missing.java", "run", "Missing.java");
    assertFails("has no main method", "run", "Triple.java");
    assertFails("names no.jar, which does not exist", "run", "-cp", "no.jar", "Triple.java");
    write("Plain.java", "class Plain {}");
    assertFails("no @Shader to export", "export", "Plain.java", "-d", "site");
    assertFails("is a file", "compile", "Triple.java", "-d", "Plain.java");
    assertThat(launch("export", "Triple.java").exit()).isEqualTo(2);
  }

  @Test
  void theJarRunsByItself() throws IOException {
    Demo.write(folder);
    Path jar =
        Files.copy(
            installed.checkout.resolve("cli/target/shadegrown.jar"), folder.resolve("s.jar"));
    Command run =
        Command.of(Command.jdk("java"), "-jar", jar, "run", "src/main/java/demo/Main.java");
    assertThat(run.in(folder).run().succeeded().out()).isEqualTo(Demo.OUTPUT);
  }

  @Test
  void doctorNamesTheAdapterAndItsLimits() throws IOException {
    Files.createDirectories(folder);
    assertThat(launch("doctor").succeeded().out())
        .containsMatch("(?s)JDK.*wgpu-native +27.*Adapter.*maxBufferSize +\\d+");
  }

  @Test
  void doctorSaysWhatToInstallWhenThereIsNoAdapter() throws IOException {
    Files.createDirectories(folder);
    Result result =
        installed
            .launcher(folder, "doctor")
            .env("VK_DRIVER_FILES", folder.resolve("none.json"))
            .env("__EGL_VENDOR_LIBRARY_DIRS", folder)
            .run();
    assertThat(result.exit()).isEqualTo(1);
    assertThat(result.out()).contains("lavapipe");
  }

  private void assertFails(String message, Object... arguments) {
    Result result = launch(arguments);
    assertThat(result.err()).contains(message);
    assertThat(result.err().lines().count()).isEqualTo(1);
    assertThat(result.exit()).isEqualTo(1);
  }

  private void write(String path, String text) {
    Scratch.write(folder.resolve(path), text);
  }

  private Result launch(Object... arguments) {
    return installed.launcher(folder, arguments).run();
  }
}
