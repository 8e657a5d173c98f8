package dev.shadegrown.cli;

import dev.shadegrown.cli.check.CheckReport;
import dev.shadegrown.runtime.Adapter;
import dev.shadegrown.runtime.Feature;
import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.runtime.GpuException;
import dev.shadegrown.setup.Cache;
import dev.shadegrown.setup.SoftwareDriver;
import java.util.List;
import java.util.Locale;
import java.util.TreeMap;
import java.util.stream.Collectors;
import javax.tools.ToolProvider;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "doctor",
    description = "Show the JDK, wgpu-native and adapters, and what to install.")
final class DoctorCommand extends GpuCommand {
  @Option(
      names = "--check",
      description = "Run programs with known answers on the device, and print a report.")
  private boolean check;

  @Override
  int execute() throws InterruptedException {
    row("Shadegrown", Main.version());
    row(
        "System",
        String.join(
            " ",
            System.getProperty("os.name"),
            System.getProperty("os.version"),
            System.getProperty("os.arch")));
    return check ? check() : describeAll();
  }

  /** The report is for other people, so it names no folder of the user's. */
  private static int check() throws InterruptedException {
    row("JDK", Runtime.version() + ", " + System.getProperty("java.vendor"));
    row("wgpu-native", Gpu.WGPU_VERSION);
    Adapter adapter;
    try (Gpu gpu = Gpu.open()) {
      adapter = gpu.adapter();
    }
    describe(adapter, true);
    return new CheckReport(adapter, System.out).run() ? 0 : 1;
  }

  private static int describeAll() {
    row("JDK", Runtime.version() + " in " + System.getProperty("java.home"));
    row("Cache", Cache.ofUser().root());
    row("wgpu-native", Gpu.WGPU_VERSION);
    boolean compiles = ToolProvider.getSystemJavaCompiler() != null;
    if (!compiles) {
      row("Problem", "this Java has no compiler; install a JDK, version 21 or later");
    }
    try (Gpu gpu = Gpu.open()) {
      for (Adapter adapter : Gpu.adapters()) {
        describe(adapter, adapter.equals(gpu.adapter()));
        printLimits(adapter);
      }
      if (gpu.adapter().type() == Adapter.Type.SOFTWARE) {
        explainSoftware();
      }
    } catch (GpuException e) {
      row("Problem", e.getMessage());
      return 1;
    }
    return compiles ? 0 : 1;
  }

  private static void describe(Adapter adapter, boolean chosen) {
    System.out.println();
    row("Adapter", adapter + (chosen ? ", which Gpu.open() takes" : ""));
    row("  Type", adapter.type().name().toLowerCase(Locale.ROOT));
    row("  Id", adapter.id());
    row("  Driver", adapter.driver());
    row(
        "  Features",
        adapter.features().stream().map(Object::toString).collect(Collectors.joining(", ")));
    boolean longs = adapter.features().contains(Feature.SHADER_INT64);
    boolean doubles = longs && adapter.features().contains(Feature.SHADER_F64);
    row(
        "  double",
        doubles
            ? "native: the device's f64, in compute shaders"
            : "portable: exact integer arithmetic, which is slower");
    row(
        "  long",
        longs ? "native: the device's i64, in compute shaders" : "portable: two 32-bit words");
  }

  private static void printLimits(Adapter adapter) {
    System.out.println("  Limits");
    new TreeMap<>(adapter.limits())
        .forEach((name, value) -> System.out.printf(Locale.ROOT, "    %-44s %d%n", name, value));
  }

  private static void explainSoftware() {
    System.out.println(
        "\n"
            + "Shaders run in software. If this machine has a GPU, install its driver; on Linux"
            + " also the\n"
            + "Vulkan loader (libvulkan1), and let this user open /dev/dri/renderD*.");
    List<String> set =
        SoftwareDriver.VARIABLES.stream()
            .filter(name -> !System.getenv().getOrDefault(name, "").isEmpty())
            .toList();
    if (set.contains("VK_ADD_DRIVER_FILES")) {
      System.out.println("To use this driver without the launcher, as from Maven or an IDE:");
      set.forEach(name -> System.out.printf("  export %s='%s'%n", name, System.getenv(name)));
    }
  }

  private static void row(String label, @Nullable Object value) {
    System.out.printf("%-12s %s%n", label, value);
  }
}
