package dev.shadegrown.setup;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The build step that puts wgpu-native and its licences among the runtime's classes. */
public final class PackNatives {
  private PackNatives() {}

  /**
   * Takes the runtime's folder of classes, a folder for the C headers, and {@code current} or
   * {@code all} for the platforms. The system property {@code wgpu.release} asks for the makers'
   * release even where there is a conda client, and may name a mirror of it.
   */
  public static void main(String[] args) throws IOException {
    Cache cache = Cache.ofUser();
    boolean all = args[2].equals("all");
    Optional<URI> mirror =
        Optional.ofNullable(System.getProperty("wgpu.release")).map(PackNatives::release);
    Optional<Conda> conda = all || mirror.isPresent() ? Optional.empty() : Conda.find();
    Map<Platform, Path> entries = new EnumMap<>(Platform.class);
    for (Platform platform : all ? List.of(Platform.values()) : List.of(Platform.current())) {
      entries.put(
          platform,
          conda.isPresent()
              ? WgpuNative.fromEither(cache, conda.get(), WgpuNative.RELEASE, platform.sha256)
              : WgpuNative.fromRelease(
                  cache, mirror.orElse(WgpuNative.RELEASE), platform, platform.sha256));
    }
    pack(entries, Path.of(args[0]), Path.of(args[1]));
  }

  private static URI release(String option) {
    return option.equals("true") ? WgpuNative.RELEASE : URI.create(option.replaceFirst("/?$", "/"));
  }

  static void pack(Map<Platform, Path> entries, Path classes, Path headers) throws IOException {
    Path natives = classes.resolve("dev/shadegrown/runtime/natives");
    Path licences = Files.createDirectories(classes.resolve("META-INF/licenses/wgpu-native"));
    for (Map.Entry<Platform, Path> entry : entries.entrySet()) {
      Path folder = entry.getValue();
      update(folder.resolve(entry.getKey().library()), natives.resolve(entry.getKey().id()));
      for (String header : WgpuNative.HEADERS) {
        update(folder.resolve(header), headers);
      }
      if (Files.exists(folder.resolve(WgpuNative.THIRD_PARTY))) {
        update(folder.resolve(WgpuNative.THIRD_PARTY), licences);
      }
    }
    for (String name : List.of("NOTICE", "LICENSE.MIT", "LICENSE.APACHE")) {
      if (!Files.exists(licences.resolve(name))) {
        try (InputStream text = PackNatives.class.getResourceAsStream(name)) {
          Files.copy(text, licences.resolve(name));
        }
      }
    }
  }

  /** Leaves an equal file alone, so that Maven sees nothing to do again. */
  private static void update(Path file, Path folder) throws IOException {
    Path copy = Files.createDirectories(folder).resolve(file.getFileName());
    if (!Files.exists(copy) || Files.mismatch(file, copy) >= 0) {
      Files.copy(file, copy, REPLACE_EXISTING);
    }
  }
}
