package dev.shadegrown.tests.outside;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.setup.Tools;
import dev.shadegrown.testkit.Command;
import dev.shadegrown.testkit.Command.Result;
import dev.shadegrown.testkit.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Builds and uses Shadegrown through {@code shadegrown.cmd}, under Wine with a JDK for Windows. */
@Tag("tools")
class WindowsTest {
  private static final Path HOME = Scratch.folder();
  private static final Path CLONE = HOME.resolve("a clone (2)");
  private static final Path MAVEN = HOME.resolve("apache-maven-3.9.9/bin");
  private static final Path JDK = HOME.resolve("Program Files/Java/a jdk");

  private static final String PROGRAM =
      """
      import dev.shadegrown.*;
      import dev.shadegrown.runtime.*;

      public class Sums {
        /** Größe. */
        @Shader
        record Total(int[] values, long[] total) {
          @ComputeEntry
          void run(@Index int i) {
            total[0] += values[i];
          }
        }

        public static void main(String[] args) {
          long[] total = {0};
          try (Compute compute = Compute.open()) {
            compute.run(new Total(java.util.stream.IntStream.range(0, 1 << 20).toArray(), total), 1 << 20);
            System.out.print(total[0] + " " + compute.gpu().isPresent() + " " + java.util.List.of(args));
          }
          System.exit(7);
        }
      }
      """;

  private static Result firstUse;

  private final Path folder = Scratch.folder().resolve("my café");

  @BeforeAll
  static void build() throws IOException {
    Installation.copySources(CLONE);
    Files.createDirectories(JDK.getParent());
    Files.createSymbolicLink(JDK, Tools.windowsJdk());
    // No build of wgpu-native for Windows can be fetched here, so an empty file stands for it.
    Path wgpu =
        HOME.resolve("cache/shadegrown/wgpu-native-" + Gpu.WGPU_VERSION + "-windows-x86_64");
    List.of(".complete", "wgpu_native.dll", "wgpu.h", "webgpu.h")
        .forEach(name -> Scratch.write(wgpu.resolve(name), ""));
    // The default SecureRandom asks for the network adapters, which crashes Wine 8.
    Scratch.write(
        HOME.resolve("java.security"), "security.provider.1=SunMSCAPI\nsecurity.provider.2=SUN\n");
    provideMaven();
    firstUse = launcher(HOME, "--version").limit(Duration.ofMinutes(10)).run().succeeded();
  }

  /** The real Maven, offline, behind a script of our own since Wine's cmd cannot read Maven's. */
  private static void provideMaven() {
    Installation installed = Installation.get();
    installed.maven(CLONE, "dependency:resolve", "-pl", "cli", "-Dlwjgl.natives=natives-windows");
    installed.maven(
        HOME,
        "dependency:unpack",
        "-Dartifact=org.apache.maven:apache-maven:3.9.9:zip:bin",
        "-DoutputDirectory=" + HOME);
    Scratch.write(
        MAVEN.resolve("mvn.cmd"),
        """
        @"%JAVA_HOME%\\bin\\java" %MAVEN_OPTS% -cp "%~dp0..\\boot\\*" "-Dmaven.home=%~dp0.." \
        "-Dclassworlds.conf=%~dp0m2.conf" "-Dmaven.multiModuleProjectDirectory=%CD%" \
        org.codehaus.plexus.classworlds.launcher.Launcher -o "-Dmaven.repo.local=REPOSITORY" %*\r
        """
            .replace("REPOSITORY", windows(installed.repository)));
  }

  @Test
  void theFirstUseBuildsAndShowsProgress() {
    assertThat(firstUse.out()).isEqualTo("Shadegrown " + Installation.VERSION + "\r\n");
    assertThat(firstUse.err()).contains("] processor");
  }

  @Test
  void runFallsBackToTheJvmAndPassesArgumentsAndTheExitCodeOn() {
    Scratch.write(folder.resolve("Sums.java"), PROGRAM);
    for (int time = 0; time < 2; time++) {
      Result result = launcher(folder, "run Sums.java \"a b\" x=1 hi! \"c&d\"").run();
      assertWithMessage(result.err())
          .that(result.out())
          .isEqualTo("549755289600 false [a b, x=1, hi!, c&d]");
      assertThat(result.exit()).isEqualTo(7);
      assertThat(result.err()).doesNotContain("building");
    }
  }

