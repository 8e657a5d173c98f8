package dev.shadegrown.processor.analyse;

import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Builtin;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the uniformity analysis of a caller must know of a function.
 *
 * @param flow what needs the call itself to be in uniform control flow
 * @param arguments what needs an argument to be uniform, by its position
 * @param pointers the outputs through pointers, by their position
 */
record UniformitySummary(
    @Nullable Need flow,
    Map<Integer, Need> arguments,
    Output result,
    Map<Integer, Output> pointers) {
  /** Why a value may differ between invocations. */
  record Cause(String what, Span span) {}

  /**
   * A call that needs uniformity.
   *
   * @param argument whether it is an argument, and not the control flow, that must be uniform
   * @param calls the calls that lead to it from the function at hand, innermost first
   * @param branch the condition that it is under, once one is known
   */
  record Need(
      Builtin builtin, Span span, boolean argument, List<Span> calls, @Nullable Span branch) {}

  /** What a result, or a pointer's contents after the call, depends on. */
  record Output(@Nullable Cause cause, List<Integer> parameters) {}
}
