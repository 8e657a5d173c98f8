package dev.shadegrown.setup;

import static java.util.stream.Collectors.joining;

import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Installs conda-forge's packages with the user's own client. */
record Conda(Path client) {
  static Optional<Conda> find() {
    return Programs.find("micromamba", "mamba", "conda").map(Conda::new);
  }

  /** Makes a new environment at {@code prefix}. */
  void create(Path prefix, String... packages) throws IOException {
    Programs.progress(
        "fetching "
            + Stream.of(packages).filter(word -> !word.startsWith("--")).collect(joining(", "))
            + " from conda-forge");
    List<String> command = new ArrayList<>();
    command.addAll(List.of(client.toString(), "create", "--yes", "--quiet"));
    command.addAll(List.of("--prefix", prefix.toString()));
    command.addAll(List.of("--override-channels", "--channel", "conda-forge"));
    command.addAll(List.of(packages));
    Programs.run(new ProcessBuilder(command));
  }

  /** Returns the folder with a package's licences, which stay in the client's own cache. */
  static Path licences(Path prefix, String name) throws IOException {
    try (DirectoryStream<Path> records =
        Files.newDirectoryStream(prefix.resolve("conda-meta"), name + "-*.json")) {
      String record = Files.readString(records.iterator().next());
      String unpacked =
          JsonParser.parseString(record)
              .getAsJsonObject()
              .get("extracted_package_dir")
              .getAsString();
      return Path.of(unpacked, "info", "licenses");
    }
  }
}
