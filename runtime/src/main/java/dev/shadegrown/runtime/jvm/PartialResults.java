package dev.shadegrown.runtime.jvm;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.internal.SharedBinding.Combiner;
import dev.shadegrown.internal.SharedBinding.Slots;
import dev.shadegrown.internal.SharedBinding.Step;
import dev.shadegrown.internal.cpu.Copier;
import dev.shadegrown.runtime.shader.Fields;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One thread's copy of a shader, in which each accumulated slot is the thread's own and starts at
 * its combiner's identity. Only the arrays and objects on the way to those slots are copied.
 */
final class PartialResults {
  /** What the thread runs. */
  final Object shader;

  private final Object original;
  private final List<Slots> accumulated;
  private final Fields fields;

  /** The original's accumulated slots may change meanwhile; their values are not used. */
  PartialResults(Object original, List<Slots> accumulated, Fields fields) {
    this.original = original;
    this.accumulated = accumulated;
    this.fields = fields;
    shader = requireNonNull(copy(original, accumulated, 0));
  }

  /**
   * Combines each slot into the original's. It then holds the identity, since paths may overlap.
   */
  void merge() {
    for (Slots slots : accumulated) {
      merge(original, shader, slots, 0);
    }
  }

  /** Copies a value that all these paths reach after {@code depth} steps. */
  private @Nullable Object copy(@Nullable Object value, List<Slots> paths, int depth) {
    if (value == null || paths.isEmpty()) {
      return value;
    } else if (depth == paths.getFirst().path().size()) {
      return Combining.identity(paths.getFirst().combiner(), value);
    } else if (value instanceof Object[] objects) {
      Object[] copy = objects.clone();
      List<Slots> reaching = new ArrayList<>();
      for (int i = 0; i < copy.length; i++) {
        reaching.clear();
        for (Slots slots : paths) {
          if (reaches(slots.path().get(depth), i)) {
            reaching.add(slots);
          }
        }
        copy[i] = copy(copy[i], reaching, depth + 1);
      }
      return copy;
    } else if (value.getClass().isArray()) {
      return copyPrimitives(value, paths, depth);
    }
    Map<String, List<Slots>> byField = new HashMap<>();
    for (Slots slots : paths) {
      byField.computeIfAbsent(slots.path().get(depth).field(), _ -> new ArrayList<>()).add(slots);
    }
    Map<String, @Nullable Object> changes = new HashMap<>();
    byField.forEach(
        (field, inside) -> changes.put(field, copy(fields.read(value, field), inside, depth + 1)));
    return Copier.with(value, changes);
  }

  private static Object copyPrimitives(Object array, List<Slots> paths, int depth) {
    int length = Array.getLength(array);
    Runtime heap = Runtime.getRuntime();
    // Running out could fail another thread's allocation in place of this one.
    if (length > 1 << 16
        && 32L * length > heap.maxMemory() - heap.totalMemory() + heap.freeMemory()) {
      throw new IllegalStateException("the heap has no room for another thread's partial results");
    }
    Object copy = Array.newInstance(array.getClass().componentType(), length);
    System.arraycopy(array, 0, copy, 0, length);
    for (Slots slots : paths) {
      Step step = slots.path().get(depth);
      Combining.reset(slots.combiner(), copy, step.first(), step.stride(), count(step, length));
    }
    return copy;
  }

  private void merge(@Nullable Object total, @Nullable Object partial, Slots slots, int depth) {
    if (total == null || partial == null) {
      return;
    }
    Step step = slots.path().get(depth);
    Combiner combiner = slots.combiner();
    boolean last = depth + 1 == slots.path().size();
    if (!step.field().isEmpty()) {
      Object into = fields.read(total, step.field());
      Object from = fields.read(partial, step.field());
      if (!last) {
        merge(into, from, slots, depth + 1);
      } else if (into != null && from != null) {
        fields.write(total, step.field(), Combining.combine(combiner, into, from));
        fields.write(partial, step.field(), Combining.identity(combiner, from));
      }
      return;
    }
    int count = count(step, Array.getLength(total));
    if (!(total instanceof Object[] into && partial instanceof Object[] from)) {
      Combining.merge(combiner, total, partial, step.first(), step.stride(), count);
      Combining.reset(combiner, partial, step.first(), step.stride(), count);
      return;
    }
    for (int i = 0, at = step.first(); i < count; i++, at += step.stride()) {
      if (!last) {
        merge(into[at], from[at], slots, depth + 1);
      } else if (into[at] != null) {
        into[at] = Combining.combine(combiner, into[at], from[at]);
        from[at] = Combining.identity(combiner, from[at]);
      }
    }
  }

  private static boolean reaches(Step step, int index) {
    return (step.stride() == 0 ? index : index % step.stride()) == step.first();
  }

  /** How many elements of an array a step reaches. */
  private static int count(Step step, int length) {
    if (step.first() < 0 || step.first() >= length) {
      return 0;
    }
    return step.stride() == 0 ? 1 : Math.ceilDiv(length - step.first(), step.stride());
  }
}
