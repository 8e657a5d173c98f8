package dev.shadegrown.processor.analyse.access;

import dev.shadegrown.processor.analyse.access.Term.Input;
import dev.shadegrown.processor.analyse.access.Term.Variation;
import dev.shadegrown.processor.ir.Builtins;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Hints;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Operator;
import dev.shadegrown.processor.ir.ShaderDecl;
import dev.shadegrown.processor.ir.SystemInputs;
import dev.shadegrown.processor.ir.SystemValue;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Type.Scalar;
import dev.shadegrown.processor.ir.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The built-in inputs that tell one entry's items, or invocations, apart. */
final class Items {
  private final Terms terms;
  private final ShaderDecl.Entry entry;

  /** The axes that its inputs have. It is taken to be dispatched on no others. */
  private int axes = 1;

  /** If its one index is taken apart, the extents of the axes. */
  private List<Polynomial> extents = List.of();

  Items(Terms terms, ShaderDecl.Entry entry) {
    this.terms = terms;
    this.entry = entry;
  }

  int axes() {
    return axes;
  }

  /** The items of a dispatch whose counts are 1 on all further axes. */
  Items onAxes(int fewer) {
    Items narrower = new Items(terms, entry);
    narrower.axes = fewer;
    return narrower;
  }

  /** How some terms take the entry's one index apart; null if they do not. */
  @Nullable FlatAxes flatAxes(List<Term> uses) {
    if (entry.index() == null || entry.indexDimensions() > 1 || axes > 1) {
      return null;
    }
    List<Term> each = Lists.map(List.of(0, 1, 2), axis -> of(SystemValue.INDEX, axis));
    return FlatAxes.of(terms, each.get(0), each, uses);
  }

  /** The same items, on those axes; null if no code gives the sides. */
  @Nullable Items on(FlatAxes flat) {
    Items split = onAxes(flat.sides.size() + 1);
    split.extents = new ArrayList<>(Lists.map(flat.sides, side -> Polynomial.of(side, terms)));
    Expr last = Exprs.binary(Operator.SUBTRACT, SharedSlots.COUNTS.get(0).read(), Exprs.of(1));
    for (Polynomial side : split.extents) {
      if (side.isNatural() == null) {
        return null;
      }
      last = Exprs.binary(Operator.DIVIDE, last, Builtins.max(side.toExpr(), Exprs.of(1)));
    }
    Term greatest = terms.make(last, List.of(), Scalar.INT, Variation.UNIFORM, last);
    split.extents.add(Polynomial.atom(greatest).plus(Polynomial.of(1)));
    return split;
  }

  /** The value of a parameter. */
  Term input(Variable parameter, Hints hints) {
    return input(parameter, parameter.type(), hints.system());
  }

  private Term input(Object name, Type type, @Nullable SystemValue system) {
    if (type instanceof Type.Struct struct) {
      return terms.construct(
          type,
          Lists.map(
              struct.members(), member -> input(member, member.type(), member.hints().system())));
    } else if (system == null || !identifies(system)) {
      return terms.unknown(name, List.of(), type);
    } else if (type instanceof Type.Vector vector) {
      axes = Math.max(axes, vector.size());
      List<Term> parts = new ArrayList<>();
      while (parts.size() < vector.size()) {
        parts.add(of(system, parts.size()));
      }
      return terms.construct(type, parts);
    }
    return of(system, 0);
  }

  /** The workgroups of an {@code @Index} entry are the compiler's to choose. */
  private boolean identifies(SystemValue system) {
    return switch (system) {
      case INDEX -> true;
      case GLOBAL_ID, LOCAL_ID, LOCAL_INDEX, WORKGROUP_ID, NUM_WORKGROUPS -> entry.index() == null;
      default -> false;
    };
  }

  private Term of(SystemValue system, int axis) {
    boolean uniform = system == SystemValue.NUM_WORKGROUPS;
    return terms.make(
        new Input(system, axis),
        List.of(),
        Scalar.INT,
        uniform ? Variation.UNIFORM : Variation.BY_ITEM,
        uniform ? Exprs.component(SystemInputs.of(system).read(), axis) : null);
  }

  /** How many values an input takes. */
  Polynomial extent(Input input) {
    int axis = input.axis();
    Polynomial groups = Polynomial.atom(of(SystemValue.NUM_WORKGROUPS, axis));
    return switch (input.value()) {
      case INDEX -> extents.isEmpty() ? uniform(SharedSlots.COUNTS.get(axis)) : extents.get(axis);
      case GLOBAL_ID -> groups.times(size(axis));
      case WORKGROUP_ID -> groups;
      case LOCAL_ID -> size(axis);
      default -> size(0).times(size(1)).times(size(2));
    };
  }

  /** Whether a term is a count of items or of workgroups. */
  static boolean isExtent(Term term) {
    return term.key instanceof Input || SharedSlots.COUNTS.contains(term.key);
  }

  private Polynomial size(int axis) {
    return axis < entry.workgroupSizeFrom().size()
        ? uniform(entry.workgroupSizeFrom().get(axis))
        : Polynomial.of(entry.workgroupSize().get(axis));
  }

  private Polynomial uniform(Variable variable) {
    return Polynomial.atom(
        terms.make(variable, List.of(), Scalar.INT, Variation.UNIFORM, variable.read()));
  }

  /** Whether items that agree on these inputs are one item. */
  boolean identifiedBy(Set<Input> inputs) {
    for (int axis = 0; axis < 3; axis++) {
      boolean local =
          size(axis).equals(Polynomial.of(1))
              || inputs.contains(new Input(SystemValue.LOCAL_ID, axis))
              || inputs.contains(new Input(SystemValue.LOCAL_INDEX, 0));
      boolean group = axis >= axes || inputs.contains(new Input(SystemValue.WORKGROUP_ID, axis));
      boolean known =
          entry.index() != null
              ? axis >= axes || inputs.contains(new Input(SystemValue.INDEX, axis))
              : (local && group) || inputs.contains(new Input(SystemValue.GLOBAL_ID, axis));
      if (!known) {
        return false;
      }
    }
    return true;
  }

  /** An input's value for the item or invocation at a position; null if a constant decides it. */
  @Nullable Integer valueAt(Input input, int[] position) {
    int at = position[input.axis()];
    if (input.value() == SystemValue.INDEX || input.value() == SystemValue.GLOBAL_ID) {
      return at;
    } else if (!entry.workgroupSizeFrom().isEmpty()) {
      return null;
    }
    List<Integer> size = entry.workgroupSize();
    return switch (input.value()) {
      case LOCAL_ID -> at % size.get(input.axis());
      case WORKGROUP_ID -> at / size.get(input.axis());
      default ->
          ((position[2] % size.get(2)) * size.get(1) + position[1] % size.get(1)) * size.get(0)
              + position[0] % size.get(0);
    };
  }
}
