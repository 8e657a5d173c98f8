package dev.shadegrown.processor.diagnostic;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Collects diagnostics, one for each tag and place however often that code is specialised. */
public final class Diagnostics {
  private record Key(Tag tag, String source, int start, int end) {}

  private final Map<Key, Diagnostic> found = new LinkedHashMap<>();
  private int errors;

  /** Records an error. */
  public void error(Tag tag, Span span, String message, Diagnostic.Note... notes) {
    errors++;
    add(new Diagnostic(true, tag, span, message, List.of(notes)));
  }

  /** Records a warning. */
  public void warning(Tag tag, Span span, String message, Diagnostic.Note... notes) {
    add(new Diagnostic(false, tag, span, message, List.of(notes)));
  }

  /** Counts every error reported, repeats included, so a stage can tell whether it added one. */
  public int errorCount() {
    return errors;
  }

  /** Everything recorded, in order. */
  public List<Diagnostic> all() {
    return List.copyOf(found.values());
  }

  private void add(Diagnostic diagnostic) {
    Span at = diagnostic.span().inUserCode();
    found.putIfAbsent(new Key(diagnostic.tag(), at.source(), at.start(), at.end()), diagnostic);
  }
}
