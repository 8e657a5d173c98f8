package dev.shadegrown.examples;

import de.javagl.jgltf.model.AccessorModel;
import de.javagl.jgltf.model.BufferViewModel;
import de.javagl.jgltf.model.GltfConstants;
import de.javagl.jgltf.model.MeshPrimitiveModel;
import dev.shadegrown.VertexFormat;
import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.runtime.GpuBuffer;
import dev.shadegrown.runtime.Topology;
import dev.shadegrown.runtime.Vertices;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Puts a model's vertices on the GPU, as its file has them wherever a GPU can read that. */
final class GltfMeshes {
  record Mesh(Vertices vertices, @Nullable GpuBuffer<?> indices, Topology topology) {}

  /** The members of {@link Pbr.Vertex} by glTF's names. */
  private static final Map<String, String> MEMBERS =
      Map.of(
          "POSITION",
          "position",
          "NORMAL",
          "normal",
          "TANGENT",
          "tangent",
          "TEXCOORD_0",
          "uv",
          "TEXCOORD_1",
          "secondUv",
          "COLOR_0",
          "color",
          "JOINTS_0",
          "joints",
          "WEIGHTS_0",
          "weights");

  private final Gpu gpu;
  private final GpuBuffer<float[]> constants;
  private final Map<BufferViewModel, GpuBuffer<byte[]>> views = new HashMap<>();
  private final Map<MeshPrimitiveModel, Mesh> meshes = new HashMap<>();

  GltfMeshes(Gpu gpu) {
    this.gpu = gpu;
    constants = gpu.buffer(new float[] {1, 1, 1, 1, 0, 0, 0, 0});
  }

  /** A mesh on a node with no skin has its joints ignored. */
  Mesh of(MeshPrimitiveModel primitive, boolean skinned) {
    Mesh mesh = meshes.computeIfAbsent(primitive, this::upload);
    return skinned ? mesh : new Mesh(rigid(mesh.vertices), mesh.indices, mesh.topology);
  }

  /** The mesh with a morphed attribute in place of its own. */
  static Mesh morphed(Mesh mesh, String attribute, GltfMorph morph) {
    String member = MEMBERS.get(attribute);
    return member == null
        ? mesh
        : new Mesh(
            withFloats(mesh.vertices, member, morph.mixed, morph.channels),
            mesh.indices,
            mesh.topology);
  }

  /** White vertices that follow their first joint, and lack all else. */
  Vertices defaults(int count) {
    Vertices vertices =
        rigid(Vertices.of(count)).with("color", constants, VertexFormat.FLOAT32X4, 0, 0);
    for (String member : List.of("normal", "tangent", "uv", "secondUv")) {
      vertices = vertices.with(member, constants, VertexFormat.FLOAT32X4, 16, 0);
    }
    return vertices;
  }

  private Vertices rigid(Vertices vertices) {
    return vertices
        .with("weights", constants, VertexFormat.FLOAT32X4, 12, 0)
        .with("joints", constants, VertexFormat.UINT32X4, 16, 0);
  }

  private Mesh upload(MeshPrimitiveModel primitive) {
    Vertices vertices = defaults(primitive.getAttributes().get("POSITION").getCount());
    for (var attribute : primitive.getAttributes().entrySet()) {
      String member = MEMBERS.get(attribute.getKey());
      if (member != null) {
        vertices = with(vertices, member, attribute.getValue());
      }
    }
    Topology topology =
        switch (primitive.getMode()) {
          case GltfConstants.GL_POINTS -> Topology.POINT_LIST;
          case GltfConstants.GL_LINES -> Topology.LINE_LIST;
          case GltfConstants.GL_LINE_LOOP, GltfConstants.GL_LINE_STRIP -> Topology.LINE_STRIP;
          case GltfConstants.GL_TRIANGLE_STRIP -> Topology.TRIANGLE_STRIP;
          default -> Topology.TRIANGLE_LIST;
        };
    return new Mesh(vertices, indices(primitive, vertices.count()), topology);
  }

  private Vertices with(Vertices vertices, String member, AccessorModel accessor) {
    int channels = accessor.getElementType().getNumComponents();
    int bytes = accessor.getComponentSizeInBytes();
    boolean joints = member.equals("joints");
    BufferViewModel view = accessor.getBufferViewModel();
    boolean readable = bytes == 4 || joints || (accessor.isNormalized() && channels != 3);
    if (view == null || !readable || accessor.getByteStride() % 4 != 0) {
      return withFloats(vertices, member, gpu.buffer(GltfNumbers.floats(accessor)), channels);
    }
    String kind =
        bytes == 4 ? "FLOAT" : joints ? "UINT" : GltfNumbers.isSigned(accessor) ? "SNORM" : "UNORM";
    return vertices.with(
        member,
        views.computeIfAbsent(view, unused -> gpu.buffer(byte[].class, view.getBufferViewData())),
        VertexFormat.valueOf(kind + 8 * bytes + "X" + channels),
        accessor.getByteOffset(),
        accessor.getByteStride());
  }

  private static Vertices withFloats(
      Vertices vertices, String member, GpuBuffer<float[]> floats, int channels) {
    return vertices.with(
        member, floats, VertexFormat.valueOf("FLOAT32X" + channels), 0, 4 * channels);
  }

  /** A GPU has no indices of one byte, no fans and no loops, so those are written out. */
  private @Nullable GpuBuffer<?> indices(MeshPrimitiveModel primitive, int vertices) {
    AccessorModel accessor = primitive.getIndices();
    boolean fan = primitive.getMode() == GltfConstants.GL_TRIANGLE_FAN;
    boolean loop = primitive.getMode() == GltfConstants.GL_LINE_LOOP;
    if (!fan && !loop && accessor == null) {
      return null;
    } else if (!fan && !loop && accessor.getComponentSizeInBytes() > 1) {
      ByteBuffer bytes = GltfNumbers.bytes(accessor);
      return accessor.getComponentSizeInBytes() == 2
          ? gpu.buffer(short[].class, bytes)
          : gpu.buffer(int[].class, bytes);
    }
    int[] given =
        accessor == null ? IntStream.range(0, vertices).toArray() : GltfNumbers.ints(accessor);
    IntStream order =
        fan
            ? IntStream.range(2, given.length).flatMap(i -> IntStream.of(0, i - 1, i))
            : IntStream.range(0, given.length + (loop ? 1 : 0));
    return gpu.buffer(order.map(i -> given[i % given.length]).toArray());
  }
}
