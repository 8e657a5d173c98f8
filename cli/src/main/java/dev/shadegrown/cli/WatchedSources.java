package dev.shadegrown.cli;

import java.io.File;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A file and those that it uses, with when each was last saved. */
final class WatchedSources {
  private final Path file;
  private final Map<File, String> stamps = new HashMap<>();
  private Supplier<List<Path>> wgslFiles = List::of;
  private final Map<Path, Outline> outlines = new HashMap<>();

  WatchedSources(Path file) {
    this.file = file;
  }

  /** Returns whether any was saved since it was last read. */
  boolean isStale() {
    // Only a compile, even one that fails, tells which these are.
    wgslFiles.get().forEach(this::watch);
    return stamps.entrySet().stream()
        .anyMatch(seen -> !seen.getValue().equals(stamp(seen.getKey())));
  }

  /** Returns what changes whenever one of them is written. */
  List<String> currentStamps() {
    return stamps.keySet().stream().map(WatchedSources::stamp).toList();
  }

  /** Reads them, the main file first. One whose text is unchanged gives the same object again. */
  List<Outline> read(InProcessJavac compiler) {
    wgslFiles = compiler::wgslFiles;
    stamps.replaceAll((source, _) -> stamp(source));
    watch(file);
    List<Outline> sources = SourceTree.closure(List.of(file), read -> outline(read, compiler));
    sources.forEach(source -> watch(source.file().path()));
    return sources;
  }

  /** Notes that they compile. Until then the files used before are watched too, for the fix. */
  void compiled(List<Outline> sources) {
    Stream<Path> java = sources.stream().map(each -> each.file().path());
    stamps
        .keySet()
        .retainAll(Stream.concat(java, wgslFiles.get().stream()).map(Path::toFile).toList());
  }

  private Outline outline(InputFile read, InProcessJavac compiler) {
    return outlines.compute(
        read.path(),
        (_, old) ->
            old != null && old.file().text().equals(read.text())
                ? old
                : new Outline(read, compiler));
  }

  private void watch(Path source) {
    stamps.computeIfAbsent(source.toFile(), WatchedSources::stamp);
  }

  private static String stamp(File source) {
    return source.lastModified() + " " + source.length();
  }
}
