package dev.shadegrown.processor.wgsl;

import dev.shadegrown.processor.wgsl.Expression.Name;
import dev.shadegrown.processor.wgsl.Token.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/** Parses the expressions, types and attributes of one declaration, and notes what they use. */
final class ExpressionParser {
  private static final Set<String> UNARY = Set.of("-", "--", "!", "~", "*", "&", "&&");
  private static final Set<String> MULTIPLICATIVE = Set.of("*", "/", "%");
  private static final Set<String> ADDITIVE = Set.of("+", "-", "--");
  private static final Set<String> SHIFT = Set.of("<<", ">>");
  private static final Set<String> RELATIONAL = Set.of("<", ">", "<=", ">=", "==", "!=");
  private static final Set<String> BITWISE = Set.of("&", "|", "^");
  private static final Set<String> LOGICAL = Set.of("&&", "||");
  private static final List<Set<String>> BINARY =
      List.of(MULTIPLICATIVE, ADDITIVE, SHIFT, RELATIONAL, BITWISE, LOGICAL);
  private static final Set<String> ONLY_READ_POINTERS = Set.of("arrayLength", "atomicLoad");

  /** How many arguments an attribute takes, and whether they are words of its own. */
  private record Form(int least, int most, boolean words) {}

  private static final Form BARE = new Form(0, 0, false);
  private static final Form NUMBER = new Form(1, 1, false);
  private static final Map<String, Form> ATTRIBUTES =
      Map.ofEntries(
          Map.entry("align", NUMBER),
          Map.entry("binding", NUMBER),
          Map.entry("blend_src", NUMBER),
          Map.entry("builtin", new Form(1, 2, true)),
          Map.entry("compute", BARE),
          Map.entry("diagnostic", new Form(2, 2, true)),
          Map.entry("early_depth_test", new Form(0, 1, true)),
          Map.entry("fragment", BARE),
          Map.entry("group", NUMBER),
          Map.entry("id", NUMBER),
          Map.entry("interpolate", new Form(1, 2, true)),
          Map.entry("invariant", BARE),
          Map.entry("location", NUMBER),
          Map.entry("must_use", BARE),
          Map.entry("size", NUMBER),
          Map.entry("subgroup_size", NUMBER),
          Map.entry("vertex", BARE),
          Map.entry("workgroup_size", new Form(1, 3, false)));

  final Uses uses = new Uses();
  final Scopes scopes = new Scopes();
  private final Tokens tokens;

  ExpressionParser(Tokens tokens) {
    this.tokens = tokens;
  }

  Expression expression() {
    Expression first = unary();
    Expression whole;
    if (sees(BITWISE)) {
      whole = chain(first, Set.of(tokens.peek().text()), true, this::unary);
    } else {
      whole = relational(first);
      if (sees(LOGICAL)) {
        whole = chain(whole, Set.of(tokens.peek().text()), true, () -> relational(unary()));
      }
    }
    for (Set<String> operators : BINARY) {
      if (sees(operators)) {
        throw tokens.error(
            tokens.peek().start(),
            "WGSL gives '"
                + tokens.peek().text()
                + "' no precedence over the operator before it; add parentheses");
      }
    }
    return whole;
  }

  private Expression relational(Expression first) {
    return chain(shift(first), RELATIONAL, false, () -> shift(unary()));
  }

  private Expression shift(Expression first) {
    return sees(SHIFT)
        ? chain(first, SHIFT, false, this::unary)
        : chain(product(first), ADDITIVE, true, () -> product(unary()));
  }

  private Expression product(Expression first) {
    return chain(first, MULTIPLICATIVE, true, this::unary);
  }

  private Expression chain(
      Expression first, Set<String> operators, boolean repeats, Supplier<Expression> operand) {
    if (!sees(operators)) {
      return first;
    }
    List<Expression> operands = new ArrayList<>(List.of(first));
    List<Token> between = new ArrayList<>();
    do {
      between.add(tokens.peek().is("--") ? tokens.nextCharacter() : tokens.next());
      operands.add(operand.get());
    } while (repeats && sees(operators));
    return new Expression.Binary(operands, between, first.start(), tokens.end());
  }

  private boolean sees(Set<String> symbols) {
    return tokens.peek().kind() == Kind.SYMBOL && symbols.contains(tokens.peek().text());
  }

