package dev.shadegrown.runtime.render;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.VertexFormat;
import dev.shadegrown.reflect.EntryPoint;
import dev.shadegrown.reflect.ScalarType;
import dev.shadegrown.reflect.TypeLayout;
import dev.shadegrown.reflect.VertexLayout;
import dev.shadegrown.reflect.VertexLayout.StepMode;
import dev.shadegrown.runtime.device.LogicalDevice;
import dev.shadegrown.runtime.resource.BufferView;
import dev.shadegrown.runtime.wgpu.Limit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/**
 * Matches attributes that are described at run time with the inputs of a vertex entry, and gathers
 * those that are interleaved into one vertex buffer.
 */
public final class VertexStreams {
  /** Where the values of one attribute lie. */
  public record Attribute(
      String name, BufferView<?> buffer, VertexFormat format, long offset, int stride) {
    public Attribute {
      if (offset < 0 || stride < 0 || stride % 4 != 0 || (stride > 0 && stride < format.bytes())) {
        throw new IllegalArgumentException(
            name
                + " has the offset "
                + offset
                + " and the stride "
                + stride
                + "; an offset is not negative, and a stride is 0 or a multiple of 4 that has room"
                + " for a "
                + format.spelling());
      }
    }
  }

  /** One vertex buffer of a pipeline. */
  record Layout(int stride, StepMode stepMode, List<VertexLayout.Input> attributes) {}

  /** One vertex buffer of a draw, which starts at a byte of the view. */
  record Stream(BufferView<?> buffer, long offset, String name, Layout layout) {}

  /** One input of the entry, and the byte at which its first value starts. */
  private record Input(Attribute source, long offset, int location, StepMode stepMode) {}

  final List<Stream> streams = new ArrayList<>();

  /** How many instances the attributes have values for; -1 if none is for instances. */
  int instances = -1;

  private final LogicalDevice device;
  private final String name;
  private final EntryPoint entry;
  private final int count;
  private final Map<String, Attribute> given;
  private final List<Input> inputs = new ArrayList<>();

  /**
   * Throws unless {@code count} vertices with these attributes fit the entry called {@code name}.
   */
  VertexStreams(
      LogicalDevice device,
      String name,
      EntryPoint entry,
      int count,
      Map<String, Attribute> given) {
    this.device = device;
    this.name = name;
    this.entry = entry;
    this.count = count;
    this.given = given;
    for (VertexLayout slot : entry.vertexBuffers()) {
      match(slot, slot.javaName(), slot.layout(), slot.attributes().iterator());
    }
    inputs.sort(Comparator.comparingLong(Input::offset));
    inputs.forEach(this::place);
    long most = device.limit(Limit.MAX_VERTEX_BUFFERS);
    if (streams.size() > most) {
      throw new IllegalArgumentException(
          name
              + " would need "
              + streams.size()
              + " vertex buffers, and this device has "
              + most
              + "; interleave some attributes in one buffer");
    }
  }

  /** Finds the attribute for a parameter, or for each member of it, whose inputs come next. */
  private void match(
      VertexLayout slot, String path, TypeLayout type, Iterator<VertexLayout.Input> next) {
    if (type instanceof TypeLayout.Struct struct) {
      struct
          .members()
          .forEach(member -> match(slot, path + '.' + member.javaName(), member.type(), next));
      return;
    }
    String bare = path.substring(path.indexOf('.') + 1);
    Attribute attribute = given.getOrDefault(path, given.get(bare));
    if (attribute == null) {
      throw new IllegalArgumentException(
          name
              + " takes the attribute "
              + bare
              + ", and these vertices have "
              + given.keySet()
              + "; add it, with the stride 0 if all share one value");
    }
    attribute.buffer.allocation().check(device, name + "'s " + bare);
    attribute.buffer.data.fixBytes(name + "'s " + bare);
    int parts = parts(type);
    for (int part = 0; part < parts; part++) {
      int location = next.next().shaderLocation();
      checkFormat(attribute, location);
      long offset = attribute.offset + (long) part * attribute.format.bytes();
      inputs.add(new Input(attribute, offset, location, slot.stepMode()));
    }
    checkExtent(attribute, (long) parts * attribute.format.bytes(), slot.stepMode());
  }

