package dev.shadegrown.tests.outside;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.shadegrown.testkit.Command;
import dev.shadegrown.testkit.Scratch;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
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
      assertBuilds(eclipse, true);
      assertThat(run().succeeded().out()).isEqualTo(Demo.OUTPUT);

      eclipse.save(main, program.replace("größer(factor)", "größer(System.nanoTime())"));
      List<String> errors = eclipse.build(false);
      assertWithMessage("%s", eclipse.log()).that(errors).hasSize(1);
      assertThat(errors.get(0)).startsWith("Main.java:" + line + ": [no-source]");

      eclipse.save(main, program.replace("größer(factor)", "größer(factor) * 5"));
      assertBuilds(eclipse, false);
      assertThat(run().succeeded().out()).isEqualTo("[10.0, 20.0, 30.0]\n");

      // Eclipse compiles only the helper, and runs no processor.
      eclipse.save(helper, HELPER.replace("x +", "x * x +"));
      assertBuilds(eclipse, false);
      assertThat(run().err()).contains("IllegalStateException: demo.Helper has changed");
      assertBuilds(eclipse, true);
      assertThat(run().succeeded().out()).isEqualTo("[20.0, 40.0, 60.0]\n");

      // An error in a file that this build does not compile.
      eclipse.save(helper, HELPER.replace("x +", "System.nanoTime() +"));
      assertBuilds(eclipse, false);
      eclipse.save(main, program);
      assertThat(eclipse.build(false).toString()).containsMatch("Helper.java:5: \\[no-source]");
    }
  }

  private static void assertBuilds(EclipseServer eclipse, boolean full) throws Exception {
    List<String> errors = eclipse.build(full);
    assertWithMessage("%s", eclipse.log()).that(errors).isEmpty();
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
