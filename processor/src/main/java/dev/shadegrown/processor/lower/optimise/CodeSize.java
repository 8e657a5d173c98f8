package dev.shadegrown.processor.lower.optimise;

import dev.shadegrown.internal.VariantFlag;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Library;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Signature;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.VariantFlags;
import dev.shadegrown.processor.ir.WideOperation;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;

/** Measures code in expression nodes, with calls inlined, up to just past a limit. */
public final class CodeSize {
  private final long limit;
  private final Map<Signature, Long> functions = new HashMap<>();
  private final Map<Signature, Long> nativeFunctions = new HashMap<>();

  public CodeSize(long limit) {
    this.limit = limit;
  }

  /** Notes a function's size, for those that call it. */
  public void add(Signature function, List<Stmt> body) {
    functions.put(function, of(body));
    nativeFunctions.put(function, ofNative(body));
  }

  /** A loop inside makes it too large: its own cost hides that of any loop around it. */
  public long of(List<Stmt> statements) {
    return measure(statements, functions, WideOperation::size);
  }

  /** The same on a device that has longs and doubles of its own. */
  public long ofNative(List<Stmt> statements) {
    return measure(statements, nativeFunctions, WideOperation::nativeSize);
  }

  /** Keeps a loop as it is on the devices where its longs or doubles make it too large to copy. */
  static List<Stmt> ifNative(Library library, List<Stmt> unrolled, Stmt.Loop loop) {
    boolean real =
        Lists.any(
            library.definitions().keySet(), used -> used.operands().contains(Type.Scalar.DOUBLE));
    VariantFlag flag = real ? VariantFlag.IEEE_F64 : VariantFlag.NATIVE_I64;
    return List.of(new Stmt.If(VariantFlags.read(flag), unrolled, List.of(loop), loop.span()));
  }

  private long measure(
      List<Stmt> statements, Map<Signature, Long> callees, ToIntFunction<Expr> own) {
    long[] size = {Stmts.any(statements, Stmt.Loop.class::isInstance) ? limit : 1};
    Stmts.walkExpressions(
        statements,
        expr ->
            size[0] +=
                expr instanceof Expr.Call call
                    ? callees.getOrDefault(call.callee(), 1L)
                    : own.applyAsInt(expr));
    return Math.min(size[0], limit + 1);
  }
}
