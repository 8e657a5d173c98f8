package dev.shadegrown.processor.front.body;

import dev.shadegrown.processor.diagnostic.Diagnostic;
import dev.shadegrown.processor.diagnostic.Span;
import java.util.List;

/** Asks callers to specialise on their constant arguments, since an array's length hangs on one. */
final class NeedsConstant extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final transient Diagnostic otherwise;

  NeedsConstant(BodyTag tag, Span span, String message) {
    super(null, null, false, false);
    otherwise = new Diagnostic(true, tag, span, message, List.of());
  }

  /** What to throw from {@code f}: this, if a caller can still help, else the reported error. */
  RuntimeException from(Frame f) {
    if (!f.isEntry) {
      return this;
    }
    f.context.diagnostics.error(otherwise.tag(), otherwise.span(), otherwise.message());
    return new AbandonedStatement();
  }
}
