package dev.shadegrown.setup;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The programs that tests need: the one on the PATH, or else one fetched on first use. */
public final class Tools {
  private Tools() {}

  /** Returns the reference compiler of GLSL. */
  public static Path glslang() {
    return Programs.find("glslang", "glslangValidator")
        .orElseGet(() -> conda("glslang", "glslang").resolve("bin/glslang"));
  }

  /** Returns a C compiler that takes GCC's options. */
  public static Path cc() {
    return Programs.find("cc", "gcc", "clang")
        .orElseGet(() -> conda("gcc", "gcc").resolve("bin/gcc"));
  }

  /** Returns Gradle. */
  public static Path gradle() {
    // Its conda package depends on a JDK, which the user has already.
    return Programs.find("gradle")
        .orElseGet(() -> conda("gradle", "--no-deps", "gradle=9").resolve("bin/gradle"));
  }

  /** Returns the folder of Eclipse's language server, which holds {@code plugins}. */
  public static Path jdtls() {
    return conda("jdtls", "--no-deps", "jdtls").resolve("libexec/jdtls");
  }

  /** Returns the home of a JDK 17, the oldest that the processor runs on. */
  public static Path jdk17() {
    return jdk(17);
  }

  /** Returns the home of a JDK 21, the oldest that the runtime runs on. */
  public static Path jdk21() {
    return jdk(21);
  }

  private static Path jdk(int version) {
    String name = ".*\\b" + version + "\\b.*";
    File[] installed = new File(System.getProperty("java.home"), "..").listFiles();
    return Stream.of(requireNonNull(installed))
        .filter(home -> home.getName().matches(name) && new File(home, "bin/javac").exists())
        .map(File::toPath)
        .findFirst()
        .orElseGet(() -> conda("jdk" + version, "openjdk=" + version).resolve("lib/jvm"));
  }

  /** Returns a jar of Maven Central, given as {@code group:artifact:version}. */
  public static Path jar(String coordinates) {
    Cache.Installer copy =
        folder -> {
          Programs.progress("fetching " + coordinates + " with Maven");
          Programs.run(
              new ProcessBuilder(
                      "mvn",
                      "--batch-mode",
                      "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy",
                      "-Dartifact=" + coordinates,
                      "-DoutputDirectory=" + folder)
                  .directory(folder.toFile()));
        };
    String name = coordinates.substring(coordinates.indexOf(':') + 1).replace(':', '-');
    return Cache.ofUser().entry(name, copy).resolve(name + ".jar");
  }

  /** Returns Node.js. */
  public static Path node() {
    return Programs.find("node").orElseGet(() -> conda("node", "nodejs").resolve("bin/node"));
  }

  /** Returns npm, which needs the folder of {@link #node} on the PATH. */
  public static Path npm() {
    return Programs.find("npm").orElseGet(() -> node().resolveSibling("npm"));
  }

  /** Returns the {@code node_modules} folder of npm packages, given as {@code name@version}. */
  public static Path nodeModules(String... specs) {
    Path bin = requireNonNull(node().getParent());
    Cache.Installer install =
        folder -> {
          Programs.progress("fetching " + String.join(", ", specs) + " with npm");
          ProcessBuilder program =
              new ProcessBuilder(npm().toString(), "install", "--prefix", folder.toString());
          program.command().addAll(List.of(specs));
          program.environment().merge("PATH", bin.toString(), (path, added) -> added + ":" + path);
          Programs.run(program);
        };
    String name = "npm-" + String.join("+", specs).replace('/', '-');
    return Cache.ofUser().entry(name, install).resolve("node_modules");
  }

  /**
   * Returns a conda prefix with Mesa's software OpenGL and {@code lib/libEGL.so.1}. The system's is
   * never used, since Mesa 22 silently ends long loops.
   */
  public static Path mesa() {
    Cache.Installer install =
        folder -> {
          Path prefix = create(folder, "mesa-llvmpipe>=26", "libegl");
          // libEGL looks for drivers under etc, not where Mesa's package puts them.
          Files.createSymbolicLink(
              Files.createDirectories(prefix.resolve("etc")).resolve("glvnd"),
              prefix.resolve("share/glvnd"));
        };
    return Cache.ofUser().entry("mesa-opengl", install).resolve("prefix");
  }