  private static int parts(TypeLayout type) {
    return switch (type) {
      case TypeLayout.Matrix matrix -> matrix.columns();
      case TypeLayout.Array array -> requireNonNull(array.length()) * parts(array.element());
      case TypeLayout.Struct struct ->
          struct.members().stream().mapToInt(member -> parts(member.type())).sum();
      default -> 1;
    };
  }

  private void checkFormat(Attribute attribute, int location) {
    EntryPoint.Port port =
        entry.inputs().stream()
            .filter(input -> Integer.valueOf(location).equals(input.location()))
            .findFirst()
            .orElseThrow();
    VertexFormat format = attribute.format;
    ScalarType scalar =
        switch (format.channelType()) {
          case UINT -> ScalarType.U32;
          case SINT -> ScalarType.I32;
          default -> ScalarType.F32;
        };
    // A missing fourth component is 1, as an opaque colour or a position needs.
    if (scalar != port.type() || format.channels() < Math.min(3, port.components())) {
      throw new IllegalArgumentException(
          name
              + " takes "
              + attribute.name
              + " as "
              + port.components()
              + " x "
              + port.type()
              + ", but "
              + format.spelling()
              + " gives "
              + format.channels()
              + " x "
              + scalar
              + "; change the format, or the type in the entry");
    }
  }

  private void checkExtent(Attribute attribute, long size, StepMode stepMode) {
    String what = name + "'s " + attribute.name;
    int alignment = Math.min(4, attribute.format.bytes());
    long start = attribute.buffer.offset() + attribute.offset;
    if (start % alignment != 0 || attribute.buffer.offset() % 4 != 0) {
      throw new IllegalArgumentException(
          what
              + " starts at byte "
              + start
              + " of its buffer; a "
              + attribute.format.spelling()
              + " must start at a multiple of "
              + alignment
              + ", in a slice that starts at a multiple of 4");
    }
    long longest = device.limit(Limit.MAX_VERTEX_BUFFER_ARRAY_STRIDE);
    if (attribute.stride > longest || (attribute.stride > 0 && attribute.stride < size)) {
      throw new IllegalArgumentException(
          what
              + " takes "
              + size
              + " bytes, so its stride is from that to "
              + longest
              + ", not "
              + attribute.stride);
    }
    long spare = attribute.buffer.bytes() - attribute.offset - size;
    long values =
        spare < 0 ? 0 : attribute.stride == 0 ? Integer.MAX_VALUE : spare / attribute.stride + 1;
    if (stepMode == StepMode.VERTEX ? values < count : values == 0) {
      throw new IndexOutOfBoundsException(
          what
              + " has room for "
              + values
              + " values in the "
              + attribute.buffer.bytes()
              + " bytes of its buffer, and there are "
              + count
              + " vertices");
    }
    if (stepMode == StepMode.INSTANCE && attribute.stride > 0) {
      instances = (int) Math.min(values, instances < 0 ? Integer.MAX_VALUE : instances);
    }
  }

  /** Adds an input to a stream in whose first element it lies, or else starts one. */
  private void place(Input input) {
    Attribute source = input.source;
    long room =
        source.stride > 0 ? source.stride : device.limit(Limit.MAX_VERTEX_BUFFER_ARRAY_STRIDE);
    Stream stream = null;
    for (Stream open : streams) {
      if (open.buffer == source.buffer
          && open.layout.stride == source.stride
          && open.layout.stepMode == input.stepMode
          && input.offset + source.format.bytes() - open.offset <= room) {
        stream = open;
      }
    }
    if (stream == null) {
      var layout = new Layout(source.stride, input.stepMode, new ArrayList<>());
      stream = new Stream(source.buffer, input.offset & -4, name + "'s " + source.name, layout);
      streams.add(stream);
    }
    int offset = (int) (input.offset - stream.offset);
    stream.layout.attributes.add(
        new VertexLayout.Input(input.location, source.format.spelling(), offset, ""));
  }
}
