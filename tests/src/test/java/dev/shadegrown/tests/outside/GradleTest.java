package dev.shadegrown.tests.outside;

import static com.google.common.truth.Truth.assertThat;

import dev.shadegrown.setup.Tools;
import dev.shadegrown.testkit.Command;
import dev.shadegrown.testkit.Scratch;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/**
 * Builds the manual's Gradle project, in both of Gradle's languages, against the installed jars.
 */
class GradleTest {
  private final Path root = Scratch.folder();
  private final Path gradleHome = Scratch.folder();

  @Test
  void editingOnlyAHelpersBodyRegeneratesTheShaderThatUsesIt() {
    String script = Manual.block(Demo.PAGE, "annotationProcessor(");
    Scratch.write(root.resolve("settings.gradle"), "include 'library', 'app'");
    Scratch.write(root.resolve("library/build.gradle"), script.replace("-runtime", "-dsl-api"));
    Scratch.write(
        root.resolve("app/build.gradle.kts"),
        script + "dependencies { implementation(project(\":library\")) }");
    Demo.writeLibraryUser(root.resolve("app"));

    Demo.writeLibrary(root.resolve("library"), 0);
    assertThat(run()).isEqualTo(Demo.OUTPUT);

    Demo.writeLibrary(root.resolve("library"), 8);
    assertThat(run()).isEqualTo("[10.0, 20.0, 30.0]\n");
  }

  private String run() {
    return Command.of(
            Tools.gradle(),
            List.of("--quiet", "--offline", "--no-daemon", "--gradle-user-home", gradleHome),
            "-Dorg.gradle.jvmargs=-XX:TieredStopAtLevel=1",
            "-Dmaven.repo.local=" + Installation.get().repository,
            ":app:run")
        .env("JAVA_HOME", System.getProperty("java.home"))
        .in(root)
        .run()
        .succeeded()
        .out();
  }
}
