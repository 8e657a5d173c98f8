package dev.shadegrown.setup;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds and runs other programs. */
final class Programs {
  private Programs() {}

  /** Returns the first of these programs that is on the PATH. */
  static Optional<Path> find(String... names) {
    String[] folders = System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1);
    return Stream.of(names)
        .flatMap(name -> Stream.of(name + ".exe", name + ".bat", name))
        .flatMap(name -> Stream.of(folders).map(folder -> new File(folder, name)))
        .filter(file -> file.isFile() && file.canExecute())
        .map(File::toPath)
        .findFirst();
  }

  /** Runs a program to its end and returns its output, which is shown only if it fails. */
  static String run(ProcessBuilder program) throws IOException {
    Process process = program.redirectErrorStream(true).start();
    process.getOutputStream().close();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    try {
      if (process.waitFor() != 0) {
        throw new SetupException(String.join(" ", program.command()) + " failed:\n" + output);
      }
    } catch (InterruptedException e) {
      process.destroy();
      Thread.currentThread().interrupt();
      throw new InterruptedIOException(program.command().get(0));
    }
    return output;
  }

  /** Tells the user why they are waiting. Standard output is left to the user's own program. */
  static void progress(String message) {
    System.err.println("shadegrown: " + message);
  }
}
