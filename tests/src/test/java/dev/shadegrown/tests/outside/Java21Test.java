package dev.shadegrown.tests.outside;

import static com.google.common.truth.Truth.assertThat;

import dev.shadegrown.setup.Tools;
import dev.shadegrown.testkit.Command;
import dev.shadegrown.testkit.Javac;
import dev.shadegrown.testkit.Scratch;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** Builds and runs the manual's programs with the installed jars and a JDK 21 alone. */
class Java21Test {
  private final Installation installed = Installation.get();
  private final Path project = Demo.write(Scratch.folder());

  @Test
  void onTheClassPathWithNoFlag() {
    for (String name : new String[] {"Anywhere", "InPlace"}) {
      Scratch.write(
          project.resolve("src/main/java/demo/" + name + ".java"),
          Manual.block(Demo.PAGE, "class " + name));
    }
    Command.Result result =
        script(
            """
            javac -Xlint:all -Werror -cp "$LIBS" --processor-path "$PROCESSOR" -d out src/main/java/demo/*
            for name in Main Anywhere InPlace; do java -cp "$LIBS:out" demo.$name; done
            """);
    assertThat(result.out()).isEqualTo(Demo.OUTPUT.repeat(3));
  }

  @Test
  void onTheModulePath() {
    Scratch.write(
        project.resolve("src/main/java/module-info.java"), Manual.block(Demo.PAGE, "module demo"));
    Scratch.write(
        project.resolve("src/main/java/demo/Main.java"),
        Manual.block(Demo.PAGE, "class Main").replace("gpu.run", "Compute.onJvm().run"));
    Command.Result result = script(Manual.block(Demo.PAGE, "javac -p"));
    assertThat(result.out()).isEqualTo(Demo.OUTPUT);
    assertThat(result.err()).doesNotContain("WARNING");
  }

  @Test
  void withMaven() {
    Scratch.write(project.resolve("pom.xml"), MavenTest.FAT_JAR_POM);
    installed.mavenOn(Tools.jdk21(), project, "package");
    assertThat(script("java -jar target/demo-1.jar").out()).isEqualTo(Demo.OUTPUT);
  }

  @Test
  void theLaunchersJarCompilesRunsAndExports() {
    Scratch.write(
        project.resolve("Spot.java"), Javac.IMPORTS + Manual.block("docs/cli.md", "record Spot"));
    Command.Result result =
        script(
            """
            shadegrown() { java -jar '%s' "$@"; }
            shadegrown run src/main/java/demo/Main.java
            shadegrown export Spot.java -d web
            shadegrown import web/Spot.wgsl -d imported
            shadegrown preview Spot.java -o spot.png --size 8x8
            shadegrown doctor
            """
                .formatted(installed.checkout.resolve("cli/target/shadegrown.jar")));
    assertThat(result.out()).startsWith(Demo.OUTPUT);
    assertThat(result.out()).containsMatch("JDK +21");
    assertThat(Files.exists(project.resolve("spot.png"))).isTrue();
  }

  private Command.Result script(String commands) {
    String jdk = "PATH='" + Tools.jdk21().resolve("bin") + "':$PATH\n";
    return installed
        .shell(project, jdk + Manual.block(Demo.PAGE, "PROCESSOR=") + commands)
        .run()
        .succeeded();
  }
}
