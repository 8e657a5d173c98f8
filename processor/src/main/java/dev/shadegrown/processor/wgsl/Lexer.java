package dev.shadegrown.processor.wgsl;

import dev.shadegrown.processor.wgsl.Token.Kind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits text into tokens, and on the way finds template lists by the specification's rules. */
final class Lexer {
  /** Longer ones come first. */
  private static final List<String> SYMBOLS =
      List.of(
          ("( ) , ; . [ ] { } : @ <<= >>= && || -> == != <= >= << >> ++ -- += -= *= /= %= &= |= ^="
                  + " = + - * / % & | ^ ~ ! < >")
              .split(" ", -1));

  /** With the suffixes of wgpu's 64-bit numbers. */
  private static final Pattern NUMBER =
      Pattern.compile(
          "0[xX](?:\\p{XDigit}++\\.?\\p{XDigit}*+|\\.\\p{XDigit}++)[pP][+-]?\\d++(?:l?f|h)?"
              + "|0[xX](?:\\p{XDigit}++\\.\\p{XDigit}*+|\\.\\p{XDigit}++)"
              + "|0[xX]\\p{XDigit}++(?:l?[iu])?"
              + "|(?:(?:\\d++\\.\\d*+|\\.\\d++)(?:[eE][+-]?\\d++)?|\\d++[eE][+-]?\\d++)(?:l?f|h)?"
              + "|(?:0|[1-9]\\d*+)(?:l?[iuf]|h)?");

  /** A {@code <} that may start a template list, and how many brackets are open around it. */
  private record Candidate(int token, int depth) {}

  final List<Token> tokens = new ArrayList<>();
  final List<Token> comments = new ArrayList<>();

  private final WgslSource source;
  private final String text;
  private final Matcher number;
  private final Deque<Candidate> pending = new ArrayDeque<>();
  private int depth;
  private int at;

  Lexer(WgslSource source) {
    this.source = source;
    text = source.text();
    number = NUMBER.matcher(text);
    while (at < text.length()) {
      step(text.codePointAt(at));
    }
    int end = tokens.isEmpty() ? 0 : tokens.get(tokens.size() - 1).end();
    tokens.add(new Token(Kind.END, "", end));
  }

  private void step(int c) {
    if (c == ' ' || c == '\t' || c == 0x200E || c == 0x200F || endsLine(c)) {
      at++;
    } else if (text.startsWith("//", at)) {
      int end = at;
      while (!endsLine(text.charAt(end))) {
        end++;
      }
      take(comments, Kind.COMMENT, end);
    } else if (text.startsWith("/*", at)) {
      take(comments, Kind.COMMENT, blockCommentEnd());
    } else if (c == '_' || Character.isUnicodeIdentifierStart(c)) {
      take(tokens, Kind.WORD, wordEnd(at));
    } else if (isDigit(c) || (c == '.' && isDigit(text.charAt(at + 1)))) {
      if (!number.region(at, text.length()).lookingAt() || wordEnd(number.end()) > number.end()) {
        throw source.error(at, "this is no number; write it as in 7, 7u, 0x1F, 0.5 or 1e-3f");
      }
      take(tokens, Kind.NUMBER, number.end());
    } else {
      symbol(c);
    }
  }

  private void take(List<Token> into, Kind kind, int end) {
    into.add(new Token(kind, text.substring(at, end), at));
    at = end;
  }

  private static boolean endsLine(int c) {
    return (c >= '\n' && c <= '\r') || c == 0x85 || c == 0x2028 || c == 0x2029;
  }

  private static boolean isDigit(int c) {
    return c >= '0' && c <= '9';
  }

  private int wordEnd(int start) {
    int end = start;
    for (int c = text.codePointAt(end);
        Character.isUnicodeIdentifierPart(c) && !Character.isIdentifierIgnorable(c);
        c = text.codePointAt(end)) {
      end += Character.charCount(c);
    }
    return end;
  }

  private int blockCommentEnd() {
    int open = 0;
    for (int end = at; end < text.length(); end++) {
      if (text.startsWith("/*", end)) {
        open++;
        end++;
      } else if (text.startsWith("*/", end)) {
        if (--open == 0) {
          return end + 2;
        }
        end++;
      }
    }
    throw source.error(at, "this comment never ends; comments nest, so each /* needs its own */");
  }

  private void symbol(int c) {
    if (c == '>' && !pending.isEmpty() && pending.getFirst().depth == depth) {
      int opening = pending.pop().token;
      tokens.set(opening, new Token(Kind.TEMPLATE_START, "<", tokens.get(opening).start()));
      tokens.add(new Token(Kind.TEMPLATE_END, ">", at++));
      return;
    }
    for (String symbol : SYMBOLS) {
      if (symbol.charAt(0) == c && text.startsWith(symbol, at)) {
        track(symbol);
        tokens.add(new Token(Kind.SYMBOL, symbol, at));
        at += symbol.length();
        return;
      }
    }
    throw source.error(at, unexpected(c));
  }

  private void track(String symbol) {
    switch (symbol) {
      case "<" -> {
        if (!tokens.isEmpty() && tokens.get(tokens.size() - 1).kind() == Kind.WORD) {
          pending.push(new Candidate(tokens.size(), depth));
        }
      }
      case "(", "[" -> depth++;
      case ")", "]" -> {
        dropCandidatesHere();
        depth = Math.max(0, depth - 1);
      }
      case "&&", "||" -> dropCandidatesHere();
      case ";", "{", ":", "=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>=" -> {
        depth = 0;
        while (!pending.isEmpty()) {
          pending.pop();
        }
      }
      default -> {}
    }
  }

  private void dropCandidatesHere() {
    while (!pending.isEmpty() && pending.getFirst().depth >= depth) {
      pending.pop();
    }
  }

  private static String unexpected(int c) {
    if (c == '#' || c == '$') {
      return "WGSL has no preprocessor, and no "
          + (char) c
          + "; run the tool that this file was written for, and use the WGSL that it gives";
    }
    if (c == 0 || c == 0xFFFD) {
      return "this is not UTF-8 text; save the file as UTF-8";
    }
    return c > ' ' && c <= '~'
        ? "WGSL has no " + (char) c + (c == '?' ? "; use select(ifFalse, ifTrue, condition)" : "")
        : String.format(Locale.ROOT, "WGSL has no character U+%04X outside comments", c);
  }
}
