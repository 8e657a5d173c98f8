package dev.shadegrown.tests.outside;

import static com.google.common.truth.Truth.assertThat;

import dev.shadegrown.setup.Tools;
import dev.shadegrown.testkit.Command;
import dev.shadegrown.testkit.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Builds a fresh copy of Shadegrown with a JDK 21, as a team does that has no other. */
@Tag("tools")
class BuildOnJava21Test {
  private final Path clone = Scratch.folder();
  private final Path repository = Scratch.folder();
  private final Path project = Demo.write(Scratch.folder());

  @Test
  void theLauncherRunsAndTheInstalledJarsNeedNoFlagOnEitherJava() throws IOException {
    Installation.copySources(clone);
    Installation.borrowRepository(repository);
    // The launcher would prefer the newer JDK that runs this test.
    Path launcher = clone.resolve("shadegrown");
    Files.writeString(
        launcher, Files.readString(launcher).replaceFirst("(?s) /usr/lib/jvm/\\*.*?; do", "; do"));
    Path jdk21 = Tools.jdk21();
    assertThat(on(jdk21, "\"$CLONE/shadegrown\" run src/main/java/demo/Main.java"))
        .isEqualTo(Demo.OUTPUT);
    assertThat(on(jdk21, "\"$CLONE/shadegrown\" doctor")).containsMatch("JDK +21");

    on(
        jdk21,
        "cd \"$CLONE\"; "
            + Manual.block(Demo.PAGE, "mvn install").strip()
            + " --batch-mode --quiet -Dmaven.repo.local=\"$REPOSITORY\"");
    String build =
        Manual.block(Demo.PAGE, "PROCESSOR=") + Manual.block(Demo.PAGE, "javac -cp \"$LIBS\"");
    assertThat(on(jdk21, build)).isEqualTo(Demo.OUTPUT);
    assertThat(on(Path.of(System.getProperty("java.home")), build)).isEqualTo(Demo.OUTPUT);
  }

  private String on(Path jdk, String script) {
    return Command.of("sh", "-ec", script)
        .env("JAVA_HOME", jdk)
        .env("PATH", jdk.resolve("bin") + ":" + System.getenv("PATH"))
        .env("MAVEN_OPTS", Installation.MAVEN_OPTIONS)
        .env("CLONE", clone)
        .env("REPOSITORY", repository)
        .in(project)
        .run()
        .succeeded()
        .out();
  }
}
