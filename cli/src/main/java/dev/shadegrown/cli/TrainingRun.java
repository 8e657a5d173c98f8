package dev.shadegrown.cli;

import static java.util.Objects.requireNonNull;

import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Does what the commands do, once, so that the launcher can archive the classes they load. */
final class TrainingRun {
  private TrainingRun() {}

  /** Takes the list of classes to write, and starts itself again in a JVM that writes it. */
  public static void main(String[] args) throws Exception {
    if (args.length == 0) {
      runCommands();
    } else {
      List<String> options =
          List.of("-XX:DumpLoadedClassList=" + args[0], "-XX:TieredStopAtLevel=1");
      ChildJvm.run(options, List.of(), TrainingRun.class.getName(), List.of());
    }
  }

  private static void runCommands() throws Exception {
    try (TemporaryFolder temporary = TemporaryFolder.create();
        InputStream sample = requireNonNull(TrainingRun.class.getResourceAsStream("Sample.java"))) {
      Path folder = temporary.path();
      Path file = folder.resolve("Sample.java");
      Files.copy(sample, file);
      Main.execute("compile", file.toString(), "-d", folder.toString());
      Main.execute("run", file.toString());
      URL[] classPath = {folder.toUri().toURL()};
      try (URLClassLoader loader = new URLClassLoader(classPath)) {
        loader
            .loadClass("Sample")
            .getMethod("main", String[].class)
            .invoke(null, (Object) new String[0]);
      }
    }
  }
}
