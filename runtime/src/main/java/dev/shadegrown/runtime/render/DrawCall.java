package dev.shadegrown.runtime.render;

import dev.shadegrown.reflect.Codecs;
import dev.shadegrown.reflect.VertexLayout;
import dev.shadegrown.runtime.binding.Bindings;
import dev.shadegrown.runtime.device.LogicalDevice;
import dev.shadegrown.runtime.resource.Arguments;
import dev.shadegrown.runtime.resource.BufferView;
import dev.shadegrown.runtime.shader.LiveCode;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A vertex entry with its buffers and counts. Each {@code with} method returns a changed copy. */
public final class DrawCall {
  private static final int UNSET = -1;

  final RenderPipelines pipelines;
  BufferView<?>[] vertexBuffers = {};

  /** By slot, the byte of its buffer at which the vertices start. */
  long[] vertexOffsets = {};

  @Nullable BufferView<?> indices;
  @Nullable BufferView<?> indirect;
  long indirectOffset;
  int indexBytes;
  int first;
  int firstInstance;
  int baseVertex;

  /** The vertices or indices, and the instances, with the defaults filled in. */
  int count;

  int instanceCount;

  private int indirectElement;
  private int statedCount;
  private int statedInstances = UNSET;
  private int vertexLimit = UNSET;
  private int instanceLimit = UNSET;

  public DrawCall(RenderPipelines pipelines) {
    this.pipelines = pipelines;
    statedCount = pipelines.covers ? FullScreenTriangle.VERTICES : UNSET;
    complete();
  }

  private DrawCall(DrawCall source) {
    pipelines = source.pipelines;
    vertexBuffers = source.vertexBuffers;
    vertexOffsets = source.vertexOffsets;
    vertexLimit = source.vertexLimit;
    instanceLimit = source.instanceLimit;
    indices = source.indices;
    indirect = source.indirect;
    indirectElement = source.indirectElement;
    first = source.first;
    statedCount = source.statedCount;
    firstInstance = source.firstInstance;
    statedInstances = source.statedInstances;
    baseVertex = source.baseVertex;
  }

  public LogicalDevice device() {
    return pipelines.bindings.program.device;
  }

  public boolean hasAllVertices() {
    return vertexBuffers.length == pipelines.slotNames.length;
  }

  public String nextSlotName() {
    return pipelines.slotNames[vertexBuffers.length];
  }

  public DrawCall withVertices(BufferView<?> buffer) {
    buffer.serve(device(), pipelines.codec(vertexBuffers.length), nextSlotName());
    DrawCall copy = new DrawCall(this);
    copy.vertexBuffers = Arrays.copyOf(vertexBuffers, vertexBuffers.length + 1);
    copy.vertexBuffers[vertexBuffers.length] = buffer;
    copy.vertexOffsets = new long[copy.vertexBuffers.length];
    if (pipelines.slots.get(vertexBuffers.length).stepMode() == VertexLayout.StepMode.VERTEX) {
      copy.vertexLimit = shorter(vertexLimit, buffer);
    } else {
      copy.instanceLimit = shorter(instanceLimit, buffer);
    }
    return copy.complete();
  }

  /** Gives a draw that has only its entry all its attributes. */
  public DrawCall withAttributes(int vertices, Map<String, VertexStreams.Attribute> attributes) {
    var matched =
        new VertexStreams(device(), pipelines.name, pipelines.vertexEntry(), vertices, attributes);
    List<VertexStreams.Stream> streams = matched.streams;
    DrawCall draw = new DrawCall(new RenderPipelines(pipelines, streams));
    draw.vertexBuffers =
        streams.stream().map(VertexStreams.Stream::buffer).toArray(BufferView<?>[]::new);
    draw.vertexOffsets = streams.stream().mapToLong(VertexStreams.Stream::offset).toArray();
    draw.vertexLimit = vertices;
    draw.instanceLimit = matched.instances < 0 ? UNSET : matched.instances;
    return draw.complete();
  }

