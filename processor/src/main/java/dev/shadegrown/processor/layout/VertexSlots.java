package dev.shadegrown.processor.layout;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.ChannelType;
import dev.shadegrown.VertexFormat;
import dev.shadegrown.processor.diagnostic.Diagnostics;
import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.ShaderDecl;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Type.Scalar;
import dev.shadegrown.processor.ir.TypeNames;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.reflect.Packing;
import dev.shadegrown.reflect.VertexLayout;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes one vertex buffer of each parameter of a vertex entry that is no built-in. */
final class VertexSlots {
  private final Layouts layouts;
  private final Diagnostics diagnostics;
  private final TypeLayouts typeLayouts = new TypeLayouts();

  VertexSlots(Layouts layouts, Diagnostics diagnostics) {
    this.layouts = layouts;
    this.diagnostics = diagnostics;
  }

  /**
   * The buffers of an entry whose {@code ports} were made from these {@code leaves}, one for one.
   */
  List<VertexSlot> of(ShaderDecl.Entry entry, List<Leaf> leaves, List<Port> ports) {
    List<VertexSlot> slots = new ArrayList<>();
    for (ShaderDecl.Parameter parameter : entry.parameters()) {
      Variable variable = parameter.variable();
      List<Integer> own =
          IntStream.range(0, leaves.size())
              .filter(i -> variable.equals(leaves.get(i).parameter()))
              .boxed()
              .toList();
      List<Leaf> parts = Lists.map(own, leaves::get);
      List<Leaf> builtIns = Lists.filter(parts, leaf -> leaf.hints().system() != null);
      if (builtIns.size() == parts.size()) {
        continue;
      }
      if (!builtIns.isEmpty()) {
        diagnostics.error(
            InterfaceTag.PORT,
            builtIns.get(0).span(),
            builtIns.get(0).name()
                + " is a built-in, and the rest of "
                + variable.name()
                + " comes from a vertex buffer; make it a parameter of its own");
      } else if (Lists.filter(parts, leaf -> !checkFormat(leaf, variable.type())).isEmpty()) {
        slots.add(slot(slots.size(), parameter, parts, Lists.map(own, ports::get)));
      }
    }
    return List.copyOf(slots);
  }

  private VertexSlot slot(
      int number, ShaderDecl.Parameter parameter, List<Leaf> leaves, List<Port> ports) {
    Variable variable = parameter.variable();
    boolean packed =
        parameter.hints().packed()
            || Lists.any(leaves, leaf -> leaf.hints().packed() || leaf.hints().format() != null);
    Packing packing = packed ? Packing.VERTEX : Packing.STORAGE;
    Layout layout = layouts.of(variable.type(), packing, parameter.hints(), variable.span());
    List<VertexLayout.Input> attributes = new ArrayList<>();
    for (Port port : ports) {
      attributes.add(attribute(layout, port, variable.span()));
    }
    int stride = (int) Layout.roundUp(layout.arrayStride(), 4);
    var step =
        parameter.hints().perInstance()
            ? VertexLayout.StepMode.INSTANCE
            : VertexLayout.StepMode.VERTEX;
    return new VertexSlot(
        variable,
        layout,
        new VertexLayout(
            number,
            variable.name(),
            stride,
            step,
            List.copyOf(attributes),
            packing,
            typeLayouts.of(layout)));
  }

  private VertexLayout.Input attribute(Layout whole, Port port, Span at) {
    Layout layout = whole;
    int offset = 0;
    for (int step : port.path()) {
      if (layout.type() instanceof Type.Struct) {
        offset += layout.offsets().get(step);
        layout = layout.parts().get(step);
      } else {
        offset += step * layout.stride();
        layout =
            layout.type() instanceof Type.Array
                ? layout.element()
                : layouts.of(port.type(), layout.packing());
      }
    }
    VertexFormat format = layout.format() != null ? layout.format() : natural(port, layout);
    if (offset % Math.min(4, format.bytes()) != 0) {
      diagnostics.error(
          InterfaceTag.PIN,
          at,
          port.name()
              + " lies at "
              + offset
              + ", where no vertex attribute of its size can start; mark the record @Packed");
    }
    return new VertexLayout.Input(
        requireNonNull(port.location()), format.spelling(), offset, port.glslName());
  }

  private static VertexFormat natural(Port port, Layout layout) {
    int channels = port.targetType() instanceof Type.Vector vector ? vector.size() : 1;
    int bytes = port.type().scalar() == Scalar.HALF ? 2 : Math.min(4, layout.size());
    ChannelType kind =
        switch (port.targetType().scalar()) {
          case FLOAT -> ChannelType.FLOAT;
          case UINT -> ChannelType.UINT;
          default -> ChannelType.SINT;
        };
    return Stream.of(VertexFormat.values())
        .filter(
            format ->
                format.channelType() == kind
                    && format.bytesPerChannel() == bytes
                    && format.channels() >= channels)
        .findFirst()
        .orElseThrow();
  }

  private boolean checkFormat(Leaf leaf, Type whole) {
    VertexFormat format = leaf.hints().format();
    Type holder = whole;
    for (int step : leaf.path().subList(0, Math.max(0, leaf.path().size() - 1))) {
      holder =
          holder instanceof Type.Struct struct
              ? struct.members().get(step).type()
              : holder.indexed();
    }
    boolean element = !leaf.path().isEmpty() && !(holder instanceof Type.Struct);
    String fault = null;
    if (format != null) {
      fault =
          element
              ? "a @Format is for one number or vector; declare a member for each"
              : mismatch(leaf.type(), format);
    } else if (element && holder instanceof Type.Array && leaf.type() == Scalar.CHAR) {
      fault = "no vertex format is laid out like a char[]; use short[], or a vector with a @Format";
    }
    if (fault != null) {
      diagnostics.error(InterfaceTag.VERTEX_FORMAT, leaf.span(), fault);
    }
    return fault == null;
  }

  private static @Nullable String mismatch(Type type, VertexFormat format) {
    boolean integers =
        format.channelType() == ChannelType.UINT || format.channelType() == ChannelType.SINT;
    Scalar scalar = type.scalar();
    int components = type instanceof Type.Vector vector ? vector.size() : 1;
    boolean fits =
        integers
            ? scalar == Scalar.INT
                || (scalar == Scalar.UINT && format.channelType() == ChannelType.UINT)
            : scalar == Scalar.FLOAT;
    if (fits && components <= format.channels()) {
      return null;
    }
    Scalar given =
        !integers
            ? Scalar.FLOAT
            : format.channelType() == ChannelType.UINT ? Scalar.UINT : Scalar.INT;
    String wanted =
        TypeNames.java(format.channels() == 1 ? given : new Type.Vector(given, format.channels()));
    return format.spelling()
        + " gives a shader "
        + wanted
        + ", not this "
        + TypeNames.java(type)
        + "; declare it "
        + wanted
        + ", or pick another format";
  }
}
