package dev.shadegrown.tests.outside;

import static com.google.common.truth.Truth.assertThat;

import dev.shadegrown.testkit.Command;
import dev.shadegrown.testkit.Scratch;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Edits the manual's Maven project in the language server of Eclipse and VS Code. */
@Tag("tools")
class EclipseTest {
  private static final String POM = Manual.block(Demo.PAGE, "<project");
  private static final String HELPER =
      """
      package demo;

      class Helper {
        static float größer(float x) {
          return x + dev.shadegrown.std.Sdf.circle(dev.shadegrown.Builtins.vec2(0f), 0f);
        }
      }
      """;

  private final Installation installation = Installation.get();
  private final Path project = Demo.write(Scratch.folder().resolve("my project"));
  private final Path main = project.resolve("src/main/java/demo/Main.java");
  private final Path helper = main.resolveSibling("Helper.java");

  @Test
  void buildsShowsAnErrorAtItsLineAndBuildsAgain() throws Exception {
    // Maven fetches the plugins, which the server then finds offline.
    Path primer = Scratch.write(Demo.write(Scratch.folder()).resolve("pom.xml"), POM).getParent();
    installation.maven(primer, "test");
    Scratch.write(project.resolve("pom.xml"), POM);
    Scratch.write(helper, HELPER);
    String program = Files.readString(main).replace("*= factor", "*= Helper.größer(factor)");
    Scratch.write(main, program);
    long line = program.substring(0, program.indexOf("*=")).lines().count();

    try (EclipseServer eclipse = new EclipseServer()) {
      eclipse.open(project, installation.repository);
      eclipse.buildUntil(true, List::isEmpty);
      assertThat(run().succeeded().out()).isEqualTo(Demo.OUTPUT);

      eclipse.save(main, program.replace("größer(factor)", "größer(System.nanoTime())"));
      eclipse.buildUntil(false, isOnly("Main.java:" + line + ": [no-source]"));

      eclipse.save(main, program.replace("größer(factor)", "größer(factor) * 5"));
      eclipse.buildUntil(false, List::isEmpty);
      assertThat(run().succeeded().out()).isEqualTo("[10.0, 20.0, 30.0]\n");

      // Eclipse compiles only the helper, and runs no processor.
      eclipse.save(helper, HELPER.replace("x +", "x * x +"));
      eclipse.buildUntil(
          false, errors -> run().err().contains("IllegalStateException: demo.Helper has changed"));
      eclipse.buildUntil(true, List::isEmpty);
      assertThat(run().succeeded().out()).isEqualTo("[20.0, 40.0, 60.0]\n");

      // An error in a file that the shader's build does not compile.
      eclipse.save(helper, HELPER.replace("x +", "System.nanoTime() +"));
      eclipse.buildUntil(false, errors -> run().exit() != 0);
      eclipse.save(main, program);
      eclipse.buildUntil(false, isOnly("Helper.java:5: [no-source]"));
    }
  }

  private static Predicate<List<String>> isOnly(String error) {
    return errors -> errors.size() == 1 && errors.getFirst().contains(error);
  }

  private Command.Result run() {
    StringBuilder classPath = new StringBuilder("target/classes");
    for (String module : List.of("dsl-api", "std", "runtime")) {
      classPath.append(':').append(installation.jar(module, ""));
    }
    return Command.of(
            Command.jdk("java"),
            "--enable-native-access=ALL-UNNAMED",
            "-cp",
            classPath,
            "demo.Main")
        .in(project)
        .run();
  }
}
