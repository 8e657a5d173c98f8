package dev.shadegrown.setup;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URLConnection;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;

/** Fetches wgpu-native into a cache entry that holds the library and its two headers. */
final class WgpuNative {
  static final String VERSION = "27.0.4.0";
  static final List<String> HEADERS = List.of("webgpu.h", "wgpu.h");

  /** The licences of the Rust crates inside the library, which only conda-forge collects. */
  static final String THIRD_PARTY = "THIRDPARTY.yml";

  static final URI RELEASE =
      URI.create("https://github.com/gfx-rs/wgpu-native/releases/download/v" + VERSION + "/");

  private static final int TIMEOUT_MILLIS = 60_000;

  private WgpuNative() {}

  /** Fetches this machine's library from conda-forge, or if that fails from the makers' release. */
  static Path fromEither(Cache cache, Conda conda, URI release, String sha256) {
    Platform platform = Platform.current();
    if (cache.holds(entryName(platform))) {
      return fromRelease(cache, release, platform, sha256);
    }
    try {
      return fromConda(cache, conda, platform);
    } catch (SetupException condaFailure) {
      Programs.progress("conda-forge did not provide it, so trying the makers' release");
      try {
        return fromRelease(cache, release, platform, sha256);
      } catch (SetupException e) {
        throw new SetupException(e.getMessage() + "\nBefore that, " + condaFailure.getMessage());
      }
    }
  }

  private static String entryName(Platform platform) {
    return "wgpu-native-" + VERSION + "-" + platform.id();
  }

  private static Path fromConda(Cache cache, Conda conda, Platform platform) {
    return cache.entry(
        entryName(platform) + "-conda",
        folder -> {
          Path prefix = folder.resolve("prefix");
          conda.create(prefix, "wgpu-native=" + VERSION, "webgpu-headers");
          collect(prefix, platform, folder);
          copy(Conda.licences(prefix, "wgpu-native"), THIRD_PARTY, folder);
          Cache.delete(prefix);
        });
  }

  /** Fetches the makers' archive from the folder {@code release}, and refuses other bytes. */
  static Path fromRelease(Cache cache, URI release, Platform platform, String sha256) {
    return cache.entry(
        entryName(platform),
        folder -> {
          URI address = release.resolve(platform.archive());
          Path archive = folder.resolve(platform.archive());
          Programs.progress("fetching " + address);
          String actual = download(address, archive);
          if (!actual.equals(sha256)) {
            Files.delete(archive);
            throw new SetupException(
                "%s has the SHA-256 %s, not the pinned %s, so it was not used"
                    .formatted(address, actual, sha256));
          }
          try (FileSystem zip = FileSystems.newFileSystem(archive)) {
            collect(zip.getPath("/"), platform, folder);
          }
          Files.delete(archive);
        });
  }

  /** Saves a download and returns its SHA-256. */
  private static String download(URI address, Path file) {
    try {
      MessageDigest digest = MessageDigest.getInstance("SHA-256");
      URLConnection connection = address.toURL().openConnection();
      connection.setConnectTimeout(TIMEOUT_MILLIS);
      connection.setReadTimeout(TIMEOUT_MILLIS);
      try (InputStream in = new DigestInputStream(connection.getInputStream(), digest)) {
        Files.copy(in, file);
      }
      return HexFormat.of().formatHex(digest.digest());
    } catch (IOException | NoSuchAlgorithmException e) {
      throw new SetupException(
          "Could not download %s (put micromamba on the PATH to use conda-forge, or name a mirror with -Dwgpu.release=URL)"
              .formatted(address),
          e);
    }
  }

  private static void collect(Path tree, Platform platform, Path folder) throws IOException {
    copy(tree, platform.library(), folder);
    for (String header : HEADERS) {
      copy(tree, header, folder);
    }
  }

  /** Copies a file from anywhere in a tree, since each packager has its own layout. */
  private static void copy(Path tree, String name, Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(tree)) {
      Path file =
          files
              .filter(path -> path.endsWith(name))
              .findFirst()
              .orElseThrow(() -> new SetupException("wgpu-native's package has no " + name));
      Files.copy(file, folder.resolve(name));
    }
  }
}
