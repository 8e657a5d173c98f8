package dev.shadegrown.processor.print;

import dev.shadegrown.internal.WrittenWgsl;
import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Function;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Operator;
import dev.shadegrown.processor.ir.Signature;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.lower.target.Global;
import dev.shadegrown.processor.lower.target.Target;
import dev.shadegrown.processor.lower.target.TargetModule;
import dev.shadegrown.processor.lower.target.Template;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What the two languages write alike: the order of a file, and most statements. */
abstract sealed class Printer permits WgslPrinter, GlslPrinter {
  private static final Pattern VARIABLE =
      Pattern.compile("(?>" + Template.IDENTIFIER + ")(?!\\s*\\()");

  final ModuleNames names;
  final Lines out;
  final ExpressionPrinter expressions;

  /** Whether raw code gets the comments by which the runtime places a driver's errors. */
  boolean marksRawCode;

  private final Syntax syntax;
  private final Target target;

  /** The emitted name of each component, by the Java name that {@code @Raw} text uses. */
  private final Map<String, String> components = new HashMap<>();

  Printer(Syntax syntax, ModuleNames names, Style style) {
    this.syntax = syntax;
    this.names = names;
    this.target = syntax.target();
    this.out = new Lines(style, target == Target.GLSL);
    this.expressions = new ExpressionPrinter(syntax, names);
  }

  abstract String enumConstant(String name, Object ordinal);

  abstract void struct(Type.Struct struct);

  abstract void global(Global global);

  /** Opens a function's body; its parameters are in scope afterwards. */
  abstract void signature(Signature signature);

  abstract String declaration(Stmt.Declare declare);

  /** A call as a statement, less the semicolon. */
  abstract String evaluation(Expr call);

  /** A keyword such as {@code if}, and its condition. */
  abstract String test(String keyword, Expr condition);

  abstract void arm(Stmt.Case arm);

  abstract void loop(Stmt.Loop loop);

  /** The module's declarations, with these of its globals and functions. */
  String module(TargetModule module, List<Global> globals, List<Function> functions) {
    List<String> directives = module.directives();
    int first = !directives.isEmpty() && directives.get(0).startsWith("#version") ? 1 : 0;
    directives.subList(0, first).forEach(out::line);
    out.comment(module.doc());
    out.gap();
    directives.subList(first, directives.size()).forEach(out::line);
    Type previousEnum = null;
    for (Expr.Literal constant : module.enumConstants()) {
      if (!constant.type().equals(previousEnum)) {
        out.gap();
      }
      previousEnum = constant.type();
      out.line(enumConstant(expressions.of(constant), constant.value()));
    }
    for (Type.Struct struct : module.structs()) {
      out.gap();
      out.comment(struct.doc());
      out.from(struct.span());
      struct(struct);
      out.from(Span.NONE);
    }
    Variable.Kind previousKind = null;
    for (Global global : globals) {
      if (global.variable().kind() != previousKind) {
        out.gap();
      }
      previousKind = global.variable().kind();
      out.comment(global.variable().doc());
      out.from(global.variable().span());
      global(global);
      out.from(Span.NONE);
    }
    for (Global global : module.globals()) {
      if (global.name() != null && global.variable().kind() != Variable.Kind.PRIVATE) {
        components.putIfAbsent(global.variable().name(), global.name());
      }
    }
    functions.forEach(this::function);
    included(module.functions());
    return out.take();
  }

  /** The declarations from WGSL files that raw code calls into, each once. */
  private void included(List<Function> functions) {
    Set<String> declarations = new LinkedHashSet<>();
    for (Function function : functions) {
      if (function.raw() != null) {
        declarations.addAll(function.raw().included());
      }
    }
    for (String declaration : declarations) {
      out.gap();
      out.verbatim(declaration);
    }
    if (!declarations.isEmpty()) {
      out.verbatim(WrittenWgsl.END);
    }
  }

  /** One more function of the module, as a text of its own. */
  String piece(Function function) {
    function(function);
    return out.take();
  }

