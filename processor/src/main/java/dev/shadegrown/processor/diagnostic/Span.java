package dev.shadegrown.processor.diagnostic;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A stretch of Java source, named without javac's types.
 *
 * @param source the key under which the front end finds the compilation unit again
 * @param file the file's simple name, as a stack trace shows it
 * @param start the offset of the first character
 * @param end the offset past the last character
 * @param line the one-based line
 * @param owner the binary name of the enclosing class
 * @param method the enclosing method's name, or empty
 * @param caller for library and built-in source, the call in the user's code that first led here
 */
public record Span(
    String source,
    String file,
    int start,
    int end,
    int line,
    String owner,
    String method,
    @Nullable Span caller) {
  /** The position of code that the compiler makes up. */
  public static final Span NONE = new Span("", "", 0, 0, 0, "", "", null);

  // Written out, since passes ask all the time, and a record's own is slow in a new JVM.
  @Override
  public boolean equals(@Nullable Object other) {
    return other == this
        || (other instanceof Span that
            && start == that.start
            && end == that.end
            && line == that.line
            && source.equals(that.source)
            && file.equals(that.file)
            && owner.equals(that.owner)
            && method.equals(that.method)
            && Objects.equals(caller, that.caller));
  }

  @Override
  public int hashCode() {
    return 31 * (31 * source.hashCode() + start) + Objects.hashCode(caller);
  }

  /** Returns this span as reached from {@code call}. */
  public Span calledFrom(@Nullable Span call) {
    return new Span(source, file, start, end, line, owner, method, call);
  }

  /** Returns the nearest position in the user's own code. */
  public Span inUserCode() {
    return caller == null ? this : caller.inUserCode();
  }
}
