package dev.shadegrown.runtime.compute;

import dev.shadegrown.internal.InPlace;
import dev.shadegrown.runtime.binding.Bindings;
import dev.shadegrown.runtime.binding.LayoutEntry;
import dev.shadegrown.runtime.resource.Arguments;
import dev.shadegrown.runtime.resource.BufferView;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Lets one array be an input and an output of an entry, where a copy can serve as the input. */
final class InPlaceArrays {
  private InPlaceArrays() {}

  /** What allows two of an entry's slots to be one array; null if nothing does. */
  static @Nullable InPlace find(Kernel kernel, LayoutEntry input, LayoutEntry output) {
    for (InPlace pair : kernel.program.code.plan.inPlace()) {
      if (pair.entry() == kernel.index
          && pair.input().equals(input.entry.name())
          && pair.output().equals(output.entry.name())) {
        return pair;
      }
    }
    return null;
  }

  /** Whether the items of a dispatch keep to their own elements; its bindings are verified. */
  static boolean holds(InPlace pair, Bindings bindings, int @Nullable [] counts) {
    return new CheckSelector(pair.overlap()).needed(bindings, counts) == 0;
  }

  /**
   * Runs a dispatch whose bindings have a buffer twice, with a copy for each input.
   *
   * @param counts null if only the device knows them
   */
  static void run(
      Bindings bindings, Kernel kernel, int @Nullable [] counts, Consumer<Bindings> dispatch) {
    Bindings apart = bindings.snapshot();
    List<BufferView<?>> copies = new ArrayList<>();
    try {
      for (Bindings.Twice twice : bindings.boundTwice()) {
        InPlace pair = find(kernel, twice.input(), twice.output());
        if (pair == null && find(kernel, twice.output(), twice.input()) != null) {
          // Another entry writes this one's input, so the list has the pair both ways round.
          continue;
        } else if (pair == null || !holds(pair, bindings, counts)) {
          throw Arguments.aliased(twice.output().name, twice.input().name, "buffer");
        }
        BufferView<?> copy = twice.buffer().copy();
        copies.add(copy);
        apart.groups[twice.input().entry.group()].put(twice.inputSlot(), copy);
      }
      dispatch.accept(apart);
    } finally {
      copies.forEach(copy -> copy.allocation().close());
    }
  }
}