  private void function(Function function) {
    out.gap();
    out.comment(function.signature().doc());
    names.enter(function);
    out.from(function.signature().span());
    signature(function.signature());
    if (function.raw() == null) {
      statements(function.body());
    } else {
      Span written = function.raw().span();
      if (marksRawCode) {
        out.verbatim(WrittenWgsl.at(written.file() + ":" + written.line()));
      }
      raw(target.code(function.raw()), function.signature());
      if (marksRawCode) {
        out.verbatim(WrittenWgsl.END);
      }
    }
    out.from(Span.NONE);
    out.close("");
  }

  private void raw(String code, Signature signature) {
    Map<String, String> renamed = new HashMap<>(components);
    signature.parameters().forEach(parameter -> renamed.put(parameter.name(), names.of(parameter)));
    renamed.put(Function.RawCode.RESULT_TYPE, syntax.type(signature.result()));
    String text =
        VARIABLE
            .matcher(code.stripIndent().strip())
            .replaceAll(m -> Matcher.quoteReplacement(renamed.getOrDefault(m.group(), m.group())));
    if (!text.contains(";")) {
      String end = text.contains("//") ? "\n;" : ";";
      text = (signature.result() == Type.Scalar.VOID ? "" : "return ") + text + end;
    }
    out.verbatim(text);
  }

  void block(List<Stmt> statements) {
    names.openScope();
    statements(statements);
    names.closeScope();
  }

  void statements(List<Stmt> statements) {
    for (int i = 0; i < statements.size(); i++) {
      statement(statements.get(i));
    }
  }

  private void statement(Stmt statement) {
    out.from(statement.span());
    if (statement instanceof Stmt.If branch) {
      branch(branch);
    } else if (statement instanceof Stmt.Loop loop) {
      names.openScope();
      loop(loop);
      names.closeScope();
    } else if (statement instanceof Stmt.Switch choice) {
      out.open(test("switch", choice.selector()));
      choice.cases().forEach(this::arm);
      out.close("");
    } else {
      out.line(simple(statement) + ";");
    }
  }

  private void branch(Stmt.If first) {
    out.open(test("if", first.condition()));
    block(first.then());
    List<Stmt> rest = first.otherwise();
    while (rest.size() == 1 && rest.get(0) instanceof Stmt.If next) {
      out.from(next.span());
      out.reopen(test("else if", next.condition()));
      block(next.then());
      rest = next.otherwise();
    }
    if (!rest.isEmpty()) {
      out.reopen("else");
      block(rest);
    }
    out.close("");
  }

  /** The header of a {@code for}; {@code condition} is null if it has none. */
  String forHeader(Stmt.Loop loop, @Nullable Expr condition) {
    String init = loop.init().isEmpty() ? "" : simple(loop.init().get(0));
    String test = condition == null ? "" : " " + expressions.of(condition);
    String update = String.join(", ", Lists.map(loop.update(), this::simple));
    return "for (" + init + ";" + test + "; " + update + ")";
  }

  private String simple(Stmt statement) {
    if (statement instanceof Stmt.Declare declare) {
      return declaration(declare);
    }
    if (statement instanceof Stmt.Assign assign) {
      return assignment(assign.place(), assign.value());
    }
    if (statement instanceof Stmt.Evaluate evaluate) {
      return evaluation(evaluate.call());
    }
    if (statement instanceof Stmt.Return exit) {
      return exit.value() == null ? "return" : "return " + expressions.of(exit.value());
    }
    if (statement instanceof Stmt.Break || statement instanceof Stmt.Continue) {
      return statement instanceof Stmt.Break ? "break" : "continue";
    }
    throw new IllegalArgumentException("not lowered: " + statement);
  }

  private String assignment(Expr place, Expr value) {
    String target = expressions.of(place);
    if (!(value instanceof Expr.Binary binary)
        || binary.op().comparison()
        || binary.op().logical()
        || binary.left() instanceof Expr.Binary
        || Exprs.any(place, Exprs::effects)
        || !expressions.of(binary.left()).equals(target)) {
      return target + " = " + expressions.of(value);
    }
    String symbol = binary.op().symbol();
    boolean steps =
        (binary.op() == Operator.ADD || binary.op() == Operator.SUBTRACT)
            && place.type() instanceof Type.Scalar
            && Objects.equals(Exprs.intValue(binary.right()), 1);
    return steps
        ? expressions.primary(place) + symbol + symbol
        : target + " " + symbol + "= " + expressions.of(binary.right());
  }
}
