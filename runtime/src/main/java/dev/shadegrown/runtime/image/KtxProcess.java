package dev.shadegrown.runtime.image;

import static java.util.Objects.requireNonNull;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.FileSystemNotFoundException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.util.ktx.KTX;

/**
 * Runs {@link LibKtx} in a JVM of its own, because that library crashes on some damaged files. The
 * process is kept for the next file, and ends when its input does, with this JVM.
 */
final class KtxProcess {
  private static @Nullable Process running;

  private KtxProcess() {}

  /**
   * Returns a KTX2 file with no supercompression, in which Basis Universal has become {@code
   * target}.
   */
  static synchronized byte[] decode(byte[] file, String target) throws IOException {
    if (running == null || !running.isAlive()) {
      running = start();
    }
    Process process = running;
    String error;
    try {
      var request = new DataOutputStream(process.getOutputStream());
      request.writeUTF(target);
      request.writeInt(file.length);
      request.write(file);
      request.flush();
      var answer = new DataInputStream(process.getInputStream());
      error = answer.readUTF();
      if (error.isEmpty()) {
        byte[] decoded = new byte[answer.readInt()];
        answer.readFully(decoded);
        return decoded;
      }
    } catch (IOException ended) {
      process.destroyForcibly();
      running = null;
      error = "its decoder crashed";
    }
    throw new IOException(ImageDecoder.DAMAGED + error);
  }

  private static Process start() throws IOException {
    // Loading the library unpacks it, beside LWJGL's own.
    Path natives = Path.of(requireNonNull(KTX.getLibrary().getPath())).getParent();
    List<String> classPath = new ArrayList<>();
    for (Class<?> type : List.of(LibKtx.class, KTX.class, MemoryUtil.class)) {
      try {
        classPath.add(
            Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI()).toString());
      } catch (URISyntaxException | FileSystemNotFoundException | IllegalArgumentException e) {
        throw new IOException(
            "its decoder needs " + type.getName() + " in a jar or a folder on the disk", e);
      }
    }
    var command =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            // Nothing but answers may reach its output, and a crash is to leave no file.
            "-Xlog:disable",
            "-XX:+DisplayVMOutputToStderr",
            "-XX:+SuppressFatalErrorMessage",
            "-XX:-CreateCoredumpOnCrash",
            "-XX:+UseSerialGC",
            "-XX:TieredStopAtLevel=1",
            "--enable-native-access=ALL-UNNAMED",
            "-Dorg.lwjgl.librarypath=" + natives,
            "-cp",
            String.join(File.pathSeparator, classPath),
            LibKtx.class.getName());
    command.environment().keySet().removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS"));
    return command.redirectError(ProcessBuilder.Redirect.DISCARD).start();
  }
}
