package dev.shadegrown.tests.outside;

import static com.google.common.truth.Truth.assertThat;

import dev.shadegrown.testkit.Command;
import dev.shadegrown.testkit.Scratch;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** Builds the manual's Maven project against the installed jars. */
class MavenTest {
  private static final String POM = Manual.block(Demo.PAGE, "<project");
  private static final String FAT_JAR_POM =
      POM.replace("</plugins>", Manual.block(Demo.PAGE, "maven-shade-plugin") + "</plugins>");

  @Test
  void aFatJarRunsAlone() {
    Path project = Demo.write(Scratch.folder());
    Scratch.write(project.resolve("pom.xml"), FAT_JAR_POM);
    Installation.get().maven(project, "package");
    Command.Result result = run(project);
    assertThat(result.out()).isEqualTo(Demo.OUTPUT);
    assertThat(result.err()).doesNotContain("WARNING");
  }

  @Test
  void editingOnlyAHelpersBodyRegeneratesTheShaderThatUsesIt() {
    Path root = Scratch.folder();
    Scratch.write(
        root.resolve("pom.xml"),
        """
        <project>
          <modelVersion>4.0.0</modelVersion>
          <groupId>demo</groupId><artifactId>root</artifactId><version>1</version>
          <packaging>pom</packaging>
          <modules><module>library</module><module>app</module></modules>
        </project>
        """);
    Scratch.write(
        root.resolve("library/pom.xml"),
        POM.replace("<artifactId>demo", "<artifactId>library").replace("-runtime", "-dsl-api"));
    String dependency =
        "<dependency><groupId>demo</groupId><artifactId>library</artifactId><version>1</version></dependency>";
    Scratch.write(
        root.resolve("app/pom.xml"),
        FAT_JAR_POM.replace("<dependencies>", "<dependencies>" + dependency));
    Demo.writeLibraryUser(root.resolve("app"));

    Demo.writeLibrary(root.resolve("library"), 0);
    Installation.get().maven(root, "package");
    assertThat(run(root.resolve("app")).out()).isEqualTo(Demo.OUTPUT);

    Demo.writeLibrary(root.resolve("library"), 8);
    Installation.get().maven(root, "package");
    assertThat(run(root.resolve("app")).out()).isEqualTo("[10.0, 20.0, 30.0]\n");
  }

  private static Command.Result run(Path project) {
    return Command.of(Command.jdk("java"), "-jar", "target/demo-1.jar")
        .in(project)
        .run()
        .succeeded();
  }
}
