package dev.shadegrown.setup;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * The build step that marks the runtime's module descriptor as a class file of Java 17. Maven's jar
 * plugin ignores toolchains, and reads the descriptor with the JDK that Maven itself runs on.
 */
public final class MarkDescriptor {
  private static final int VERSION_OFFSET = 6;
  private static final short JAVA_17 = 61;

  private MarkDescriptor() {}

  /** Takes the path of {@code module-info.class}, whose format is the same in every version. */
  public static void main(String[] args) throws IOException {
    Path descriptor = Path.of(args[0]);
    ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(descriptor));
    if (bytes.getShort(VERSION_OFFSET) != JAVA_17) {
      Files.write(descriptor, bytes.putShort(VERSION_OFFSET, JAVA_17).array());
    }
  }
}
