package dev.shadegrown.runtime;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.VertexFormat;
import dev.shadegrown.runtime.render.VertexStreams;
import dev.shadegrown.runtime.resource.Arguments;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Vertices whose layout is known only at run time, as those in a model file are. A binder's method
 * {@code vertexFrom}, for an entry {@code vertex}, checks them against that entry and draws them.
 *
 * {@snippet :
 * Vertices mesh =
 *     Vertices.of(count)
 *         .with("position", bytes, VertexFormat.FLOAT32X3, 0, 16)
 *         .with("color", bytes, VertexFormat.UNORM8X4, 12, 16);
 * }
 *
 * <p>It is immutable, and should be kept: drawing the same one again allocates nothing.
 */
public final class Vertices {
  final int count;
  final Map<String, VertexStreams.Attribute> attributes;

  private Vertices(int count, Map<String, VertexStreams.Attribute> attributes) {
    this.count = count;
    this.attributes = attributes;
  }

  /** Returns this many vertices, with no attribute yet. */
  public static Vertices of(int count) {
    return new Vertices(Arguments.notNegative(count, "the number of vertices"), Map.of());
  }

  /**
   * Returns these vertices with an attribute added or replaced. An entry ignores those that it does
   * not take.
   *
   * @param name that of the entry's parameter, or of a member of it
   * @param buffer of any type, whose bytes are read as they are
   * @param format of the value, or of each column of a matrix
   * @param offset the byte of the buffer at which the first value starts
   * @param stride the bytes from one value to the next; with 0, all vertices have the first value
   */
  public Vertices with(
      String name, GpuBuffer<?> buffer, VertexFormat format, long offset, int stride) {
    var attribute =
        new VertexStreams.Attribute(
            requireNonNull(name, "name"),
            requireNonNull(buffer, "buffer").view,
            requireNonNull(format, "format"),
            offset,
            stride);
    Map<String, VertexStreams.Attribute> more = new LinkedHashMap<>(attributes);
    more.put(name, attribute);
    return new Vertices(count, more);
  }

  /** Returns the number of vertices. */
  public int count() {
    return count;
  }

  boolean isClosed() {
    return attributes.values().stream().anyMatch(each -> each.buffer().allocation().isClosed());
  }

  @Override
  public String toString() {
    return count + " vertices of " + attributes.keySet();
  }
}
