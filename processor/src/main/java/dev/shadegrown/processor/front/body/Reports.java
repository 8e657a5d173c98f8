package dev.shadegrown.processor.front.body;

import com.sun.source.tree.AssertTree;
import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.ThrowTree;
import com.sun.source.tree.Tree;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Site;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Type.Scalar;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IllegalFormatException;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** {@code assert}, {@code throw} and printing: the only places where a shader may have text. */
final class Reports {
  /** A failure record has room for this many words. */
  private static final int FAILURE_OPERANDS = 2;

  private final Frame f;
  private final StringBuilder format = new StringBuilder();
  private final List<ExpressionTree> operands = new ArrayList<>();

  private Reports(Frame f) {
    this.f = f;
  }

  static boolean isString(TypeMirror type) {
    return type instanceof DeclaredType declared
        && ((TypeElement) declared.asElement())
            .getQualifiedName()
            .contentEquals("java.lang.String");
  }

  static AbandonedStatement noStrings(Frame f, Tree at) {
    return f.refuse(
        BodyTag.UNSUPPORTED,
        at,
        "GPUs have no strings; write the text directly in a println, printf, assert or throw, or"
            + " use an enum");
  }

  static boolean prints(Frame f, @Nullable ExpressionTree qualifier, ExecutableElement method) {
    if (Classes.owner(method).getQualifiedName().contentEquals("java.lang.IO")) {
      return Locals.name(method).startsWith("print");
    }
    return qualifier != null
        && Classes.owner(method).getQualifiedName().contentEquals("java.io.PrintStream")
        && Set.of("print", "println", "printf", "format")
            .contains(method.getSimpleName().toString())
        && (Names.is(qualifier, "out") || Names.is(qualifier, "err"))
        && JdkCalls.owns(f.element(qualifier));
  }

  static void print(Frame f, MethodInvocationTree call, ExecutableElement method) {
    Reports text = new Reports(f);
    if (method.isVarArgs()) {
      text.formatted(call.getArguments());
    } else {
      call.getArguments().forEach(text::append);
    }
    if (method.getSimpleName().contentEquals("println")) {
      text.format.append("%n");
    }
    text.emit("", call);
    f.wrote(Frame.WORLD);
  }

  static void check(Frame f, AssertTree tree) {
    Conditionals.branch(
        f,
        Exprs.not(Conditionals.condition(f, tree.getCondition())),
        tree,
        () -> {
          Reports text = new Reports(f);
          if (tree.getDetail() != null) {
            text.append(tree.getDetail());
          }
          text.emit("java.lang.AssertionError", tree);
        },
        () -> {});
  }

  static void fail(Frame f, ThrowTree tree) {
    if (!(TreeQueries.unwrap(tree.getExpression()) instanceof NewClassTree creation
        && JdkCalls.owns(f.element(creation))
        && creation.getArguments().size() <= 1)) {
      throw f.refuse(
          BodyTag.UNSUPPORTED,
          tree,
          "the host makes a shader's exception, so it must be one of the JDK's with at most a"
              + " message; write throw new IllegalStateException(\"...\")");
    }
    Reports text = new Reports(f);
    creation.getArguments().forEach(text::append);
    text.emit(
        f.context.workspace.elements().getBinaryName(Classes.owner(f.element(creation))).toString(),
        tree);
    f.returns.leave(tree);
  }

  /** Throws for a JDK method where a condition holds; the message takes at most two ints. */
  static void failIf(
      Frame f,
      Expr condition,
      Class<? extends RuntimeException> exception,
      Tree at,
      String message,
      Expr... operands) {
    Expr folded = f.fold(condition);
    if (!folded.equals(Exprs.FALSE)) {
      List<Type> types = Collections.nCopies(operands.length, Scalar.INT);
      Site site = new Site(exception.getName(), message, types, f.span(at));
      f.emit(new Stmt.Report(site, folded, List.of(operands)));
    }
  }

