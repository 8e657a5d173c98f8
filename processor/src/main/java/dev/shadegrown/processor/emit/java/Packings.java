package dev.shadegrown.processor.emit.java;

import dev.shadegrown.processor.diagnostic.Diagnostics;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.layout.Layout;
import dev.shadegrown.processor.layout.Layouts;
import dev.shadegrown.reflect.Packing;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Decides which layouts a struct's own codec class has, from the struct alone. */
final class Packings {
  private Packings() {}

  /** The layout under each packing that it has a use for; one object where the bytes agree. */
  static Map<Packing, Layout> of(Type.Struct struct) {
    Map<Packing, Layout> layouts = new EnumMap<>(Packing.class);
    for (Packing packing : Packing.values()) {
      Diagnostics faults = new Diagnostics();
      Layout layout = new Layouts(faults).of(struct, packing);
      Layout storage = layouts.get(Packing.STORAGE);
      if (faults.errorCount() > 0) {
        continue;
      }
      if (storage != null
          && storage.size() <= layout.size()
          && sameBytes(storage, layout, new HashSet<>())) {
        layouts.put(packing, storage);
      } else if (packing != Packing.VERTEX || asksForVertex(struct, new HashSet<>())) {
        layouts.put(packing, layout);
      }
    }
    return layouts;
  }

  private static boolean asksForVertex(Type type, Set<Type> seen) {
    if (type instanceof Type.Array array) {
      return asksForVertex(array.element(), seen);
    }
    return type instanceof Type.Struct struct
        && seen.add(struct)
        && Lists.any(
            struct.members(),
            member ->
                member.hints().packed()
                    || member.hints().format() != null
                    || asksForVertex(member.type(), seen));
  }

  private static boolean sameBytes(Layout first, Layout second, Set<Layout> seen) {
    if (first.parts().isEmpty()) {
      return first.size() == second.size() && first.format() == second.format();
    }
    return !seen.add(first)
        || (first.stride() == second.stride()
            && first.offsets().equals(second.offsets())
            && IntStream.range(0, first.parts().size())
                .allMatch(i -> sameBytes(first.parts().get(i), second.parts().get(i), seen)));
  }
}
