package dev.shadegrown.processor;

import dev.shadegrown.processor.diagnostic.Diagnostic;
import dev.shadegrown.processor.diagnostic.Explained;
import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.diagnostic.Tag;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletionException;
import java.util.stream.Stream;

/** What can go wrong around the stages. */
enum BuildTag implements Tag {
  @Explained(
      what = "A record or a final class has an entry, but no `@Shader`.",
      fix = "Add `@Shader`.")
  NOT_A_SHADER,
  @Explained(
      what = "A generated file cannot be written, as when a class of that name exists.",
      fix = "Rename that class or the shader, or free the output directory.")
  OUTPUT,
  @Explained(
      what = "The compiler failed on code that it should have translated or refused.",
      fix = "Report it with the shader's source; `-Ashadegrown.trace` adds the stack trace.")
  INTERNAL;

  static Diagnostic unwritable(IOException e, Span span) {
    String message =
        "a generated file cannot be written ("
            + e.getMessage()
            + "); if a class has its name, rename one of them";
    return new Diagnostic(true, OUTPUT, span, message, List.of());
  }

  static Diagnostic internal(Throwable failure, Span span, boolean trace) {
    if (failure instanceof CompletionException && failure.getCause() != null) {
      return internal(failure.getCause(), span, trace);
    }
    StringWriter text = new StringWriter();
    text.write(
        "Shadegrown failed on this class, which is its own fault; please report it, with the"
            + " source: ");
    if (trace) {
      failure.printStackTrace(new PrintWriter(text, true));
    } else {
      text.write(
          Objects.requireNonNullElse(failure.getMessage(), failure.getClass().getSimpleName()));
      Stream.of(failure.getStackTrace())
          .filter(frame -> frame.getClassName().startsWith("dev.shadegrown."))
          .findFirst()
          .ifPresent(
              frame ->
                  text.write(
                      " (in " + frame.getFileName() + ", line " + frame.getLineNumber() + ")"));
    }
    return new Diagnostic(true, INTERNAL, span, text.toString(), List.of());
  }
}
