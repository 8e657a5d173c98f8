package dev.shadegrown.processor.wgsl;

import dev.shadegrown.processor.wgsl.Scopes.Local;
import dev.shadegrown.processor.wgsl.Token.Kind;
import java.util.List;
import java.util.Set;

/** Parses a function's body. It builds no tree, since nothing is asked of statements. */
final class StatementParser {
  private static final Set<String> ASSIGNMENTS =
      Set.of("=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>=");

  private final Tokens tokens;
  private final ExpressionParser expressions;
  private final Scopes scopes;
  private int loops;
  private int switches;

  StatementParser(Tokens tokens, ExpressionParser expressions) {
    this.tokens = tokens;
    this.expressions = expressions;
    scopes = expressions.scopes;
  }

  /** Parses a block's attributes and its brace, and returns the position after that. */
  int open() {
    attributes();
    tokens.enter();
    scopes.open();
    return tokens.expect("{").end();
  }

  /** Parses the rest of a block. */
  void finish() {
    while (!tokens.peek().is("}")) {
      statement();
    }
    close();
  }

  /** Parses statements up to the end of the text. */
  void all() {
    scopes.open();
    while (tokens.peek().kind() != Kind.END) {
      statement();
    }
  }

  /** Parses a whole text with no semicolon: nothing, an expression, or one simple statement. */
  void phrase() {
    if (tokens.peek().kind() != Kind.END && !tokens.accept("discard")) {
      if (tokens.accept("_")) {
        tokens.expect("=");
      }
      if (tokens.holds(ASSIGNMENTS) || tokens.holds(Set.of("++", "--"))) {
        update();
      } else {
        expressions.expression();
      }
    }
    if (tokens.peek().kind() != Kind.END) {
      throw tokens.expected("the end of the expression");
    }
  }

  private void close() {
    tokens.expect("}");
    scopes.close();
    tokens.leave();
  }

  private void block() {
    open();
    finish();
  }

  private boolean attributes() {
    List<Attribute> found =
        expressions.only(expressions.attributes(), Set.of("diagnostic"), "a statement");
    return expressions.uses.statementAttributes.addAll(found);
  }

  void declare(Token name, Local local) {
    if (!scopes.declare(name.text(), local)) {
      throw tokens.error(name.start(), name.text() + " is declared twice here; rename one");
    }
  }

  private void statement() {
    boolean attributed = attributes();
    if (tokens.peek().is("{")) {
      block();
    } else if (tokens.accept("if")) {
      branches();
    } else if (tokens.accept("switch")) {
      cases();
    } else if (tokens.peek().is("loop") || tokens.peek().is("for") || tokens.peek().is("while")) {
      loops++;
      loop(tokens.next());
      loops--;
    } else if (attributed) {
      throw tokens.expected("a block, a branch or a loop");
    } else if (tokens.peek().kind() == Kind.END) {
      throw tokens.expected("'}'");
    } else {
      simple();
      tokens.expect(";");
    }
  }

  private void simple() {
    Token first = tokens.peek();
    if (tokens.accept("return")) {
      optionalExpression();
    } else if (tokens.accept("const_assert")) {
      expressions.expression();
    } else if (tokens.accept("break") || tokens.accept("continue")) {
      if (loops + (first.is("break") ? switches : 0) == 0) {
        throw tokens.error(first.start(), "this " + first.text() + " is not in a loop");
      }
    } else if (!first.is(";") && !tokens.accept("discard")) {
      declarationOrUpdate();
    }
  }

  private void optionalExpression() {
    if (!tokens.peek().is(";")) {
      expressions.expression();
    }
  }

  private void branches() {
    do {
      expressions.expression();
      block();
      if (!tokens.accept("else")) {
        return;
      }
    } while (tokens.accept("if"));
    block();
  }

  private void cases() {
    expressions.expression();
    switches++;
    open();
    do {
      if (!tokens.accept("default")) {
        tokens.expect("case");
        do {
          if (!tokens.accept("default")) {
            expressions.expression();
          }
        } while (tokens.accept(",") && !endsSelectors(tokens.peek()));
      }
      tokens.accept(":");
      block();
    } while (!tokens.peek().is("}"));
    close();
    switches--;
  }

  private static boolean endsSelectors(Token token) {
    return token.is(":") || token.is("{") || token.is("@");
  }

  private void loop(Token keyword) {
    if (keyword.is("while")) {
      expressions.expression();
      block();
    } else if (keyword.is("for")) {
      tokens.expect("(");
      scopes.open();
      if (!tokens.peek().is(";")) {
        declarationOrUpdate();
      }
      tokens.expect(";");
      optionalExpression();
      tokens.expect(";");
      if (!tokens.peek().is(")")) {
        update();
      }
      tokens.expect(")");
      block();
      scopes.close();
    } else {
      open();
      while (!tokens.peek().is("}") && !tokens.peek().is("continuing")) {
        statement();
      }
      if (tokens.accept("continuing")) {
        continuing();
      }
      close();
    }
  }

  private void continuing() {
    open();
    while (!tokens.peek().is("}") && !(tokens.peek().is("break") && tokens.afterNext().is("if"))) {
      statement();
    }
    if (tokens.accept("break")) {
      tokens.expect("if");
      expressions.expression();
      tokens.expect(";");
    }
    close();
  }

  private void declarationOrUpdate() {
    Token keyword = tokens.peek();
    if (!tokens.accept("var") && !tokens.accept("let") && !tokens.accept("const")) {
      update();
      return;
    }
    if (keyword.is("var") && tokens.accept(Kind.TEMPLATE_START)) {
      tokens.templateList(tokens::word);
    }
    Token name = tokens.name();
    Expression.Name type = tokens.accept(":") ? expressions.type() : null;
    Local local = Local.OTHER;
    if (keyword.is("var") && type != null && !tokens.peek().is("=")) {
      if (loops > 0) {
        expressions.uses.unsetInLoops.add(type);
      }
    } else {
      tokens.expect("=");
      Expression value = expressions.expression();
      local = keyword.is("let") ? Local.of(value) : local;
    }
    declare(name, local);
  }

  private void update() {
    if (tokens.accept("_")) {
      tokens.expect("=");
      List<Expression> written = expressions.uses.written;
      // People write _ = &buffer only to keep a binding in the layout.
      if (expressions.expression() instanceof Expression.Unary unary
          && unary.operator().equals("&")) {
        written.remove(written.size() - 1);
      }
      return;
    }
    if (tokens.peek().kind() == Kind.WORD
        ? Words.RESERVED.contains(tokens.peek().text())
        : !tokens.peek().is("(") && !tokens.peek().is("*") && !tokens.peek().is("&")) {
      throw tokens.expected("a statement");
    }
    Expression place = expressions.unary();
    Token operator = tokens.peek();
    if (operator.kind() == Kind.SYMBOL && ASSIGNMENTS.contains(operator.text())) {
      tokens.next();
      expressions.expression();
    } else if (!tokens.accept("++") && !tokens.accept("--")) {
      if (place instanceof Expression.Call) {
        return;
      }
      throw tokens.expected("an assignment");
    }
    expressions.uses.written.add(place);
  }
}
