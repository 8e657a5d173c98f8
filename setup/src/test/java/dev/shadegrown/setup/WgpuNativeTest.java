package dev.shadegrown.setup;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.sun.net.httpserver.HttpServer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.EnumMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The route through the makers' release, against a server on the loopback interface. */
class WgpuNativeTest {
  private final List<String> requests = new CopyOnWriteArrayList<>();
  private @TempDir Path folder;
  private HttpServer server;
  private URI release;
  private Cache cache;
  private String sha256;

  @BeforeEach
  void serve() throws Exception {
    byte[] archive =
        zip(
            "include/webgpu/webgpu.h",
            "include/webgpu/wgpu.h",
            "lib/libwgpu_native.a",
            "lib/libwgpu_native.so",
            "lib/libwgpu_native.dylib",
            "lib/wgpu_native.dll");
    sha256 = HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(archive));
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    // The real release redirects to its files too.
    server.createContext(
        "/v27/",
        exchange -> {
          requests.add(exchange.getRequestURI().getPath());
          exchange.getResponseHeaders().set("Location", "/file");
          exchange.sendResponseHeaders(302, -1);
          exchange.close();
        });
    server.createContext(
        "/file",
        exchange -> {
          exchange.sendResponseHeaders(200, archive.length);
          exchange.getResponseBody().write(archive);
          exchange.close();
        });
    server.start();
    release = URI.create("http://127.0.0.1:" + server.getAddress().getPort() + "/v27/");
    cache = new Cache(folder.resolve("a cache"));
  }

  @AfterEach
  void stop() {
    server.stop(0);
  }

  @Test
  void packsAllSixPlatformsWithTheLicences() throws IOException {
    Map<Platform, Path> entries = new EnumMap<>(Platform.class);
    for (Platform platform : Platform.values()) {
      entries.put(platform, WgpuNative.fromRelease(cache, release, platform, sha256));
    }
    PackNatives.pack(entries, folder.resolve("classes"), folder.resolve("include"));

    assertThat(requests)
        .containsExactly(
            "/v27/wgpu-linux-x86_64-release.zip",
            "/v27/wgpu-linux-aarch64-release.zip",
            "/v27/wgpu-macos-x86_64-release.zip",
            "/v27/wgpu-macos-aarch64-release.zip",
            "/v27/wgpu-windows-x86_64-msvc-release.zip",
            "/v27/wgpu-windows-aarch64-msvc-release.zip");
    for (String library :
        List.of(
            "linux-x86_64/libwgpu_native.so",
            "linux-aarch64/libwgpu_native.so",
            "macos-x86_64/libwgpu_native.dylib",
            "macos-aarch64/libwgpu_native.dylib",
            "windows-x86_64/wgpu_native.dll",
            "windows-aarch64/wgpu_native.dll")) {
      assertThat(read("classes/dev/shadegrown/runtime/natives/" + library))
          .isEqualTo("lib/" + Path.of(library).getFileName());
    }
    assertThat(read("include/wgpu.h")).isEqualTo("include/webgpu/wgpu.h");
    assertThat(read("classes/META-INF/licenses/wgpu-native/NOTICE")).contains(WgpuNative.VERSION);
  }

  @Test
  void refusesOtherBytesAndKeepsNothingOfThem() {
    Platform platform = Platform.LINUX_X86_64;
    SetupException error =
        assertThrows(
            SetupException.class,
            () -> WgpuNative.fromRelease(cache, release, platform, platform.sha256));
    assertThat(error).hasMessageThat().contains(sha256 + ", not the pinned " + platform.sha256);

    WgpuNative.fromRelease(cache, release, platform, sha256);
    assertThat(requests).hasSize(2);
  }

  @Test
  void takesTheReleaseWhenCondaForgeIsOutOfReach() throws IOException {
    Path calls = folder.resolve("calls");
    Path client = folder.resolve("micromamba");
    Files.writeString(client, "#!/bin/sh\necho >>'%s'\necho no route\nexit 1\n".formatted(calls));
    assertThat(client.toFile().setExecutable(true)).isTrue();
    Conda conda = new Conda(client);

    SetupException error =
        assertThrows(
            SetupException.class,
            () -> WgpuNative.fromEither(cache, conda, release.resolve("/no/"), sha256));
    assertThat(error).hasMessageThat().containsMatch("(?s)Could not download.*no route");
    for (int build = 0; build < 2; build++) {
      Path entry = WgpuNative.fromEither(cache, conda, release, sha256);
      assertThat(Files.exists(entry.resolve(Platform.current().library()))).isTrue();
    }
    // The second build waits for neither.
    assertThat(Files.readAllLines(calls)).hasSize(2);
    assertThat(requests).hasSize(1);
  }

  @Test
  void concurrentBuildsDownloadOnce() {
    IntStream.range(0, 8)
        .parallel()
        .forEach(i -> WgpuNative.fromRelease(cache, release, Platform.MACOS_AARCH64, sha256));
    assertThat(requests).hasSize(1);
  }

  @Test
  void aFailedDownloadSaysWhatToDo() {
    SetupException error =
        assertThrows(
            SetupException.class,
            () ->
                WgpuNative.fromRelease(
                    cache, release.resolve("/no/"), Platform.LINUX_X86_64, sha256));
    assertThat(error).hasMessageThat().contains("micromamba");
  }

  @Test
  void knowsEachJvmsNamesForAPlatform() {
    assertThat(Platform.of("Linux", "amd64")).isEqualTo(Platform.LINUX_X86_64);
    assertThat(Platform.of("Mac OS X", "x86_64")).isEqualTo(Platform.MACOS_X86_64);
    assertThat(Platform.of("Mac OS X", "aarch64")).isEqualTo(Platform.MACOS_AARCH64);
    assertThat(Platform.of("Windows 11", "amd64")).isEqualTo(Platform.WINDOWS_X86_64);
    assertThat(Platform.of("Windows 11", "aarch64")).isEqualTo(Platform.WINDOWS_AARCH64);
    assertThrows(SetupException.class, () -> Platform.of("Linux", "riscv64"));
  }

  private String read(String path) throws IOException {
    return Files.readString(folder.resolve(path));
  }

  /** Returns an archive in which each file holds its own name. */
  private static byte[] zip(String... names) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
      for (String name : names) {
        zip.putNextEntry(new ZipEntry(name));
        zip.write(name.getBytes(UTF_8));
      }
    }
    return bytes.toByteArray();
  }
}
