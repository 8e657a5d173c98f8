package dev.shadegrown.setup;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * The build step that lets Java 21 load the runtime and the launcher's jar. There {@code
 * java.lang.foreign} is a preview, and javac would mark its users to need a flag; the JVM itself
 * asks for none. So they are compiled for 22, whose class file format is the same, or on a JDK 21
 * with previews, and then marked as plain 21.
 */
public final class MarkClasses {
  /** Of the minor version, which marks a preview, and then the major one. */
  private static final int VERSION_OFFSET = 4;

  private static final int JAVA_17 = 61;
  private static final int JAVA_21 = 65;

  private MarkClasses() {}

  /** Takes a folder of classes. */
  public static void main(String[] args) throws IOException {
    mark(Path.of(args[0]));
  }

  /** Marks each class under a folder that is for a later Java, or for a preview. */
  public static void mark(Path folder) throws IOException {
    List<Path> classes;
    try (Stream<Path> files = Files.walk(folder)) {
      classes = files.filter(file -> file.toString().endsWith(".class")).toList();
    }
    for (Path file : classes) {
      // Maven's jar plugin ignores toolchains, and reads this with the JDK that Maven runs on.
      int version = file.endsWith("module-info.class") ? JAVA_17 : JAVA_21;
      ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(file));
      if (Integer.compareUnsigned(bytes.getInt(VERSION_OFFSET), version) > 0) {
        Files.write(file, bytes.putInt(VERSION_OFFSET, version).array());
      }
    }
  }
}
