package dev.shadegrown.tests.outside;

import static com.google.common.truth.Truth.assertThat;

import dev.shadegrown.setup.Tools;
import dev.shadegrown.testkit.Command;
import dev.shadegrown.testkit.Scratch;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * Builds the manual's Gradle project, in both of Gradle's languages, against the installed jars.
 */
@Tag("tools")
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

  @Test
  void kotlinUsesAJavaShaderAndItsBinder() {
    fetchKotlin();
    Scratch.write(
        root.resolve("settings.gradle"),
        "pluginManagement { repositories { mavenLocal() } }; include 'app'");
    Path app = Demo.write(root.resolve("app"));
    Scratch.write(app.resolve("build.gradle.kts"), Manual.block(Demo.PAGE, "kapt("));
    Scratch.write(app.resolve("src/main/kotlin/App.kt"), Manual.block(Demo.PAGE, "fun main"));
    assertThat(run()).isEqualTo("[2.0, 4.0, 6.0]\n");

    // kapt shows these to the processor as Java with empty bodies.
    Scratch.write(
        app.resolve("src/main/kotlin/Factors.kt"),
        """
        package library

        object Factors { @JvmStatic fun adjust(factor: Float) = factor + 1 }

        @dev.shadegrown.Shader class Clear(val values: FloatArray)
        """);
    Demo.writeLibraryUser(app);
    String errors = gradle().run().err();
    assertThat(errors).containsMatch("Main.java:\\d+: error: .*adjust.*Kotlin");
    assertThat(errors).contains("[kotlin] Clear is Kotlin");
  }

  /** Maven fetches what Gradle would, which runs offline. It does not know Gradle's variants. */
  private void fetchKotlin() {
    List<String> artifacts = new ArrayList<>();
    for (String plugin : List.of("jvm", "kapt")) {
      artifacts.add(".%1$s:org.jetbrains.kotlin.%1$s.gradle.plugin:V:pom".formatted(plugin));
    }
    for (String tool :
        List.of(
            "build-tools-impl",
            "build-tools-compat",
            "scripting-compiler-embeddable",
            "annotation-processing-gradle")) {
      artifacts.add(":kotlin-" + tool + ":V");
    }
    for (String plugin :
        List.of(
            "kotlin-gradle-plugin", "kotlin-gradle-plugin-api", "fus-statistics-gradle-plugin")) {
      artifacts.addAll(List.of(":" + plugin + ":V:module", ":" + plugin + ":V:jar:gradle813"));
    }
    for (String artifact : artifacts) {
      String coordinates = "org.jetbrains.kotlin" + artifact.replace(":V", ":2.3.0");
      Installation.get().maven(root, "dependency:get", "-Dartifact=" + coordinates);
    }
  }

  @Test
  void onAJdk21EditingOnlyAWgslFileRegeneratesItsShader() {
    Scratch.write(root.resolve("settings.gradle"), "include 'app'");
    Scratch.write(
        root.resolve("app/build.gradle"), Manual.block(Demo.PAGE, "annotationProcessor("));
    Demo.write(root.resolve("app"));
    for (String entry : List.of("first", "second")) {
      Demo.writeWgsl(root.resolve("app"), entry);
      assertThat(gradle().env("JAVA_HOME", Tools.jdk21()).run().succeeded().out())
          .isEqualTo(Demo.OUTPUT);
      assertThat(Manual.read(root.resolve("app/build/classes/java/main/demo/Empty.json")))
          .contains(entry);
    }
  }

  private String run() {
    return gradle().run().succeeded().out();
  }

  private Command gradle() {
    return Command.of(
            Tools.gradle(),
            List.of("--quiet", "--offline", "--no-daemon", "--gradle-user-home", gradleHome),
            "-Dorg.gradle.jvmargs=-XX:TieredStopAtLevel=1",
            "-Dmaven.repo.local=" + Installation.get().repository,
            "-Pkotlin.compiler.execution.strategy=in-process",
            ":app:run")
        .env("JAVA_HOME", System.getProperty("java.home"))
        .in(root);
  }
}
