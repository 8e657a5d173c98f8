package dev.shadegrown.processor.wgsl;

import java.util.Collection;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Checks the WGSL of a {@code @Raw} method: its syntax, and the names in it. */
public final class RawText {
  private static final Pattern WORD = Pattern.compile("(?<![\\p{L}\\p{N}_$])[\\p{L}\\p{N}_$]++");

  private RawText() {}

  /**
   * What is wrong with an expression or a function body; null if nothing is.
   *
   * @param known the Java names that it may use
   * @param params the members of {@code params}; null if no shader is known, so that any name that
   *     is not called may be a binding, and any that has a capital a struct
   */
  public static @Nullable String fault(
      String code, Collection<String> known, @Nullable Collection<String> params) {
    try {
      check(code, known, params);
      return null;
    } catch (WgslException e) {
      return e.explanation();
    }
  }

  private static void check(
      String code, Collection<String> known, @Nullable Collection<String> params) {
    // The printer renames what WGSL cannot spell, and so must this.
    String text =
        WORD.matcher(code.stripIndent().strip())
            .replaceAll(
                word -> {
                  String name = word.group();
                  boolean java = known.contains(name) || (params != null && params.contains(name));
                  return Matcher.quoteReplacement(java ? spelled(name) : name);
                });
    WgslSource source = WgslSource.of("", text);
    Tokens tokens = new Tokens(source, new Lexer(source).tokens);
    ExpressionParser expressions = new ExpressionParser(tokens);
    if (code.contains(";")) {
      new StatementParser(tokens, expressions).all();
    } else if (tokens.peek().is("return")) {
      throw tokens.error(0, "this is a statement, so end it with ';', or remove 'return'");
    } else {
      new StatementParser(tokens, expressions).phrase();
    }
    List<String> names = known.stream().map(RawText::spelled).toList();
    Uses uses = expressions.uses;
    for (Expression.Name name :
        params != null ? uses.names : uses.calls.stream().map(Expression.Call::callee).toList()) {
      String word = name.text();
      if (name.local() == null
          && !names.contains(word)
          && !Words.PREDECLARED.contains(word)
          && (params != null || !Character.isUpperCase(word.codePointAt(0)))) {
        throw source.error(
            name.start(),
            params != null && params.contains(word)
                ? word + " is in the buffer params; write params." + word + ", or pass it in"
                : Words.unknown(
                    word,
                    names,
                    "raw code can name its parameters, bindings and WGSL's built-ins"));
      }
    }
    for (Expression.Access access : uses.accesses) {
      Token member = access.steps().get(0).token();
      if (params != null
          && !params.isEmpty()
          && ((Expression.Name) access.base()).text().equals("params")
          && params.stream().noneMatch(one -> member.text().startsWith(one))) {
        throw source.error(member.start(), "params has only " + String.join(", ", params));
      }
    }
  }

  private static String spelled(String name) {
    return Words.RESERVED.contains(name) ? name + "_" : name.replace('$', '_').replace("__", "x_");
  }
}
