package dev.shadegrown.processor.front.declaration;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.processor.diagnostic.Diagnostic;
import dev.shadegrown.processor.diagnostic.Diagnostics;
import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.front.source.Workspace;
import javax.lang.model.element.Element;
import org.jspecify.annotations.Nullable;

/** Why a declaration cannot be read. The caller decides whether to report it. */
final class Refusal extends Exception {
  private static final long serialVersionUID = 1L;

  private final DeclarationTag tag;
  private final transient @Nullable Element member;

  Refusal(DeclarationTag tag, String message) {
    this(tag, message, null);
  }

  private Refusal(DeclarationTag tag, String message, @Nullable Element member) {
    super(message, null, false, false);
    this.tag = tag;
    this.member = member;
  }

  /** The same refusal, laid at a struct's member unless it is already at one further in. */
  Refusal in(Element culprit) {
    return member == null ? new Refusal(tag, reason(), culprit) : this;
  }

  /** Reports it at the member at fault if that is the user's code, and else at the use. */
  void report(Workspace workspace, Diagnostics diagnostics, Span use) {
    Span declared = member == null ? Span.NONE : workspace.span(member);
    if (member == null || declared.equals(use)) {
      diagnostics.error(tag, use, reason());
    } else if (workspace.isUserCode(declared)) {
      diagnostics.error(tag, declared, reason(), new Diagnostic.Note(use, "a shader uses it here"));
    } else {
      diagnostics.error(
          tag,
          use,
          "in "
              + requireNonNull(member.getEnclosingElement()).getSimpleName()
              + "."
              + member.getSimpleName()
              + ", "
              + reason());
    }
  }

  private String reason() {
    return requireNonNull(getMessage());
  }
}
