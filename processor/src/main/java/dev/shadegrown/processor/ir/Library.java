package dev.shadegrown.processor.ir;

import dev.shadegrown.internal.VariantFlag;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The definitions of a program's operations on longs and doubles, which no target has in portable
 * code. They hold no check, and may use further operations that are defined here.
 *
 * @param functions all that the definitions call
 * @param constants all that those functions read
 */
public record Library(
    Map<WideOperation, Definition> definitions,
    Map<Signature, Function> functions,
    Map<Variable, Expr> constants) {
  public static final Library EMPTY = new Library(Map.of(), Map.of(), Map.of());

  /**
   * What an operation computes from its operands. The portable value reads each once.
   *
   * @param portable the value on any device
   * @param faster the value on a device that has {@code flag}; both are null if there is none
   */
  public record Definition(
      List<Variable> operands, Expr portable, @Nullable VariantFlag flag, @Nullable Expr faster) {}
}
