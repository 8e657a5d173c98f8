package dev.shadegrown.tests.outside;

import static com.google.common.truth.Truth.assertThat;

import dev.shadegrown.setup.Tools;
import dev.shadegrown.testkit.Command;
import dev.shadegrown.testkit.Scratch;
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

  private Command.Result script(String commands) {
    String jdk = "PATH='" + Tools.jdk21().resolve("bin") + "':$PATH\n";
    return installed
        .shell(project, jdk + Manual.block(Demo.PAGE, "PROCESSOR=") + commands)
        .run()
        .succeeded();
  }
}
