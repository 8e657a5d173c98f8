package dev.shadegrown.processor.analyse.proof;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.internal.Proof;
import dev.shadegrown.internal.Range;
import dev.shadegrown.internal.RangeOp;
import dev.shadegrown.processor.analyse.proof.Symbolic.Word;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.ShaderDecl;
import dev.shadegrown.processor.ir.SystemValue;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Type.Scalar;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.layout.Layout;
import dev.shadegrown.processor.layout.Params;
import dev.shadegrown.processor.layout.ShaderInterface;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The values that the host knows when it dispatches an entry. */
final class DispatchInputs {
  private static final int MAX_SUBGROUP = 128;

  private final ShaderInterface shader;
  private final ShaderDecl.Entry entry;
  private final ValueNumbering values;
  private final Formula formula;
  private final PathCondition pathCondition;
  private final Map<Variable, Symbolic> globals = new HashMap<>();

  DispatchInputs(
      ShaderInterface shader,
      ShaderDecl.Entry entry,
      ValueNumbering values,
      PathCondition pathCondition) {
    this.shader = shader;
    this.entry = entry;
    this.values = values;
    this.pathCondition = pathCondition;
    formula = values.formula;
  }

  /** The length of a runtime-sized array. */
  Symbolic length(Expr array) {
    if (array instanceof Expr.Index && array.type().openDepth() > 0) {
      Symbolic limits = global(shader.generated().arrays().rowLengths(array));
      int least = pathCondition.range(values.word(limits.part(0)));
      int greatest = pathCondition.range(values.word(limits.part(1)));
      return new Word(formula.apply(RangeOp.JOIN, least, greatest), false);
    }
    Variable length = shader.generated().lengths().get(Exprs.root(array));
    return length == null ? new Word(formula.range(Range.NATURAL), false) : global(length);
  }

  /** A {@code PARAM} or an {@code OVERRIDE}. */
  Symbolic global(Variable variable) {
    return globals.computeIfAbsent(
        variable,
        unused -> {
          if (variable.kind() == Variable.Kind.OVERRIDE) {
            int position = List.copyOf(shader.overrides().keySet()).indexOf(variable);
            return scalar(variable.type(), Proof.Input.CONSTANT, position);
          }
          Params params = requireNonNull(shader.params());
          return member(params.layout(), params.members().indexOf(variable), 0);
        });
  }

  /** An entry's parameter. */
  Symbolic input(ShaderDecl.Parameter parameter) {
    Type type = parameter.variable().type();
    SystemValue system = parameter.hints().system();
    return system == null ? values.unknown(type) : values.each(type, axis -> input(system, axis));
  }

  private Symbolic input(SystemValue system, int axis) {
    // The extent of an @Index entry is in items, and it may take several dispatches.
    Word extent = new Word(formula.input(Proof.Input.EXTENT, axis), false);
    Symbolic groups = entry.index() == null ? extent : Symbolic.Plain.OPAQUE;
    return switch (system) {
      case INDEX -> below(extent);
      case NUM_WORKGROUPS -> values.word(groups);
      case WORKGROUP_ID -> below(groups);
      case LOCAL_ID -> below(size(axis));
      case GLOBAL_ID ->
          values.apply(
              RangeOp.ADD, times(below(groups), size(axis)), below(size(axis)), pathCondition);
      case LOCAL_INDEX -> below(times(size(0), times(size(1), size(2))));
      case SUBGROUP_INDEX -> below(values.of(MAX_SUBGROUP));
      case SUBGROUP_SIZE -> new Word(formula.range(Range.of(1, MAX_SUBGROUP)), false);
      default -> values.word(Symbolic.Plain.OPAQUE);
    };
  }

  private Symbolic size(int axis) {
    return axis < entry.workgroupSizeFrom().size()
        ? global(entry.workgroupSizeFrom().get(axis))
        : values.of(requireNonNull(shader.entry(entry).workgroups()).size().get(axis));
  }

  private Symbolic times(Symbolic a, Symbolic b) {
    return values.apply(RangeOp.MULTIPLY, a, b, pathCondition);
  }

  private Word below(Symbolic end) {
    return new Word(
        formula.apply(
            RangeOp.LESS, formula.range(Range.NATURAL), pathCondition.range(values.word(end))),
        false);
  }

  private Symbolic member(Layout struct, int index, int start) {
    Layout layout = struct.parts().get(index);
    int offset = start + struct.offsets().get(index);
    if (layout.type() instanceof Type.Struct) {
      return new Symbolic.Parts(i -> member(layout, i, offset));
    }
    return layout.type() instanceof Type.Vector vector
        ? new Symbolic.Parts(i -> scalar(vector.element(), Proof.Input.PARAM, offset + 4 * i))
        : scalar(layout.type(), Proof.Input.PARAM, offset);
  }

  private Symbolic scalar(Type type, Proof.Input input, int which) {
    if (type == Scalar.BOOL) {
      return new Symbolic.Test(
          RangeOp.NOT_EQUAL, new Word(formula.input(input, which), true), values.of(0));
    }
    return type == Scalar.INT || type == Scalar.UINT || type instanceof Type.Enumeration
        ? new Word(formula.input(input, which), true)
        : values.unknown(type);
  }
}