  private void append(ExpressionTree given) {
    ExpressionTree tree = TreeQueries.unwrap(given);
    String constant = Strings.constant(f, tree);
    if (constant != null) {
      format.append(constant.replace("%", "%%"));
    } else if (!isString(f.mirror(tree))) {
      format.append("%s");
      operands.add(tree);
    } else if (tree instanceof BinaryTree sum) {
      append(sum.getLeftOperand());
      append(sum.getRightOperand());
    } else if (tree instanceof MethodInvocationTree call
        && call.getMethodSelect() instanceof MemberSelectTree select
        && isString(Classes.owner(f.element(select)).asType())
        && (Names.is(select, "format") || Names.is(select, "formatted"))) {
      formatted(
          Names.is(select, "format")
              ? call.getArguments()
              : Stream.concat(Stream.of(select.getExpression()), call.getArguments().stream())
                  .toList());
    } else {
      throw noStrings(f, tree);
    }
  }

  private void formatted(List<? extends ExpressionTree> arguments) {
    String pattern = Strings.constant(f, arguments.get(0));
    if (pattern == null) {
      throw f.refuse(
          BodyTag.NOT_CONSTANT,
          arguments.get(0),
          "the host formats a shader's text, so the format must come first and be a constant; write"
              + " it as a literal");
    }
    format.append(pattern);
    operands.addAll(arguments.subList(1, arguments.size()));
  }

  private void emit(String exception, Tree at) {
    List<Type> types = new ArrayList<>();
    List<Expr> values = new ArrayList<>();
    for (Value value : EvaluationOrder.of(f, operands)) {
      ExpressionTree tree = operands.get(values.size());
      if (!(value instanceof Value.Data data)
          || (exception.isEmpty() && data.expr().type().holds(this::isPlainClass))) {
        throw f.refuse(
            BodyTag.UNSUPPORTED,
            tree,
            "a shader can show numbers, enums, vectors, matrices and records of them; show this"
                + " one's members");
      }
      Expr expr = data.expr();
      Scalar primitive = Conversions.primitive(f, f.mirror(tree));
      types.add(primitive != null && Exprs.word(primitive) ? primitive : expr.type());
      values.add(expr);
    }
    try {
      String unused =
          String.format(
              Locale.ROOT, format.toString(), types.stream().map(Reports::sample).toArray());
    } catch (IllegalFormatException e) {
      throw f.refuse(
          BodyTag.ALWAYS_FAILS,
          at,
          "this format does not fit its arguments ("
              + e.getMessage()
              + "); use %d for integers, %f for floats and %s for all else");
    }
    boolean fits =
        types.size() + Lists.filter(types, Type::wide).size() <= FAILURE_OPERANDS
            && Lists.all(types, type -> type instanceof Type.Enumeration || type instanceof Scalar);
    if (exception.isEmpty() || fits) {
      f.emit(
          new Stmt.Report(
              new Site(exception, format.toString(), types, f.span(at)), Exprs.TRUE, values));
    } else {
      f.emit(
          new Stmt.Report(
              new Site(
                  exception,
                  format
                      .toString()
                      .replaceAll("%(?:(%)|[^a-zA-Z%]*[a-mo-zA-Z])", "$1$1")
                      .replace("%n", " "),
                  List.of(),
                  f.span(at)),
              Exprs.TRUE,
              List.of()));
    }
  }

  /** The host makes again what it shows, and can do so only with a record. */
  private boolean isPlainClass(Type type) {
    TypeElement element =
        type instanceof Type.Struct && !type.isUnion()
            ? f.context.classes.of(f, new Value.Data(Exprs.zero(type)))
            : null;
    return element != null && element.getKind() != ElementKind.RECORD;
  }

  private static Object sample(Type type) {
    if (type == Scalar.FLOAT || type == Scalar.DOUBLE) {
      return 0f;
    } else if (type == Scalar.CHAR) {
      return 'a';
    }
    return type instanceof Scalar && type != Scalar.BOOL ? (Object) 0 : "";
  }
}
