package dev.shadegrown.cli;

import java.io.File;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A file and those that it uses, with when each was last saved. */
final class WatchedSources {
  private final Path file;
  private final Map<File, String> stamps = new HashMap<>();

  WatchedSources(Path file) {
    this.file = file;
  }

  /** Returns whether any was saved since it was last read. */
  boolean isStale() {
    return stamps.entrySet().stream()
        .anyMatch(seen -> !seen.getValue().equals(stamp(seen.getKey())));
  }

  /** Reads them, the main file first. */
  List<Outline> read(InProcessJavac compiler) {
    stamps.replaceAll((source, _) -> stamp(source));
    watch(file);
    List<Outline> sources = SourceTree.closure(List.of(file), compiler);
    sources.forEach(source -> watch(source.file().path()));
    return sources;
  }

  /** Notes that they compile. Until then the files used before are watched too, for the fix. */
  void compiled(List<Outline> sources) {
    stamps.keySet().retainAll(sources.stream().map(each -> each.file().path().toFile()).toList());
  }

  private void watch(Path source) {
    stamps.computeIfAbsent(source.toFile(), WatchedSources::stamp);
  }

  private static String stamp(File source) {
    return source.lastModified() + " " + source.length();
  }
}