  Expression unary() {
    tokens.enter();
    Expression result;
    if (sees(UNARY)) {
      Token operator = tokens.nextCharacter();
      Expression operand = unary();
      if (operator.is("&")) {
        uses.written.add(operand);
      }
      result = new Expression.Unary(operator.text(), operand, operator.start(), tokens.end());
    } else {
      result = accesses(primary());
    }
    tokens.leave();
    return result;
  }

  private Expression primary() {
    Token first = tokens.peek();
    if (first.kind() == Kind.NUMBER || first.is("true") || first.is("false")) {
      return new Expression.Literal(tokens.next(), first.start(), first.end());
    }
    if (tokens.accept("(")) {
      Expression inner = expression();
      tokens.expect(")");
      return new Expression.Unary("", inner, first.start(), tokens.end());
    }
    if (first.kind() != Kind.WORD) {
      throw tokens.expected("an expression");
    }
    Name name = name();
    if (!tokens.accept("(")) {
      return name;
    }
    int written = uses.written.size();
    List<Expression> arguments = tokens.list(")", this::expression);
    if (ONLY_READ_POINTERS.contains(name.text()) && uses.written.size() > written) {
      uses.written.remove(uses.written.size() - 1);
    }
    var call = new Expression.Call(name, arguments, name.start(), tokens.end());
    uses.calls.add(call);
    return call;
  }

  private Expression accesses(Expression base) {
    List<Expression.Step> steps = new ArrayList<>();
    while (tokens.peek().is(".") || tokens.peek().is("[")) {
      Token opening = tokens.next();
      if (opening.is(".")) {
        steps.add(new Expression.Step(tokens.word(), null));
      } else {
        steps.add(new Expression.Step(opening, expression()));
        tokens.expect("]");
      }
    }
    if (steps.isEmpty()) {
      return base;
    }
    var access = new Expression.Access(base, steps, base.start(), tokens.end());
    if (base instanceof Name name && name.local() == null) {
      uses.accesses.add(access);
    }
    return access;
  }

  /** A type, which is written as a name is. */
  Name type() {
    Name type = name();
    if (tokens.peek().is("<")) {
      throw tokens.error(
          tokens.peek().start(), "these template arguments are malformed or have no '>'");
    }
    return type;
  }

  private Name name() {
    Token word = tokens.name();
    List<Expression> arguments = List.of();
    if (tokens.accept(Kind.TEMPLATE_START)) {
      int[] position = {0};
      arguments =
          tokens.templateList(() -> isEnumerant(word, position[0]++) ? word() : expression());
    }
    Name name =
        new Name(word.text(), arguments, scopes.find(word.text()), word.start(), tokens.end());
    if (name.local() == null) {
      uses.names.add(name);
    }
    return name;
  }

  /** A program can have no other value of these, so its own names do not hide them. */
  private static boolean isEnumerant(Token template, int position) {
    return template.is("ptr") ? position != 1 : template.text().startsWith("texture_storage_");
  }

  /** A word that is not looked up; that of a diagnostic's rule may have two parts. */
  Expression word() {
    Token word = tokens.word();
    if (tokens.accept(".")) {
      tokens.word();
    }
    return new Name(word.text(), List.of(), null, word.start(), tokens.end());
  }

  List<Attribute> attributes() {
    List<Attribute> attributes = new ArrayList<>();
    while (tokens.peek().is("@")) {
      int start = tokens.next().start();
      String name = tokens.word().text();
      Form form = ATTRIBUTES.get(name);
      if (form == null) {
        throw tokens.error(start, "WGSL has no attribute @" + name);
      }
      List<Expression> arguments =
          tokens.accept("(")
              ? tokens.list(")", form.words ? this::word : this::expression)
              : List.of();
      if (arguments.size() < form.least || arguments.size() > form.most) {
        String count = form.least + (form.least == form.most ? "" : " to " + form.most);
        throw tokens.error(
            start, "@" + name + " takes " + count + (form.most == 1 ? " argument" : " arguments"));
      }
      if (!name.equals("diagnostic") && Attribute.find(attributes, name) != null) {
        throw tokens.error(start, "@" + name + " is given twice; remove one");
      }
      attributes.add(new Attribute(name, arguments, start, tokens.end()));
    }
    return attributes;
  }

  /** Returns the attributes, unless one is not among those that {@code place} may have. */
  List<Attribute> only(List<Attribute> attributes, Set<String> allowed, String place) {
    for (Attribute attribute : attributes) {
      if (!allowed.contains(attribute.name())) {
        throw tokens.error(
            attribute.start(), "@" + attribute.name() + " has no meaning on " + place);
      }
    }
    return attributes;
  }
}
