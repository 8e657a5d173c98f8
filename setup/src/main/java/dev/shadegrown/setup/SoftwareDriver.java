package dev.shadegrown.setup;

import java.io.File;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Lavapipe, the Vulkan driver that runs shaders on the CPU, for a Linux machine with no GPU. */
public final class SoftwareDriver {
  /** The environment variables that {@link #environment} may set. */
  public static final List<String> VARIABLES =
      List.of(
          "VK_ADD_DRIVER_FILES",
          "VK_LOADER_DRIVERS_SELECT",
          "MESA_SHADER_CACHE_DIR",
          "LD_LIBRARY_PATH");

  private static final String MANIFEST = "shadegrown_lavapipe.json";

  private SoftwareDriver() {}

  /**
   * Returns what to add to the environment of a process so that it finds a driver, fetching that
   * first if need be. It is empty if there is a GPU, or if the user has chosen a driver. It is also
   * empty if there is no conda client; then the runtime says what to install.
   */
  public static Map<String, String> environment() {
    if (!System.getProperty("os.name").equals("Linux") || hasGpu(new File("/dev")) || isChosen()) {
      return Map.of();
    }
    Cache cache = Cache.ofUser();
    if (!cache.holds("lavapipe") && Conda.find().isEmpty()) {
      return Map.of();
    }
    Path folder = cache.entry("lavapipe", SoftwareDriver::install);
    String inherited = System.getenv().getOrDefault("LD_LIBRARY_PATH", "");
    return Map.of(
        "VK_ADD_DRIVER_FILES",
        folder.resolve(MANIFEST).toString(),
        // This hides the system's own lavapipe: version 22 silently ends long loops.
        "VK_LOADER_DRIVERS_SELECT",
        MANIFEST,
        // Another version of Mesa resizes the usual cache's index, which kills whoever has it
        // mapped.
        "MESA_SHADER_CACHE_DIR",
        folder.resolve("shaders").toString(),
        "LD_LIBRARY_PATH",
        folder.resolve("lib") + (inherited.isEmpty() ? "" : ":" + inherited));
  }

  /** Returns whether the user may open a GPU's device file. */
  static boolean hasGpu(File devices) {
    return Stream.of(devices, new File(devices, "dri"))
        .flatMap(folder -> Stream.ofNullable(folder.listFiles()).flatMap(Stream::of))
        .anyMatch(file -> file.getName().matches("renderD\\d+|nvidia\\d+") && file.canWrite());
  }

  private static boolean isChosen() {
    return Stream.of("VK_DRIVER_FILES", "VK_ICD_FILENAMES", "VK_ADD_DRIVER_FILES")
        .anyMatch(name -> !System.getenv().getOrDefault(name, "").isEmpty());
  }

  private static void install(Path folder) throws IOException {
    Path prefix = folder.resolve("prefix");
    Programs.progress("no GPU found, so shaders will run in software");
    Conda.find().orElseThrow().create(prefix, "mesa-lavapipe>=26", "libvulkan-loader");
    try (DirectoryStream<Path> manifests =
        Files.newDirectoryStream(prefix.resolve("share/vulkan/icd.d"), "lvp_icd*.json")) {
      Files.copy(manifests.iterator().next(), folder.resolve(MANIFEST));
    }
    // Only these go on the library path: the loader, and what a JVM may load too old a copy of.
    Path lib = Files.createDirectory(folder.resolve("lib"));
    for (String name : List.of("libvulkan.so.1", "libstdc++.so.6", "libgcc_s.so.1")) {
      Files.createSymbolicLink(lib.resolve(name), prefix.resolve("lib").resolve(name));
    }
  }
}