  public DrawCall withIndices(BufferView<?> buffer) {
    Class<?> type = buffer.data.codec.type();
    if (type != int[].class && type != short[].class && type != char[].class) {
      throw new IllegalArgumentException(
          "indices are an int[], a short[] or a char[], not " + buffer);
    }
    buffer.serve(device(), Codecs.of(type), "the index buffer");
    DrawCall copy = new DrawCall(this);
    copy.indices = buffer;
    return copy.complete();
  }

  public DrawCall withIndirect(BufferView<?> arguments, int element) {
    DrawCall copy = new DrawCall(this);
    copy.indirect = arguments;
    copy.indirectElement = element;
    return copy.complete();
  }

  public DrawCall withRange(int from, int vertices) {
    DrawCall copy = new DrawCall(this);
    copy.first = from;
    copy.statedCount = vertices;
    return copy.complete();
  }

  public DrawCall withInstances(int from, int instances) {
    DrawCall copy = new DrawCall(this);
    copy.firstInstance = from;
    copy.statedInstances = instances;
    return copy.complete();
  }

  public DrawCall withBaseVertex(int offset) {
    DrawCall copy = new DrawCall(this);
    copy.baseVertex = offset;
    return copy.complete();
  }

  /** Throws unless it can be drawn now, and returns whether it would draw anything. */
  boolean check(LogicalDevice user) {
    if (user != device()) {
      throw new IllegalArgumentException(pipelines.name + " was bound on another Gpu");
    }
    user.checkOpen();
    if (LiveCode.ON) {
      pipelines.followEdits();
    }
    pipelines.bindings.verify();
    if (!pipelines.bindings.boundTwice().isEmpty()) {
      Bindings.Twice twice = pipelines.bindings.boundTwice().getFirst();
      throw Arguments.aliased(twice.output().name, twice.input().name, "buffer");
    }
    for (int i = 0; i < vertexBuffers.length; i++) {
      checkInput(vertexBuffers[i], pipelines.slotNames[i]);
    }
    checkInput(indices, "the index buffer");
    checkInput(indirect, "the buffer of indirect arguments");
    if (indirect != null) {
      return vertexLimit != 0 && instanceLimit != 0 && (indices == null || indices.length() > 0);
    }
    if (count == UNSET) {
      throw new IllegalArgumentException(
          pipelines.name + " has no vertex buffer to count; add .count(vertices) to the draw");
    }
    checkRange(
        first,
        count,
        indices != null ? indices.length() : vertexLimit,
        indices != null ? "indices" : "vertices");
    checkRange(firstInstance, instanceCount, instanceLimit, "instances");
    checkRange(0, Math.min(1, count), vertexLimit, "vertices");
    return count > 0 && instanceCount > 0;
  }

  private void checkInput(@Nullable BufferView<?> buffer, String name) {
    if (buffer != null) {
      buffer.allocation().check(device(), name);
      pipelines.bindings.checkNotWritten(buffer, name);
    }
  }

  private void checkRange(int from, int size, int limit, String what) {
    if (limit != UNSET && (long) from + size > limit) {
      throw new IndexOutOfBoundsException(
          pipelines.name
              + " cannot draw "
              + size
              + " "
              + what
              + " from "
              + from
              + " on: its buffers have "
              + limit);
    }
  }

  private static int shorter(int limit, BufferView<?> buffer) {
    return limit == UNSET ? buffer.length() : Math.min(limit, buffer.length());
  }

  /** Derives the rest from what was stated. */
  private DrawCall complete() {
    indexBytes = indices == null ? 0 : indices.data.codec.tailStride();
    if (indirect != null) {
      indirectOffset =
          Arguments.indirectOffset(device(), indirect, indirectElement, indices == null ? 4 : 5);
    }

    count = statedCount != UNSET ? statedCount : indices != null ? indices.length() : vertexLimit;
    instanceCount =
        statedInstances != UNSET ? statedInstances : instanceLimit == UNSET ? 1 : instanceLimit;
    return this;
  }
}
