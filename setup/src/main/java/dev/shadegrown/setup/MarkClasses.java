package dev.shadegrown.setup;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * The build step that lets Java 21 load the runtime. There {@code java.lang.foreign} is a preview,
 * and javac would mark its users to need a flag; the JVM itself asks for none. So the runtime is
 * compiled for 22, whose class file format is the same, and then marked as 21.
 */
public final class MarkClasses {
  private static final int VERSION_OFFSET = 6;
  private static final short JAVA_17 = 61;
  private static final short JAVA_21 = 65;

  private MarkClasses() {}

  /** Takes a folder of classes. */
  public static void main(String[] args) throws IOException {
    mark(Path.of(args[0]));
  }

  /** Marks each class under a folder that is for a later Java. */
  public static void mark(Path folder) throws IOException {
    List<Path> classes;
    try (Stream<Path> files = Files.walk(folder)) {
      classes = files.filter(file -> file.toString().endsWith(".class")).toList();
    }
    for (Path file : classes) {
      // Maven's jar plugin ignores toolchains, and reads this with the JDK that Maven runs on.
      short version = file.endsWith("module-info.class") ? JAVA_17 : JAVA_21;
      ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(file));
      if (bytes.getShort(VERSION_OFFSET) > version) {
        Files.write(file, bytes.putShort(VERSION_OFFSET, version).array());
      }
    }
  }
}
