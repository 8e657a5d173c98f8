package dev.shadegrown.processor.wgsl;

import dev.shadegrown.processor.wgsl.Declaration.Field;
import dev.shadegrown.processor.wgsl.Declaration.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Parses a module's directives and declarations. */
final class Parser {
  /** As many as WGSL promises. */
  private static final int MAX_MEMBERS = 1023;

  private static final Set<String> ON_PORTS =
      Set.of("builtin", "location", "blend_src", "interpolate", "invariant");
  private static final Set<String> ON_MEMBERS =
      Set.of("builtin", "location", "blend_src", "interpolate", "invariant", "align", "size");
  private static final Set<String> ON_FUNCTIONS =
      Set.of(
          "vertex",
          "fragment",
          "compute",
          "workgroup_size",
          "subgroup_size",
          "must_use",
          "diagnostic",
          "early_depth_test");

  /** An {@code enable} or a {@code requires}, with its extensions; or a {@code diagnostic}. */
  record Directive(Token keyword, List<String> extensions, int end) {}

  final List<Directive> directives = new ArrayList<>();
  final List<Declaration> declarations = new ArrayList<>();
  final Comments comments;
  private final Tokens tokens;

  Parser(WgslSource source) {
    Lexer lexer = new Lexer(source);
    comments = new Comments(source.text(), lexer.comments);
    tokens = new Tokens(source, lexer.tokens);
    while (tokens.peek().kind() != Token.Kind.END) {
      Token first = tokens.peek();
      if (first.is("enable") || first.is("requires") || first.is("diagnostic")) {
        directives.add(directive(tokens.next()));
      } else if (!tokens.accept(";")) {
        Declaration declaration = declaration(new ExpressionParser(tokens));
        declaration.end = tokens.end();
        declarations.add(declaration);
      }
    }
  }

  private Directive directive(Token keyword) {
    if (!declarations.isEmpty()) {
      throw tokens.error(
          keyword.start(), "a directive must come before every declaration; move it to the top");
    }
    List<String> extensions = List.of();
    if (keyword.is("diagnostic")) {
      tokens.expect("(");
      if (tokens.list(")", new ExpressionParser(tokens)::word).size() != 2) {
        throw tokens.error(keyword.start(), "diagnostic takes a severity and a rule");
      }
      tokens.expect(";");
    } else if (tokens.peek().is(";")) {
      throw tokens.expected("the name of an extension");
    } else {
      extensions =
          tokens.list(
              ";",
              () ->
                  extension(
                      keyword.is("enable") ? Words.ENABLE_EXTENSIONS : Words.LANGUAGE_EXTENSIONS));
    }
    return new Directive(keyword, extensions, tokens.end());
  }

  private String extension(Set<String> known) {
    Token name = tokens.word();
    if (!known.contains(name.text())) {
      throw tokens.error(
          name.start(),
          "there is no extension "
              + name.text()
              + " for this directive, which takes "
              + String.join(", ", known.stream().sorted().toList()));
    }
    return name.text();
  }

  private Declaration declaration(ExpressionParser expressions) {
    int start = tokens.peek().start();
    List<Attribute> attributes = expressions.attributes();
    Kind kind =
        switch (tokens.peek().text()) {
          case "var" -> Kind.VAR;
          case "const" -> Kind.CONST;
          case "override" -> Kind.OVERRIDE;
          case "alias" -> Kind.ALIAS;
          case "struct" -> Kind.STRUCT;
          case "fn" -> Kind.FUNCTION;
          case "const_assert" -> Kind.ASSERTION;
          default -> throw tokens.expected("var, const, override, alias, struct or fn");
        };
    Token keyword = tokens.next();
    Set<String> allowed =
        switch (kind) {
          case VAR -> Set.of("group", "binding");
          case OVERRIDE -> Set.of("id");
          case FUNCTION -> ON_FUNCTIONS;
          default -> Set.of();
        };
    expressions.only(attributes, allowed, "this " + keyword.text());
    List<Token> qualifiers =
        kind == Kind.VAR && tokens.accept(Token.Kind.TEMPLATE_START)
            ? tokens.templateList(tokens::word)
            : List.of();
    Token name = kind == Kind.ASSERTION ? keyword : tokens.name();
    Declaration declaration = new Declaration(kind, name, attributes, expressions.uses, start);
    declaration.qualifiers = qualifiers;
    switch (kind) {
      case STRUCT -> struct(declaration, expressions);
      case FUNCTION -> function(declaration, expressions);
      default -> {
        value(declaration, expressions);
        tokens.expect(";");
      }
    }
    return declaration;
  }

  private void value(Declaration declaration, ExpressionParser expressions) {
    if (declaration.kind == Kind.ASSERTION) {
      declaration.value = expressions.expression();
    } else if (declaration.kind == Kind.ALIAS) {
      tokens.expect("=");
      declaration.type = expressions.type();
    } else {
      declaration.type = tokens.accept(":") ? expressions.type() : null;
      if (declaration.kind == Kind.CONST || declaration.type == null || tokens.peek().is("=")) {
        tokens.expect("=");
        declaration.value = expressions.expression();
      }
    }
  }

  private void struct(Declaration struct, ExpressionParser expressions) {
    tokens.expect("{");
    if (tokens.peek().is("}")) {
      throw tokens.expected("a member");
    }
    struct.fields = tokens.list("}", () -> field(expressions, ON_MEMBERS, "a member"));
    if (struct.fields.size() > MAX_MEMBERS) {
      throw tokens.error(
          struct.name.start(), "a struct can have at most " + MAX_MEMBERS + " members; use arrays");
    }
  }

  private Field field(ExpressionParser expressions, Set<String> allowed, String place) {
    int start = tokens.peek().start();
    List<Attribute> attributes = expressions.only(expressions.attributes(), allowed, place);
    Token name = tokens.name();
    tokens.expect(":");
    return new Field(name, attributes, expressions.type(), start);
  }

  private void function(Declaration function, ExpressionParser expressions) {
    function.parametersStart = tokens.expect("(").end();
    function.fields = tokens.list(")", () -> field(expressions, ON_PORTS, "a parameter"));
    if (tokens.accept("->")) {
      function.resultAttributes = expressions.only(expressions.attributes(), ON_PORTS, "a result");
      function.type = expressions.type();
    }
    StatementParser body = new StatementParser(tokens, expressions);
    function.bodyStart = body.open();
    for (int i = 0; i < function.fields.size(); i++) {
      body.declare(function.fields.get(i).name(), new Scopes.Local(i, null, false));
    }
    body.finish();
  }
}
