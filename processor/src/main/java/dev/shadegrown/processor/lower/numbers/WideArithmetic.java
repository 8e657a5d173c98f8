package dev.shadegrown.processor.lower.numbers;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.internal.Intrinsic.Trait;
import dev.shadegrown.internal.VariantFlag;
import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Builtin;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Function;
import dev.shadegrown.processor.ir.Library;
import dev.shadegrown.processor.ir.Operator;
import dev.shadegrown.processor.ir.Program;
import dev.shadegrown.processor.ir.Signature;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.Type.Scalar;
import dev.shadegrown.processor.ir.TypeNames;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.ir.VariantFlags;
import dev.shadegrown.processor.ir.WideOperation;
import dev.shadegrown.processor.ir.rewrite.Helpers;
import dev.shadegrown.processor.ir.rewrite.Rewrites;
import dev.shadegrown.processor.layout.ShaderInterface;
import dev.shadegrown.processor.lower.optimise.Unrolling;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Replaces each operation on longs and doubles by its definition in the program's library. In the
 * runtime's code, one that a device may do itself becomes a call of a function that tests a flag.
 */
public final class WideArithmetic {
  private final Program program;
  private final Library library;

  /** Null for the code that any device may run. */
  private final @Nullable NativeOperands natives;

  private final boolean disguises;
  private final Map<Signature, Function> source;
  private final Map<Signature, Function> lowered = new LinkedHashMap<>();
  private final Map<WideOperation, Signature> choices = new HashMap<>();

  private WideArithmetic(Program program, @Nullable NativeOperands natives, boolean disguises) {
    this.disguises = disguises;
    this.program = program;
    this.natives = natives;
    library = program.library();
    source = new HashMap<>(library.functions());
    source.putAll(program.index());
  }

  /** For code that any device may run. */
  public static Program portable(Program program) {
    return lower(program, null, false);
  }

  /** For the runtime's code. A shader that draws keeps the portable form. */
  public static Program variants(Program program, ShaderInterface shader) {
    NativeOperands natives = NativeOperands.of(program, shader);
    // A disguise costs the driver its constants, and only code with 64-bit types needs one.
    Program plain = lower(program, natives, false);
    return natives != null && natives.used() ? lower(program, natives, true) : plain;
  }

  private static Program lower(
      Program program, @Nullable NativeOperands natives, boolean disguises) {
    if (program.library().definitions().isEmpty()) {
      return program;
    }
    WideArithmetic pass = new WideArithmetic(program, natives, disguises);
    program.functions().forEach(function -> pass.link(function.signature()));
    Map<Variable, Expr> constants = new LinkedHashMap<>(program.constants());
    constants.putAll(program.library().constants());
    return program.withFunctions(List.copyOf(pass.lowered.values())).withConstants(constants);
  }

  /** Lowers a function, after all that it then calls. */
  private void link(Signature signature) {
    if (!lowered.containsKey(signature)) {
      Function function = requireNonNull(source.get(signature));
      List<Stmt> body = function.body();
      if (library.functions().containsKey(signature)) {
        body =
            natives != null ? Unrolling.lower(body, program) : IfConversion.flatten(body, source);
        body = IfConversion.eagerLogic(body);
      } else if (natives != null && disguises) {
        body = natives.disguise(body);
      }
      lowered.put(signature, function.withBody(Stmts.mapExpressions(body, this::lower)));
    }
  }

  private Expr lower(Expr given) {
    Expr expr = natives != null ? fuse(given) : given;
    return replace(Exprs.mapOperands(expr, this::lower));
  }

  /** Makes one operation of a sum and a product that is written in it. */
  private static Expr fuse(Expr expr) {
    if (!(expr instanceof Expr.Binary sum
        && sum.type() == Scalar.DOUBLE
        && (sum.op() == Operator.ADD || sum.op() == Operator.SUBTRACT))) {
      return expr;
    }
    boolean first = isProduct(sum.left());
    if (!first && !isProduct(sum.right())) {
      return expr;
    }
    String name =
        sum.op() == Operator.ADD ? "multiplyAdd" : first ? "multiplySubtract" : "subtractProduct";
    List<Expr> operands =
        Rewrites.concat(
            (first ? sum.left() : sum.right()).operands(),
            List.of(first ? sum.right() : sum.left()));
    return new Expr.Apply(Builtin.fromLibrary(name), operands, Scalar.DOUBLE, Span.NONE);
  }

  private static boolean isProduct(Expr expr) {
    return expr instanceof Expr.Binary binary && binary.op() == Operator.MULTIPLY;
  }

  /** Lowers an expression whose operands are lowered. */
  private Expr replace(Expr expr) {
    if (expr instanceof Expr.Call call) {
      link(call.callee());
    } else if (expr instanceof Expr.Apply apply && apply.builtin().has(Trait.NATIVE_OPERANDS)) {
      return requireNonNull(natives).around(apply);
    }
    WideOperation operation = WideOperation.of(expr);
    if (operation == null) {
      return expr;
    }
    Library.Definition definition =
        requireNonNull(library.definitions().get(operation), operation::toString);
    return natives != null && definition.flag() != null
        ? new Expr.Call(choice(operation, definition), expr.operands(), Span.NONE)
        : instantiate(definition.portable(), definition.operands(), expr.operands());
  }

  private Expr instantiate(Expr value, List<Variable> operands, List<Expr> given) {
    if (value instanceof Expr.Read read && operands.contains(read.variable())) {
      return given.get(operands.indexOf(read.variable()));
    }
    return replace(Exprs.mapOperands(value, part -> instantiate(part, operands, given)));
  }

  private Signature choice(WideOperation operation, Library.Definition definition) {
    Signature signature = choices.get(operation);
    if (signature == null) {
      String name = TypeNames.java(operation.operands().get(0)) + "_" + operation.name();
      signature =
          new Signature(
              name, definition.operands(), definition.portable().type(), false, "", Span.NONE);
      choices.put(operation, signature);
      lowered.put(signature, new Function(signature, choose(definition)));
    }
    return signature;
  }

  /** A device that may flush subnormals gets only the operands that keep clear of them. */
  private List<Stmt> choose(Library.Definition definition) {
    VariantFlag flag = requireNonNull(definition.flag());
    List<Stmt> faster = Helpers.returning(lower(requireNonNull(definition.faster())));
    Expr moderate = null;
    for (Variable operand : definition.operands()) {
      if (operand.type() == Scalar.DOUBLE && flag != VariantFlag.IEEE_F64) {
        Expr test =
            lower(
                new Expr.Apply(
                    Builtin.fromLibrary("isModerate"),
                    List.of(operand.read()),
                    Scalar.BOOL,
                    Span.NONE));
        moderate = moderate == null ? test : Exprs.binary(Operator.AND, moderate, test);
      }
    }
    List<Stmt> body = new ArrayList<>();
    if (moderate == null) {
      body.add(Rewrites.when(VariantFlags.read(flag), faster));
    } else {
      body.add(Rewrites.when(VariantFlags.read(VariantFlag.IEEE_F64), faster));
      body.add(Rewrites.when(VariantFlags.read(flag), Rewrites.when(moderate, faster)));
    }
    body.addAll(Helpers.returning(lower(definition.portable())));
    return body;
  }
}
