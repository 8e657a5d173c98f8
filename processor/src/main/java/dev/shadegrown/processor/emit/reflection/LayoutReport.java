package dev.shadegrown.processor.emit.reflection;

import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.TypeNames;
import dev.shadegrown.processor.layout.BindingSlot;
import dev.shadegrown.processor.layout.Layout;
import dev.shadegrown.processor.layout.Layouts;
import dev.shadegrown.processor.layout.ShaderInterface;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Shows each struct's bytes with its padding, and an order of its members that takes fewer. */
public final class LayoutReport {
  private final Set<Layout> shown = new HashSet<>();
  private final StringBuilder text = new StringBuilder();

  private LayoutReport() {}

  /** The report on a shader's buffers. */
  public static String of(ShaderInterface shader) {
    LayoutReport report = new LayoutReport();
    report.text.append("layouts of ").append(shader.decl().java().simple());
    for (BindingSlot slot : shader.slots()) {
      Layout layout = slot.layout();
      if (layout != null) {
        report.buffer(
            slot.name()
                + " (group "
                + slot.entry().group()
                + ", binding "
                + slot.entry().binding()
                + ")",
            layout,
            layout.stride());
      }
    }
    shader
        .entries()
        .forEach(
            entry ->
                entry
                    .vertexSlots()
                    .forEach(
                        slot ->
                            report.buffer(
                                slot.parameter().name()
                                    + " (vertex buffer "
                                    + slot.reflected().slot()
                                    + " of "
                                    + entry.name()
                                    + ")",
                                slot.layout(),
                                slot.reflected().arrayStride())));
    return report.text.toString();
  }

  private void buffer(String title, Layout layout, int stride) {
    text.append('\n').append(title).append(": ").append(describe(layout));
    if (!(layout.type() instanceof Type.Array || layout.type() instanceof Type.Matrix)
        && stride > 0) {
      text.append(", stride ").append(stride);
    }
    structs(layout);
  }

  private void structs(Layout layout) {
    if (!shown.add(layout)) {
      return;
    }
    if (layout.type() instanceof Type.Struct struct) {
      table(struct, layout);
    }
    layout.parts().forEach(this::structs);
  }

  private void table(Type.Struct struct, Layout layout) {
    text.append("\n  ")
        .append(struct.name())
        .append(", ")
        .append(layout.packing())
        .append(": ")
        .append(layout.size())
        .append(" bytes, aligned to ")
        .append(layout.alignment());
    int end = 0;
    for (int i = 0; i < layout.parts().size(); i++) {
      Layout part = layout.parts().get(i);
      int offset = layout.offsets().get(i);
      padding(end, offset);
      row(offset, part.size(), struct.members().get(i).name() + ": " + describe(part));
      end = Math.max(end, offset + part.size());
    }
    padding(end, layout.size());
    advise(struct, layout);
  }

  private void padding(int from, int to) {
    if (to > from) {
      row(from, to - from, "(padding)");
    }
  }

  private void row(int offset, int size, String what) {
    text.append(String.format(Locale.ROOT, "\n  %6d %6d  %s", offset, size, what));
  }

  private static String describe(Layout layout) {
    String name = TypeNames.java(layout.type());
    if (layout.format() != null) {
      return name + " as " + layout.format().spelling();
    }
    if (layout.stride() == 0) {
      return name;
    }
    int each =
        layout.type() instanceof Type.Matrix matrix ? 4 * matrix.rows() : layout.element().size();
    int spare = layout.stride() - each;
    return name
        + ", stride "
        + layout.stride()
        + (spare > 0 ? " with " + spare + " of padding" : "");
  }

  /** At each step takes the member that wastes least, and of those the most strictly aligned. */
  private void advise(Type.Struct struct, Layout layout) {
    boolean pinned =
        struct.members().stream()
            .map(Type.Member::hints)
            .anyMatch(
                hints ->
                    hints.offset() != null || hints.size() != null || hints.ownerSize() != null);
    if (pinned || struct.isUnion()) {
      return;
    }
    List<Integer> left =
        new ArrayList<>(IntStream.range(0, layout.parts().size()).boxed().toList());
    List<Type.Member> order = new ArrayList<>();
    long end = 0;
    while (!left.isEmpty()) {
      long at = end;
      Integer next =
          Collections.min(
              left,
              Comparator.comparing((Integer i) -> layout.parts().get(i).tail() != null)
                  .thenComparingLong(i -> Layout.roundUp(at, layout.parts().get(i).alignment()))
                  .thenComparingInt(i -> -layout.parts().get(i).alignment()));
      left.removeIf(next::equals);
      order.add(struct.members().get(next));
      end =
          Layout.roundUp(end, layout.parts().get(next).alignment())
              + layout.parts().get(next).size();
    }
    int size = new Layouts().of(new Type.Struct(struct.name(), order), layout.packing()).size();
    if (size < layout.size()) {
      text.append("\n    ")
          .append(size)
          .append(" bytes in the order ")
          .append(order.stream().map(Type.Member::name).collect(Collectors.joining(", ")));
    }
  }
}
