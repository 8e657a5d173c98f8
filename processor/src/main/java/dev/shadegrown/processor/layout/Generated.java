package dev.shadegrown.processor.layout;

import dev.shadegrown.internal.Proof;
import dev.shadegrown.processor.analyse.ArrayAddressing;
import dev.shadegrown.processor.analyse.ObjectSlots;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Operator;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.reflect.Role;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The variables that the compiler adds to an interface. Each is null where the shader has none.
 *
 * @param count the {@code PARAM} that ends the range of {@code @Index} items: {@code INT}, or a
 *     vector as wide as the widest index
 * @param origin the {@code PARAM}, of the same type, that is added to the global id
 * @param dispatch the {@code UINT} {@code PARAM} by which the runtime knows a dispatch
 * @param many the {@code INT} {@code PARAM} of {@link Role#MANY}
 * @param lengths by the {@code BINDING} that is or ends in a runtime-sized array, its {@code INT}
 *     {@code PARAM}
 * @param arrays what places the elements of slices and of arrays of arrays
 * @param objects the slots whose objects {@code gpu.run} follows, and the bindings for that
 * @param faults the {@code BINDING} that failures are recorded in, an array of atomic {@code UINT}
 * @param checks the {@code UINT} {@code OVERRIDE} whose bits turn on the checks that a dispatch
 *     needs
 * @param draw the uniform {@code BINDING} that describes a checked draw; only the interface of the
 *     code for such draws has it
 * @param workgroups the {@code PARAM}, of three {@code UINT}s, that gives the box of workgroups for
 *     which persistent ones stand
 * @param zero the {@code UINT} {@code PARAM} that hides constants from the driver
 * @param scratch the {@code BINDING} through which 64-bit values are accumulated, an array of
 *     atomic {@code INT}
 */
public record Generated(
    @Nullable Variable count,
    @Nullable Variable origin,
    @Nullable Variable dispatch,
    @Nullable Variable many,
    Map<Variable, Variable> lengths,
    ArrayAddressing arrays,
    ObjectSlots objects,
    @Nullable Variable faults,
    @Nullable Variable checks,
    @Nullable Variable draw,
    @Nullable Variable workgroups,
    @Nullable Variable zero,
    @Nullable Variable scratch) {
  /** The constant that is true in a pipeline with no checks; null if the code never has any. */
  public @Nullable Expr unchecked() {
    return checks == null
        ? null
        : Exprs.binary(
            Operator.EQUAL,
            Exprs.binary(Operator.AND, checks.read(), Exprs.unsigned(Proof.CHECK_BITS)),
            Exprs.unsigned(0));
  }

  /** What a generated variable is for; null for any other. */
  public @Nullable Role role(Variable variable) {
    if (lengths.containsValue(variable)) {
      return Role.LENGTH;
    }
    if (variable.equals(draw)) {
      return Role.DISPATCH;
    }
    if (objects.bindings().contains(variable)) {
      return Role.ORIGINS;
    }
    int index =
        Arrays.asList(count, origin, dispatch, many, faults, checks, workgroups, zero, scratch)
            .indexOf(variable);
    return index < 0
        ? arrays.role(variable)
        : List.of(
                Role.COUNT,
                Role.ORIGIN,
                Role.DISPATCH,
                Role.MANY,
                Role.FAULTS,
                Role.CHECKS,
                Role.WORKGROUPS,
                Role.ZERO,
                Role.SCRATCH)
            .get(index);
  }
}
