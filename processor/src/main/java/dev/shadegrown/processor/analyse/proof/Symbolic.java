package dev.shadegrown.processor.analyse.proof;

import dev.shadegrown.internal.RangeOp;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * What an expression is known to be. One object stands for one value at run time, so that what a
 * condition shows of it holds wherever it is used.
 */
sealed interface Symbolic {
  /** The two booleans, and anything that is not followed. */
  enum Plain implements Symbolic {
    TRUE,
    FALSE,
    OPAQUE
  }

  /** An integer: an operation on two others, or else one that lies in a step's range. */
  final class Word implements Symbolic {
    final @Nullable RangeOp op;
    final List<Word> operands;
    final int step;
    final int depth;

    /** Whether a dispatch has only one value of it. */
    final boolean uniform;

    /** Whether any path has narrowed it. */
    boolean narrowed;

    Word(int step, boolean uniform) {
      op = null;
      operands = List.of();
      this.step = step;
      depth = 0;
      this.uniform = uniform;
    }

    Word(RangeOp op, Word left, Word right) {
      this.op = op;
      operands = List.of(left, right);
      step = -1;
      depth = 1 + Math.max(left.depth, right.depth);
      uniform = left.uniform && right.uniform;
    }
  }

  /** A comparison of signed integers. */
  record Test(RangeOp op, Word left, Word right) implements Symbolic {}

  /** A boolean that another picks from two, which is also how the logical operators are held. */
  record Choice(Symbolic condition, Symbolic ifTrue, Symbolic ifFalse, int depth)
      implements Symbolic {}

  /** A vector or a struct, whose parts are made when they are first asked for. */
  final class Parts implements Symbolic {
    private final Map<Integer, Symbolic> parts = new HashMap<>();
    private final IntFunction<Symbolic> maker;

    Parts(IntFunction<Symbolic> maker) {
      this.maker = maker;
    }

    @Override
    public Symbolic part(int index) {
      return parts.computeIfAbsent(index, maker::apply);
    }
  }

  /** A component or a member. A scalar is each of its own components. */
  default Symbolic part(int index) {
    return this;
  }
}
