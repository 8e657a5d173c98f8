package dev.shadegrown.processor.ir;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A shader with its code.
 *
 * @param functions every function, entries included, each after those that it calls
 * @param constants the value of each {@code CONSTANT}, made of literals and constructors
 * @param library what defines its operations on longs and doubles
 * @param checking empty until checks are lowered
 */
public record Program(
    ShaderDecl decl,
    List<Entry> entries,
    List<Function> functions,
    Map<Variable, Expr> constants,
    Library library,
    Checking checking) {
  /**
   * An entry and its function, whose parameters are the declaration's {@code PARAMETER}s.
   *
   * @param trusted whether it is the runtime's own, which needs no checks and no zeroed memory
   */
  public record Entry(ShaderDecl.Entry decl, Signature signature, boolean trusted) {}

  /** The same program with other functions. */
  public Program withFunctions(List<Function> others) {
    return new Program(decl, entries, others, constants, library, checking);
  }

  /** The same program with other entries. */
  public Program withEntries(List<Entry> others) {
    return new Program(decl, others, functions, constants, library, checking);
  }

  /** The same program with other constants. */
  public Program withConstants(Map<Variable, Expr> others) {
    return new Program(decl, entries, functions, others, library, checking);
  }

  /** The same program with what its checks tell the host. */
  public Program withChecking(Checking other) {
    return new Program(decl, entries, functions, constants, library, other);
  }

  /** The same program with each function's body rewritten. */
  public Program mapBodies(java.util.function.Function<Function, List<Stmt>> rewrite) {
    return withFunctions(Lists.replace(functions, f -> f.withBody(rewrite.apply(f))));
  }

  /** The functions, found by signature. */
  public Map<Signature, Function> index() {
    Map<Signature, Function> index = new LinkedHashMap<>();
    functions.forEach(function -> index.put(function.signature(), function));
    return index;
  }
}
