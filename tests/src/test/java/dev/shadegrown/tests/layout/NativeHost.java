package dev.shadegrown.tests.layout;

import dev.shadegrown.runtime.Gpu;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * Runs compiled cases on wgpu-native. As a program it takes a folder of them, which {@code
 * -Dlayout.keep=FOLDER} makes, so that a machine with a real GPU needs only a JVM.
 */
public final class NativeHost {
  private NativeHost() {}

  /** Runs every case in the folder, and exits with 1 if any is wrong. */
  public static void main(String[] args) throws IOException, ClassNotFoundException {
    Path folder = Path.of(args[0]);
    int failures = 0;
    try (Gpu gpu = Gpu.open();
        URLClassLoader loader = new URLClassLoader(new URL[] {folder.toUri().toURL()});
        Stream<Path> files = Files.list(folder)) {
      List<String> names =
          files
              .map(file -> file.getFileName().toString())
              .filter(name -> name.matches("Case\\d+\\.class"))
              .map(name -> name.replace(".class", ""))
              .sorted()
              .toList();
      for (String name : names) {
        try {
          check(gpu, new LayoutCase(loader.loadClass(name)));
        } catch (RuntimeException | AssertionError e) {
          failures++;
          System.out.println(name + ": " + e);
        }
      }
      System.out.println(names.size() + " cases, " + failures + " wrong, on " + gpu.adapter());
    }
    System.exit(failures == 0 ? 0 : 1);
  }

  static void check(Gpu gpu, LayoutCase subject) {
    Record actual = subject.create();
    gpu.run(actual, 1);
    subject.check("wgpu-native", actual);
  }
}
