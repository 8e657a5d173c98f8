package dev.shadegrown.processor.front.declaration;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.processor.diagnostic.Diagnostic;
import dev.shadegrown.processor.diagnostic.Diagnostics;
import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.front.source.Workspace;
import javax.lang.model.element.Element;
import org.jspecify.annotations.Nullable;

/** Why a declaration cannot be read. The caller decides whether to report it. */
final class InvalidDeclaration extends Exception {
  private static final long serialVersionUID = 1L;

  private final DeclarationTag tag;
  private final transient @Nullable Element member;

  InvalidDeclaration(DeclarationTag tag, String message) {
    this(tag, message, null);
  }

  private InvalidDeclaration(DeclarationTag tag, String message, @Nullable Element member) {
    super(message, null, false, false);
    this.tag = tag;
    this.member = member;
  }

  /** The same problem, placed at a struct's member unless it is already at one further in. */
  InvalidDeclaration in(Element at) {
    return member == null ? new InvalidDeclaration(tag, reason(), at) : this;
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
