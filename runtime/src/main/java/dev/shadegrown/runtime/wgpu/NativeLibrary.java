package dev.shadegrown.runtime.wgpu;

import dev.shadegrown.runtime.GpuException;
import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.jar.JarEntry;
import org.jspecify.annotations.Nullable;

/** Finds wgpu-native among the runtime's resources and loads it, once. */
final class NativeLibrary {
  static final String PLATFORM = platform();

  private static @Nullable SymbolLookup symbols;

  private NativeLibrary() {}

  static MemorySegment function(String name) {
    return load().find(name).orElseThrow();
  }

  /** Loads the library; a failure is an exception that can be caught, and met again. */
  static synchronized SymbolLookup load() {
    if (symbols == null) {
      String file = System.mapLibraryName("wgpu_native");
      String resource = "/dev/shadegrown/runtime/natives/" + PLATFORM + '/' + file;
      URL url = NativeLibrary.class.getResource(resource);
      if (url == null) {
        throw new GpuException(
            "this shadegrown-runtime jar has no wgpu-native for "
                + PLATFORM
                + " ("
                + resource
                + "); build Shadegrown on that platform, or use a jar that was built for it");
      }
      try {
        symbols = load(url, file);
      } catch (IOException | URISyntaxException | IllegalArgumentException e) {
        throw new GpuException("cannot load wgpu-native from " + url + ": " + e.getMessage(), e);
      }
    }
    return symbols;
  }

  private static SymbolLookup load(URL url, String file) throws IOException, URISyntaxException {
    if (url.getProtocol().equals("file")) {
      return open(Path.of(url.toURI()));
    }
    URLConnection connection = url.openConnection();
    if (connection instanceof JarURLConnection jar) {
      JarEntry entry = jar.getJarEntry();
      Path home = Path.of(System.getProperty("user.home"));
      Path cached = new LibraryCache(home).unpack(url, file, entry.getCrc(), entry.getSize());
      if (cached != null) {
        return open(cached);
      }
    }
    Path directory = Files.createTempDirectory("shadegrown"); // Its owner's alone.
    Path library = directory.resolve(file);
    directory.toFile().deleteOnExit();
    library.toFile().deleteOnExit();
    try (InputStream in = connection.getInputStream()) {
      Files.copy(in, library);
    }
    return open(library);
  }

  @SuppressWarnings("restricted")
  private static SymbolLookup open(Path library) {
    return SymbolLookup.libraryLookup(library, Arena.global());
  }

  private static String platform() {
    String os = System.getProperty("os.name").toLowerCase(Locale.ROOT);
    String arch = System.getProperty("os.arch");
    return (os.startsWith("mac") ? "macos" : os.startsWith("windows") ? "windows" : os)
        + '-'
        + (arch.equals("amd64") ? "x86_64" : arch);
  }
}
