package dev.shadegrown.processor.analyse.range;

import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.ShaderDecl;
import dev.shadegrown.processor.ir.SystemValue;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Variable;
import java.util.List;
import java.util.function.IntFunction;

/** What is known of an entry's built-in inputs. */
public final class InputRanges {
  private static final Interval HALF = Interval.of(0, Integer.MAX_VALUE / 2);

  /** An item is less than the count. */
  private static final Interval ITEM = Interval.of(0, Integer.MAX_VALUE - 1);

  private InputRanges() {}

  public static void bound(RangeFacts facts, ShaderDecl.Entry entry) {

    List<Integer> size = entry.workgroupSize();
    boolean fixed = entry.workgroupSizeFrom().isEmpty() && entry.index() == null;
    for (ShaderDecl.Parameter parameter : entry.parameters()) {
      SystemValue system = parameter.hints().system();
      if (system == SystemValue.FRAG_COORD) {
        FloatInterval side = FloatInterval.of(RangeFacts.TEXTURE_SIDE);
        facts.narrow(Exprs.component(parameter.variable().read(), 0), side);
        facts.narrow(Exprs.component(parameter.variable().read(), 1), side);
      } else if (system != null && system != SystemValue.SAMPLE_MASK) {
        bound(
            facts,
            parameter.variable(),
            axis ->
                switch (system) {
                  case INDEX -> ITEM;
                  case LOCAL_ID -> fixed ? Interval.of(0, size.get(axis) - 1) : HALF;
                  case LOCAL_INDEX ->
                      fixed ? Interval.of(0, size.get(0) * size.get(1) * size.get(2) - 1) : HALF;
                  case SUBGROUP_SIZE -> Interval.of(1, 128);
                  case SUBGROUP_INDEX -> Interval.of(0, 127);

                  default -> Interval.NATURAL;
                });
      }
    }
  }

  private static void bound(RangeFacts facts, Variable variable, IntFunction<Interval> range) {
    int axes = variable.type() instanceof Type.Vector vector ? vector.size() : 1;
    for (int axis = 0; axis < axes; axis++) {
      facts.narrow(Exprs.component(variable.read(), axis), range.apply(axis));
    }
  }
}