  /** Returns Chromium, or Chrome. */
  public static Path chromium() {
    Cache.Installer unpack =
        root -> {
          Debian.unpack(root, "chromium");
          Debian.writeStarter(root, "usr/lib/chromium/chromium", "");
        };
    return Programs.find("chromium", "chromium-browser", "google-chrome", "chrome")
        .orElseGet(() -> Cache.ofUser().entry("chromium", unpack).resolve("run"));
  }

  /** Returns the environment that selects the distribution's own lavapipe, however old it is. */
  public static Map<String, String> distributionLavapipe() {
    Cache.Installer unpack =
        root -> {
          Debian.unpack(root, "mesa-vulkan-drivers");
          // The package's own manifest has the library's absolute path.
          Files.writeString(
              root.resolve("lavapipe.json"),
              """
              {"file_format_version": "1.0.0",
               "ICD": {"library_path": "libvulkan_lvp.so", "api_version": "1.1.0"}}
              """);
        };
    Path root = Cache.ofUser().entry("distribution-lavapipe", unpack);
    return Map.of(
        "VK_DRIVER_FILES", root.resolve("lavapipe.json").toString(),
        "VK_LOADER_DRIVERS_SELECT", "lavapipe.json",
        "LD_LIBRARY_PATH", root.resolve("usr/lib/x86_64-linux-gnu").toString());
  }

  /** Returns Wine, which runs programs for 64-bit Windows. */
  public static Path wine() {
    return Programs.find("wine")
        .orElseGet(() -> Cache.ofUser().entry("wine", Tools::unpackWine).resolve("run"));
  }

  private static void unpackWine(Path root) throws IOException {
    Debian.unpack(root, "wine64", "libwine", "libz-mingw-w64");
    // The package's script has the server's absolute path.
    Path server = root.resolve("usr/lib/wine/wineserver");
    Files.delete(server);
    Files.createSymbolicLink(server, Path.of("wineserver64"));
    // As the package's installer would, mark MinGW's zlib as one of Wine's own libraries.
    byte[] zlib = Files.readAllBytes(root.resolve("usr/x86_64-w64-mingw32/lib/zlib1.dll"));
    ByteBuffer.wrap(zlib).put(64, Arrays.copyOf("Wine builtin DLL".getBytes(ISO_8859_1), 32));
    Files.write(root.resolve("usr/lib/x86_64-linux-gnu/wine/x86_64-windows/zlib1.dll"), zlib);
    Debian.writeStarter(root, "usr/lib/wine/wine64", "");
  }

  /** Returns the home of a JDK for Windows. */
  public static Path windowsJdk() {
    return conda("windows-jdk", "--platform=win-64", "--no-deps", "openjdk=24")
        .resolve("Library/lib/jvm");
  }

  /** Returns the X server that needs no screen. */
  public static Path xvfb() {
    return Programs.find("Xvfb")
        .orElseGet(() -> Cache.ofUser().entry("xvfb", Tools::unpackXvfb).resolve("run"));
  }

  private static void unpackXvfb(Path root) throws IOException {
    // The libraries are those that AWT and GLFW load to open a window.
    Debian.unpack(root, "xvfb", "libxcursor1", "libxi6", "libxinerama1", "libxrandr2", "libxtst6");
    // Xvfb has the folder of its keymap compiler built in; an empty one makes it use the PATH.
    Path server = root.resolve("usr/bin/Xvfb");
    String bytes = Files.readString(server, ISO_8859_1);
    Files.writeString(server, bytes.replace("\0/usr/bin\0", "\0".repeat(10)), ISO_8859_1);
    boolean ownKeymaps = Files.exists(root.resolve("usr/share/X11/xkb/rules"));
    Debian.writeStarter(
        root, "usr/bin/Xvfb", ownKeymaps ? "-xkbdir \"$root/usr/share/X11/xkb\"" : "");
  }

  /** Returns the prefix of a cached conda environment. */
  private static Path conda(String name, String... arguments) {
    return Cache.ofUser().entry(name, folder -> create(folder, arguments)).resolve("prefix");
  }

  private static Path create(Path folder, String... arguments) throws IOException {
    String missing = "Put micromamba, mamba or conda on the PATH, to fetch " + folder.getFileName();
    Path prefix = folder.resolve("prefix");
    Conda.find().orElseThrow(() -> new SetupException(missing)).create(prefix, arguments);
    return prefix;
  }
}
