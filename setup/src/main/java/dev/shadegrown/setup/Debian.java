package dev.shadegrown.setup;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;

/**
 * Unpacks the distribution's own packages into a folder, for programs that conda-forge lacks. It
 * needs no root, and changes nothing outside that folder.
 */
final class Debian {
  private Debian() {}

  /** Unpacks a package into {@code root}, with whatever else it needs that is not installed. */
  static void unpack(Path root, String name, String... companions) throws IOException {
    Path apt =
        Programs.find("apt-get")
            .orElseThrow(() -> new SetupException("Install " + name + " and put it on the PATH"));
    Programs.progress("fetching " + name + " with apt-get");
    Path state = root.resolve("apt");
    Files.createDirectories(state.resolve("lists/partial"));
    Files.createDirectories(state.resolve("archives/partial"));
    apt(apt, state, List.of("update"));
    List<String> install =
        new ArrayList<>(
            List.of("install", "--download-only", "--reinstall", "--no-install-recommends", name));
    install.addAll(List.of(companions));
    apt(apt, state, install);
    try (DirectoryStream<Path> archives =
        Files.newDirectoryStream(state.resolve("archives"), "*.deb")) {
      for (Path archive : archives) {
        Programs.run(new ProcessBuilder("dpkg-deb", "-x", archive.toString(), root.toString()));
      }
    }
    Cache.delete(state);
  }

  /**
   * Writes the script {@code root/run}, which starts an unpacked program with the unpacked
   * libraries. In {@code options}, {@code $root} stands for the folder.
   */
  static void writeStarter(Path root, String program, String options) throws IOException {
    if (!Files.exists(root.resolve(program))) {
      throw new SetupException(
          "This distribution's package has no %s: install it and put it on the PATH"
              .formatted(Path.of(program).getFileName()));
    }
    String script =
        """
        #!/bin/sh
        root=$(dirname "$0") abi=$(uname -m)-linux-gnu
        export LD_LIBRARY_PATH="$root/usr/lib/$abi:$root/lib/$abi:$root/usr/lib/$abi/pulseaudio"
        export PATH="$root/usr/bin:$PATH"
        export FONTCONFIG_FILE="$root/fonts.conf"
        exec "$root/%s" %s "$@"
        """
            .formatted(program, options);
    // With no font at all, Chromium's pages crash.
    Files.writeString(
        root.resolve("fonts.conf"),
        """
        <fontconfig>
          <dir prefix="relative">usr/share/fonts</dir>
          <dir>/usr/share/fonts</dir>
          <cachedir prefix="xdg">fontconfig</cachedir>
        </fontconfig>
        """);
    Path file = Files.writeString(root.resolve("run"), script);
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwxr-xr-x"));
  }

  private static void apt(Path apt, Path state, List<String> arguments) throws IOException {
    List<String> command = new ArrayList<>(List.of(apt.toString(), "--yes", "--quiet"));
    command.addAll(List.of("-o", "Dir::State::Lists=" + state.resolve("lists")));
    command.addAll(List.of("-o", "Dir::Cache=" + state, "-o", "Debug::NoLocking=true"));
    command.addAll(arguments);
    Programs.run(new ProcessBuilder(command));
  }
}
