package dev.shadegrown.processor.wgsl;

import dev.shadegrown.processor.wgsl.Token.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** The parsers' position among the tokens. */
final class Tokens {
  /** Of brackets, blocks and operators together. WGSL promises 127 blocks. */
  static final int MAX_NESTING = 256;

  private static final int SHOWN_CHARS = 40;

  private final WgslSource source;
  private final List<Token> tokens;
  private int index;
  private int nesting;

  Tokens(WgslSource source, List<Token> tokens) {
    this.source = source;
    this.tokens = tokens;
  }

  Token peek() {
    return tokens.get(index);
  }

  Token afterNext() {
    return tokens.get(Math.min(index + 1, tokens.size() - 1));
  }

  Token next() {
    Token token = peek();
    index += token.kind() == Kind.END ? 0 : 1;
    return token;
  }

  /** Takes the first character of the next token, as where {@code --} is two signs. */
  Token nextCharacter() {
    Token whole = peek();
    if (whole.text().length() == 1) {
      return next();
    }
    tokens.set(index, new Token(Kind.SYMBOL, whole.text().substring(1), whole.start() + 1));
    return new Token(Kind.SYMBOL, whole.text().substring(0, 1), whole.start());
  }

  /** Whether any of these symbols is still to come. */
  boolean holds(Set<String> symbols) {
    return tokens.stream().skip(index).anyMatch(token -> symbols.stream().anyMatch(token::is));
  }

  /** Where the last token that was taken ends. */
  int end() {
    return tokens.get(index - 1).end();
  }

  boolean accept(String spelling) {
    boolean found = peek().is(spelling);
    index += found ? 1 : 0;
    return found;
  }

  boolean accept(Kind kind) {
    boolean found = peek().kind() == kind;
    index += found ? 1 : 0;
    return found;
  }

  Token expect(String spelling) {
    if (!peek().is(spelling)) {
      // A missing semicolon belongs to the line before the token that shows it.
      throw spelling.equals(";")
          ? error(end(), expectation("';'"))
          : expected("'" + spelling + "'");
    }
    return next();
  }

  /** Takes any word, as where the context gives it its meaning. */
  Token word() {
    if (peek().kind() != Kind.WORD) {
      throw expected("a name");
    }
    return next();
  }

  /** Takes a word that a program may use as a name. */
  Token name() {
    Token name = word();
    if (Words.RESERVED.contains(name.text()) || name.is("_") || name.text().startsWith("__")) {
      throw error(name.start(), "WGSL reserves '" + name.text() + "', so it cannot be a name");
    }
    return name;
  }

  /** Items up to a closing symbol, with commas between them and perhaps after the last. */
  <T> List<T> list(String closing, Supplier<T> item) {
    return list(closing, () -> accept(closing), item);
  }

  /** The items of a template list whose start has been taken. */
  <T> List<T> templateList(Supplier<T> item) {
    if (peek().kind() == Kind.TEMPLATE_END) {
      throw expected("a template argument");
    }
    return list(">", () -> accept(Kind.TEMPLATE_END), item);
  }

  private <T> List<T> list(String closing, BooleanSupplier closed, Supplier<T> item) {
    List<T> items = new ArrayList<>();
    while (!closed.getAsBoolean()) {
      items.add(item.get());
      if (!accept(",")) {
        if (!closed.getAsBoolean()) {
          throw expected("',' or '" + closing + "'");
        }
        break;
      }
    }
    return items;
  }

  void enter() {
    if (++nesting > MAX_NESTING) {
      throw error(
          peek().start(),
          "this is nested more than " + MAX_NESTING + " deep; move parts into lets or functions");
    }
  }

  void leave() {
    nesting--;
  }

  WgslException expected(String what) {
    return error(peek().start(), expectation(what));
  }

  private String expectation(String what) {
    String text = peek().text();
    String shown = text.length() > SHOWN_CHARS ? text.substring(0, SHOWN_CHARS) + "..." : text;
    return "expected " + what + ", but found " + (text.isEmpty() ? "the end" : "'" + shown + "'");
  }

  WgslException error(int position, String problem) {
    return source.error(position, problem);
  }
}
