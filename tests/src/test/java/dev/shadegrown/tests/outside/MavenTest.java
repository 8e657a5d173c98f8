package dev.shadegrown.tests.outside;

import static com.google.common.truth.Truth.assertThat;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.partitioningBy;
import static java.util.stream.Collectors.toList;

import dev.shadegrown.testkit.Command;
import dev.shadegrown.testkit.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import org.jacoco.core.analysis.Analyzer;
import org.jacoco.core.analysis.CoverageBuilder;
import org.jacoco.core.analysis.IClassCoverage;
import org.jacoco.core.data.ExecutionDataStore;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Builds the manual's Maven project against the installed jars. */
class MavenTest {
  private static final String POM = Manual.block(Demo.PAGE, "<project");
  static final String FAT_JAR_POM =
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
  @Tag("tools")
  void lomboksMembersWorkInAShaderAndJacocoSeesOnlyTheUsersClasses() throws IOException {
    Path project = Scratch.folder();
    String lombok = Manual.block(Demo.PAGE, "org.projectlombok");
    Scratch.write(
        project.resolve("pom.xml"),
        FAT_JAR_POM
            .replace("</annotationProcessorPaths>", lombok + "</annotationProcessorPaths>")
            .replace(
                "</dependencies>",
                lombok
                        .replace("path>", "dependency>")
                        .replace("</version>", "</version><scope>provided</scope>")
                    + "</dependencies>"));
    Scratch.write(
        project.resolve("src/main/java/demo/Main.java"),
        """
        package demo;

        import dev.shadegrown.*;
        import dev.shadegrown.runtime.*;
        import lombok.*;

        public class Main {
          @Data @AllArgsConstructor static class Body { private float mass; }

          @AllArgsConstructor static class Rate { float factor; }

          @Shader record Grow(@Uniform Rate rate, Body[] bodies) {
            @ComputeEntry void run(@Index int i) {
              bodies[i].setMass(bodies[i].getMass() * rate.factor);
            }
          }

          public static void main(String[] args) {
            Body[] bodies = {new Body(3)};
            try (Gpu gpu = Gpu.open()) {
              gpu.run(new Grow(new Rate(2), bodies), 1);
            }
            System.out.println(bodies[0]);
          }
        }
        """);
    Installation.get().maven(project, "package");
    assertThat(run(project).out()).isEqualTo("Main.Body(mass=6.0)\n");

    CoverageBuilder coverage = new CoverageBuilder();
    new Analyzer(new ExecutionDataStore(), coverage)
        .analyzeAll(project.resolve("target/classes").toFile());
    Map<Boolean, List<String>> counted =
        coverage.getClasses().stream()
            .collect(
                partitioningBy(
                    IClassCoverage::containsCode, mapping(IClassCoverage::getName, toList())));
    assertThat(counted.get(true)).containsExactly("demo/Main", "demo/Main$Grow");
    assertThat(counted.get(false))
        .containsAtLeast("demo/Main_GrowGpu", "demo/Main_GrowShader", "demo/Main_RateCodec");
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

  @Test
  void editingOnlyAWgslFileRegeneratesItsShader() {
    Path project = Scratch.folder();
    Scratch.write(project.resolve("pom.xml"), POM);
    for (String entry : List.of("first", "second")) {
      Demo.writeWgsl(project, entry);
      Installation.get().maven(project, "compile");
      assertThat(Manual.read(project.resolve("target/classes/demo/Empty.json"))).contains(entry);
    }
  }

  @Test
  void aBuildThatWatchesWgslCompilesOnlyAfterAChange() throws IOException {
    Path project = Scratch.folder();
    String option = "<compilerArgs><arg>-Ashadegrown.wgslWatched</arg></compilerArgs>";
    Scratch.write(
        project.resolve("pom.xml"),
        POM.replace("<configuration>", "<configuration>" + option)
            .replace("</plugins>", Manual.block("docs/wgsl.md", "dependset") + "</plugins>"));
    Path reflection = project.resolve("target/classes/demo/Empty.json");
    for (String entry : List.of("first", "second")) {
      Demo.writeWgsl(project, entry);
      Installation.get().maven(project, "compile");
      assertThat(Manual.read(reflection)).contains(entry);
    }
    Path compiled = reflection.resolveSibling("Empty.class");
    FileTime before = Files.getLastModifiedTime(compiled);
    Installation.get().maven(project, "compile");
    assertThat(Files.getLastModifiedTime(compiled)).isEqualTo(before);
  }

  private static Command.Result run(Path project) {
    return Command.of(Command.jdk("java"), "-jar", "target/demo-1.jar")
        .in(project)
        .run()
        .succeeded();
  }
}
