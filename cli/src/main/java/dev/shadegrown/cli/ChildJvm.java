package dev.shadegrown.cli;

import dev.shadegrown.setup.SetupException;
import dev.shadegrown.setup.SoftwareDriver;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Runs whatever uses the GPU. It needs a process of its own, since the software driver is chosen by
 * environment variables, and since the launcher's JVM is tuned to start fast, not to run fast.
 */
final class ChildJvm {
  private ChildJvm() {}

  /** Returns this JVM's class path, followed by more entries. */
  static String classPath(List<Path> more) {
    return Stream.concat(
            Stream.of(System.getProperty("java.class.path")), more.stream().map(Path::toString))
        .collect(Collectors.joining(File.pathSeparator));
  }

  /** Runs a class with this process's input and output, and returns its exit code. */
  static int run(List<String> options, List<Path> more, String mainClass, List<String> arguments)
      throws IOException, InterruptedException {
    Process child = start(options, more, mainClass, arguments);
    Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(child)));
    return child.waitFor();
  }

  /** Starts a class with this process's input and output. The caller must see that it ends. */
  static Process start(
      List<String> options, List<Path> more, String mainClass, List<String> arguments)
      throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of("--enable-native-access=ALL-UNNAMED", "-cp", classPath(more)));
    String archive = System.getProperty("shadegrown.archive");
    if (archive != null) {
      command.addAll(List.of("-XX:SharedArchiveFile=" + archive, "-Xlog:disable"));
    }
    if (System.getProperty("os.name").startsWith("Mac")) {
      // GLFW needs the first thread for its windows, and AWT's images must then not claim it.
      command.addAll(List.of("-XstartOnFirstThread", "-Djava.awt.headless=true"));
    }
    command.addAll(options);
    command.add(mainClass);
    command.addAll(arguments);
    ProcessBuilder builder = new ProcessBuilder(command).inheritIO();
    try {
      builder.environment().putAll(SoftwareDriver.environment());
    } catch (SetupException e) {
      // The program may need no GPU, and otherwise the runtime says what to install.
      System.err.println("shadegrown: " + e.getMessage());
    }
    return builder.start();
  }

  private static void stop(Process child) {
    if (child.isAlive()) {
      child.destroy();
      child.onExit().join();
    }
  }
}