  @Test
  void compileAndExportWriteWhatTheyWriteOnLinux() throws IOException {
    Scratch.write(folder.resolve("Sums.java"), PROGRAM.replace("\n", "\r\n"));
    for (String command : List.of("compile", "export --npm sums")) {
      Path here = folder.resolve("windows " + command);
      Path there = folder.resolve("linux " + command);
      launcher(folder, command + " Sums.java -d \"" + here.getFileName() + "\"").run().succeeded();
      Installation.get()
          .launcher(folder, List.of(command.split(" ")), "Sums.java", "-d", there)
          .run()
          .succeeded();
      List<Path> files = Scratch.filesUnder(there).stream().map(there::relativize).toList();
      assertThat(files).contains(Path.of("Sums_Total.wgsl"));
      assertThat(Scratch.filesUnder(here).stream().map(here::relativize).toList()).isEqualTo(files);
      for (Path file : files) {
        // Class files have the version of each side's JDK.
        if (!file.toString().endsWith(".class")) {
          assertWithMessage("%s", file)
              .that(Files.mismatch(here.resolve(file), there.resolve(file)))
              .isEqualTo(-1);
        }
      }
    }
  }

  @Test
  void aCompileErrorLooksLikeJavacs() {
    Scratch.write(
        folder.resolve("Sums.java"), PROGRAM.replace("+= values[i]", "= System.nanoTime()"));
    Result result = launcher(folder, "compile Sums.java -d out").run();
    assertThat(result.exit()).isEqualTo(1);
    assertThat(result.err()).contains("Sums.java:10: error: ");
  }

  @Test
  void aJdkThatIsTooOldIsPassedOver() {
    Path old = Scratch.folder();
    Scratch.write(old.resolve("bin/javac.exe"), "");
    Scratch.write(old.resolve("release"), "JAVA_VERSION=\"17.0.9\"\r\n");
    Command version = launcher(HOME, "--version").env("JAVA_HOME", windows(old));
    Result none = version.run();
    assertThat(none.exit()).isEqualTo(1);
    assertThat(none.err()).contains("install a JDK, version 21 or later");

    String onPath = "set \"PATH=" + windows(JDK) + "\\bin\"";
    String installed = "set \"ProgramFiles=" + windows(HOME) + "\\Program Files\"";
    for (String setting : List.of(onPath, installed)) {
      Command found =
          wine(HOME, setting + "\r\n" + call("--version")).env("JAVA_HOME", windows(old));
      assertThat(found.run().succeeded().out()).isEqualTo(firstUse.out());
    }
  }

  @Test
  void aChangedSourceCallsForABuild() throws IOException {
    Path source = CLONE.resolve("cli/pom.xml");
    FileTime before = Files.getLastModifiedTime(source);
    Files.setLastModifiedTime(source, FileTime.from(Instant.now()));
    Result result = launcher(HOME, "--version").env("WINEPATH", null).run();
    Files.setLastModifiedTime(source, before);
    assertThat(result.exit()).isEqualTo(1);
    assertThat(result.err()).contains("install Maven");
  }

  private static Command launcher(Path workingFolder, String arguments) {
    return wine(workingFolder, call(arguments));
  }

  private static String call(String arguments) {
    return "\"" + windows(CLONE) + "\\shadegrown.cmd\" " + arguments;
  }

  /** Runs the lines of a batch file, so that only cmd reads their quotes. */
  private static Command wine(Path workingFolder, String lines) {
    Path script =
        Scratch.write(Scratch.folder().resolve("user.cmd"), "@echo off\r\n" + lines + "\r\n");
    return Command.of(Tools.wine(), "cmd", "/c", windows(script))
        .in(workingFolder)
        .env("WINEPREFIX", HOME.resolve("wine"))
        .env("WINEDEBUG", "-all")
        .env("WINEDLLOVERRIDES", "mscoree,mshtml,winemenubuilder.exe=")
        .env("WINEPATH", windows(MAVEN))
        .env("JAVA_HOME", windows(JDK))
        .env("XDG_CACHE_HOME", windows(HOME.resolve("cache")))
        .env(
            "JAVA_TOOL_OPTIONS",
            "-XX:-PrintWarnings -Djava.security.properties="
                + windows(HOME.resolve("java.security")));
  }

  private static String windows(Path path) {
    return "Z:" + path.toString().replace('/', '\\');
  }
}
