package dev.shadegrown.tests.outside;

import dev.shadegrown.testkit.Scratch;
import java.nio.file.Files;
import java.nio.file.Path;

/** The sources of the outside projects. */
final class Demo {
  static final String PAGE = "docs/setup.md";

  /** What the manual's program prints. */
  static final String OUTPUT = "[2.0, 4.0, 6.0]\n";

  private Demo() {}

  /** Writes the manual's program into a project. */
  static Path write(Path project) {
    Scratch.write(project.resolve("src/main/java/demo/Main.java"), program());
    return project;
  }

  /** Writes the manual's program, changed to get its factor through the library. */
  static void writeLibraryUser(Path project) {
    Scratch.write(
        project.resolve("src/main/java/demo/Main.java"),
        program().replace("*= factor", "*= library.Factors.adjust(factor)"));
  }

  /** Writes a shader library, whose helper adds a number to the factor. */
  static void writeLibrary(Path project, int added) {
    Scratch.write(
        project.resolve("src/main/java/library/Factors.java"),
        """
        package library;

        @dev.shadegrown.ShaderLibrary
        public final class Factors {
          public static float adjust(float factor) {
            return factor + %d;
          }
        }
        """
            .formatted(added));
  }

  /** Writes a WGSL file with one entry, and its declaration unless that is there. */
  static void writeWgsl(Path project, String entry) {
    Path java = project.resolve("src/main/java/demo/Empty.java");
    if (!Files.exists(java)) {
      Scratch.write(
          java, "package demo; @dev.shadegrown.Shader(wgsl = \"empty.wgsl\") record Empty() {}");
    }
    Scratch.write(
        java.resolveSibling("empty.wgsl"), "@compute @workgroup_size(1) fn " + entry + "() {}");
  }

  private static String program() {
    return Manual.block(PAGE, "class Main");
  }
}
