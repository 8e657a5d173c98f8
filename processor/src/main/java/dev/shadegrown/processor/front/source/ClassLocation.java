package dev.shadegrown.processor.front.source;

import java.util.List;

/** A class of the user's compiler, in terms that any thread may read. */
public final class ClassLocation {
  final SourceFile file;

  /** Those of the classes around it, then its own. */
  final List<String> simpleNames;

  ClassLocation(SourceFile file, List<String> simpleNames) {
    this.file = file;
    this.simpleNames = simpleNames;
  }
}
