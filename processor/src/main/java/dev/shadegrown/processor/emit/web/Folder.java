package dev.shadegrown.processor.emit.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonParseException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The export's folder, in which it changes only files that are still as it wrote them. */
final class Folder {
  private static final String MANIFEST = ".shadegrown-export.json";
  private static final Gson GSON = new GsonBuilder().setPrettyPrinting().create();

  /**
   * What the last export wrote.
   *
   * @param files the digest of each file, by its path
   * @param units all that it had, for a build that compiles only some classes
   */
  private record Manifest(@Nullable Map<String, String> files, @Nullable List<Unit> units) {}

  private final Path root;
  private final Map<String, String> written;
  private final List<Unit> units;

  Folder(Path root) throws IOException {
    this.root = root.toAbsolutePath().normalize();
    if (Files.exists(root) && !Files.isDirectory(root)) {
      throw new IOException(root + " is a file; export to a folder");
    }
    Manifest manifest = readManifest();
    written = Objects.requireNonNullElse(manifest.files(), Map.of());
    units = Objects.requireNonNullElse(manifest.units(), List.of());
  }

  private Manifest readManifest() throws IOException {
    Path file = root.resolve(MANIFEST);
    try {
      Manifest read = Files.exists(file) ? GSON.fromJson(text(file), Manifest.class) : null;
      return read == null ? new Manifest(null, null) : read;
    } catch (JsonParseException e) {
      throw new IOException(file + " is damaged; delete it and the files that were exported", e);
    }
  }

  /** What earlier builds exported. */
  List<Unit> units() {
    return units;
  }

  /** Whether writing this text would lose nothing of anyone else's. */
  boolean isFree(String path, String text) throws IOException {
    Path file = resolve(path);
    return !Files.exists(file, NOFOLLOW_LINKS)
        || has(file, written.get(path))
        || has(file, Digests.of(text));
  }

  /** Makes these the export's files; if one is in the way, it changes nothing. */
  void replace(Map<String, String> files, List<Unit> all) throws IOException {
    Map<String, String> digests = new TreeMap<>();
    for (Map.Entry<String, String> file : files.entrySet()) {
      if (!isFree(file.getKey(), file.getValue())) {
        String why =
            written.containsKey(file.getKey())
                ? " was edited after the last export"
                : " was not written by the export";
        throw new IOException(
            resolve(file.getKey())
                + why
                + ", and would be lost; move or delete it, or export to another folder");
      }
      digests.put(file.getKey(), Digests.of(file.getValue()));
    }
    for (Map.Entry<String, String> old : written.entrySet()) {
      if (!files.containsKey(old.getKey())) {
        remove(resolve(old.getKey()), old.getValue());
      }
    }
    for (Map.Entry<String, String> file : files.entrySet()) {
      write(resolve(file.getKey()), file.getValue());
    }
    if (files.isEmpty()) {
      Files.deleteIfExists(root.resolve(MANIFEST));
    } else {
      write(root.resolve(MANIFEST), GSON.toJson(new Manifest(digests, all)) + "\n");
    }
  }

  private void remove(Path file, String digest) throws IOException {
    if (!has(file, digest)) {
      return;
    }
    Files.delete(file);
    Path parent = requireNonNull(file.getParent());
    try (Stream<Path> rest = Files.list(parent)) {
      if (!parent.equals(root) && !Files.isSymbolicLink(parent) && rest.findAny().isEmpty()) {
        Files.delete(parent);
      }
    }
  }

  /** Leaves a file alone that is up to date, so that a development server does not reload. */
  private static void write(Path file, String text) throws IOException {
    if (!Files.exists(file) || !text(file).equals(text)) {
      Files.createDirectories(requireNonNull(file.getParent()));
      Files.write(file, text.getBytes(UTF_8));
    }
  }

  private static boolean has(Path file, @Nullable String digest) throws IOException {
    return Files.isRegularFile(file, NOFOLLOW_LINKS) && Digests.of(text(file)).equals(digest);
  }

  private static String text(Path file) throws IOException {
    return new String(Files.readAllBytes(file), UTF_8);
  }

  private Path resolve(String path) throws IOException {
    Path file = root.resolve(path).normalize();
    if (!file.startsWith(root)) {
      throw new IOException(root.resolve(MANIFEST) + " names a file outside its folder; delete it");
    }
    return file;
  }
}
