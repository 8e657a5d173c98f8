package dev.shadegrown.cli;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Finds the files that some files use, in the folders that their packages imply, as {@code java
 * File.java} does. javac's own source path would not do: it hides such files from processors.
 */
final class SourceTree {
  /** Turns the name of a generated class into that of the top-level class it comes from. */
  private static final Pattern GENERATED = Pattern.compile("(_[^.]*)?(Gpu|Shader|Codec)$");

  private final Compiler compiler;
  private final Map<Path, Outline> found = new LinkedHashMap<>();
  private final Set<String> declared = new HashSet<>();
  private final Deque<Outline> unvisited = new ArrayDeque<>();

  private SourceTree(Compiler compiler) {
    this.compiler = compiler;
  }

  /** Returns these files, in order, followed by all that they use. */
  static List<Outline> closure(List<Path> files, Compiler compiler) {
    SourceTree tree = new SourceTree(compiler);
    files.forEach(file -> tree.add(new Outline(SourceFile.read(file), compiler)));
    while (!tree.unvisited.isEmpty()) {
      tree.visit(tree.unvisited.remove());
    }
    return List.copyOf(tree.found.values());
  }

  private void add(Outline outline) {
    if (found.putIfAbsent(outline.file().path().toAbsolutePath().normalize(), outline) == null) {
      declared.addAll(outline.types().keySet());
      unvisited.add(outline);
    }
  }

  private void visit(Outline outline) {
    // One step up for the file's own name, and one for each part of its package.
    int depth = outline.packageName().isEmpty() ? 0 : outline.packageName().split("\\.", -1).length;
    Path root = outline.file().path().resolve("../".repeat(depth + 1)).normalize();
    for (String name : outline.mentions()) {
      for (String type : List.of(name, GENERATED.matcher(name).replaceFirst(""))) {
        Path file = root.resolve(type.replace('.', File.separatorChar) + ".java");
        if (!declared.contains(type) && Files.isRegularFile(file)) {
          Outline used = new Outline(SourceFile.read(file), compiler);
          if (used.types().containsKey(type) && !isGenerated(used)) {
            add(used);
          }
        }
      }
    }
  }

  /** An earlier {@code compile -d .} leaves generated sources beside the user's. */
  static boolean isGenerated(Outline outline) {
    return outline.file().text().contains("Generated(\"dev.shadegrown.");
  }
}
