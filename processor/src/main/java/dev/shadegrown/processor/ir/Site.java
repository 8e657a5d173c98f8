package dev.shadegrown.processor.ir;

import dev.shadegrown.processor.diagnostic.Span;
import java.util.List;

/**
 * A place where a running shader reports to the host.
 *
 * @param exception the binary name of the JDK exception that the JVM would throw; empty for a print
 * @param format the message or the printed text, as {@code String.format} takes it; empty for none
 * @param arguments the types of the format's arguments. A failure has at most two words of them. A
 *     print's are scalars ({@code CHAR} for a char), enums, vectors, matrices and records.
 */
public record Site(String exception, String format, List<Type> arguments, Span span) {
  /** Whether this site prints, and does not fail. */
  public boolean prints() {
    return exception.isEmpty();
  }
}
