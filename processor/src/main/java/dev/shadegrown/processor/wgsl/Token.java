package dev.shadegrown.processor.wgsl;

/** A token, or a comment. */
record Token(Kind kind, String text, int start) {
  enum Kind {
    WORD,
    NUMBER,
    SYMBOL,
    TEMPLATE_START,
    TEMPLATE_END,
    COMMENT,
    END
  }

  int end() {
    return start + text.length();
  }

  /** Whether it is this keyword or symbol; the brackets of a template list are neither. */
  boolean is(String spelling) {
    return (kind == Kind.WORD || kind == Kind.SYMBOL) && text.equals(spelling);
  }
}
