package dev.shadegrown.processor.analyse.access;

import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Variable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One read or write of storage, as one entry reaches it.
 *
 * @param members the struct members on the way from the binding to the slot
 * @param indices the array indices on that way
 * @param value what a {@code WRITE} stores, or a {@code READ} gives
 * @param conditions what holds whenever it runs
 * @param update what an {@code UPDATE} does
 */
record Access(
    Kind kind,
    Variable binding,
    List<Integer> members,
    List<Term> indices,
    Term value,
    List<Term> conditions,
    @Nullable Update update,
    Span span) {
  enum Kind {
    READ,
    WRITE,
    UPDATE
  }

  /** The same access to another binding. */
  Access in(Variable other) {
    return new Access(kind, other, members, indices, value, conditions, update, span);
  }

  /** The same access, with its indices and conditions in terms of other axes. */
  Access on(FlatAxes flat) {
    List<Term> own = Lists.map(indices, flat::rewrite);
    return new Access(
        kind, binding, members, own, value, Lists.map(conditions, flat::rewrite), update, span);
  }

  /** Whether the two name the same member of the same binding, or one a part of the other's. */
  boolean alongside(Access other) {
    int shared = Math.min(members.size(), other.members.size());
    return binding.equals(other.binding)
        && members.subList(0, shared).equals(other.members.subList(0, shared));
  }

  /** How many of their indices choose within the same arrays. */
  int sharedIndices(Access other) {
    return Math.min(indices.size(), other.indices.size());
  }
}
