package dev.shadegrown.processor.diagnostic;

import java.util.List;

/**
 * One message: a sentence that names what is wrong, why, and the fix, with notes at related places.
 */
public record Diagnostic(boolean error, Tag tag, Span span, String message, List<Note> notes) {
  /** A remark at a related place. */
  public record Note(Span span, String message) {}

  /** The message as the user reads it. */
  public String text() {
    return "[" + tag.id() + "] " + message;
  }
}
