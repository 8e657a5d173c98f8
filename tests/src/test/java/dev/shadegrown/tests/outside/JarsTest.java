package dev.shadegrown.tests.outside;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.setup.Tools;
import dev.shadegrown.testkit.Command;
import java.io.File;
import java.io.IOException;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What {@code mvn install} puts in a repository. */
class JarsTest {
  private final Installation installed = Installation.get();

  @ParameterizedTest
  @CsvSource({
    "dsl-api, dev.shadegrown, dev/shadegrown/Vec3",
    "processor, dev.shadegrown.processor, dev/shadegrown/processor/ShadegrownProcessor",
    "std, dev.shadegrown.std, dev/shadegrown/std/Noise",
    "runtime, dev.shadegrown.runtime, dev/shadegrown/runtime/Gpu"
  })
  void eachLibraryHasAModuleNameSourcesAndJavadoc(String library, String module, String type)
      throws IOException {
    ModuleDescriptor descriptor =
        ModuleFinder.of(installed.jar(library, "")).find(module).orElseThrow().descriptor();
    assertThat(
            descriptor.exports().stream()
                .filter(export -> !export.isQualified())
                .toList()
                .toString())
        .doesNotContain("internal");
    assertThat(entries(library, "-sources")).contains(type + ".java");
    assertThat(entries(library, "-javadoc").toString()).contains(type + ".html");
  }

  @Test
  void theRuntimeHoldsWgpuNativeAndItsLicences() throws IOException {
    List<String> entries = entries("runtime", "");
    assertThat(entries.toString())
        .containsMatch("dev/shadegrown/runtime/natives/[\\w-]+/\\w*wgpu_native\\.");
    assertThat(entries)
        .containsAtLeast(
            "META-INF/licenses/wgpu-native/NOTICE",
            "META-INF/licenses/wgpu-native/LICENSE.MIT",
            "META-INF/licenses/twelvemonkeys/LICENSE.txt");
    assertThat(entries.toString())
        .doesNotContainMatch("com/twelvemonkeys/imageio/plugins|javax.imageio.spi");
  }

  /** Maven packs the jar with the tool of its own JDK, which may be older than the compiler's. */
  @Test
  void theJarToolOfJdk17ReadsTheRuntimesModule() {
    Command describe =
        Command.of(
            Tools.jdk17().resolve("bin/jar"),
            "--describe-module",
            "--file",
            installed.jar("runtime", ""));
    assertThat(describe.run().succeeded().out()).startsWith("dev.shadegrown.runtime");
  }

  /** The build that runs this test made the same jar, at another time and in another folder. */
  @ParameterizedTest
  @ValueSource(strings = {"dsl-api", "processor", "std"})
  void jarsAreReproducible(String library) throws IOException {
    Path copy = installed.jar(library, "");
    Path original = Manual.ROOT.resolve(library).resolve("target").resolve(copy.getFileName());
    assertWithMessage("the first byte in which %s differs", original)
        .that(Files.mismatch(original, copy))
        .isEqualTo(-1);
  }

  /** Only the package phase makes this jar, so it is compared with what would go into it. */
  @Test
  void theRuntimesJarIsReproducible() throws IOException {
    Path classes = Manual.ROOT.resolve("runtime/target/classes");
    try (ZipFile jar = new ZipFile(installed.jar("runtime", "").toFile());
        ZipFile reproducible = new ZipFile(installed.jar("std", "").toFile())) {
      long time = reproducible.getEntry("module-info.class").getTime();
      for (ZipEntry entry : jar.stream().toList()) {
        String name = entry.getName();
        // Copied entries, and the descriptor that is put back after them, have the times of other
        // jars.
        if (name.matches(".*(/shaded/|icc_).*|module-info.class")) {
          continue;
        }
        if (!entry.isDirectory()) {
          assertWithMessage("the time of %s", name).that(entry.getTime()).isEqualTo(time);
        }
        // The image package is rewritten to name the copied classes.
        if (!entry.isDirectory()
            && !name.matches("META-INF/(MANIFEST.MF|maven/.*)|.*/runtime/image/.*")) {
          byte[] packed = jar.getInputStream(entry).readAllBytes();
          assertWithMessage("the first byte in which %s differs", name)
              .that(Arrays.mismatch(packed, Files.readAllBytes(classes.resolve(name))))
              .isEqualTo(-1);
        }
      }
    }
  }

  /** Loads wgpu-native. */
  public static void main(String[] args) {
    System.out.print(Gpu.adapters().isEmpty() ? "none" : "found");
  }

  @Test
  void severalJvmsMayUnpackTheLibraryAtOnce(@TempDir Path home) {
    String classPath =
        installed.jar("runtime", "") + File.pathSeparator + System.getProperty("java.class.path");
    Command first =
        Command.of(
            Command.jdk("java"), "-Duser.home=" + home, "-cp", classPath, JarsTest.class.getName());
    List<Command.Running> jvms = Stream.generate(first::start).limit(4).toList();
    try {
      for (Command.Running jvm : jvms) {
        assertThat(jvm.await().succeeded().out()).isEqualTo("found");
      }
    } finally {
      jvms.forEach(Command.Running::close);
    }
    assertThat(home.resolve(".cache/shadegrown/natives").toFile().list()).hasLength(1);
  }

  private List<String> entries(String library, String classifier) throws IOException {
    try (ZipFile jar = new ZipFile(installed.jar(library, classifier).toFile())) {
      return jar.stream().map(ZipEntry::getName).toList();
    }
  }
}
