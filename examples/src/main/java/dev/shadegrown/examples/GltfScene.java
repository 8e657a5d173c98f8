package dev.shadegrown.examples;

import static dev.shadegrown.Builtins.TAU_F;
import static dev.shadegrown.Builtins.cos;
import static dev.shadegrown.Builtins.sin;
import static dev.shadegrown.Builtins.vec3;
import static dev.shadegrown.Builtins.vec4;
import static java.util.Objects.requireNonNullElse;

import de.javagl.jgltf.model.AccessorModel;
import de.javagl.jgltf.model.GltfModel;
import de.javagl.jgltf.model.MeshModel;
import de.javagl.jgltf.model.MeshPrimitiveModel;
import de.javagl.jgltf.model.NodeModel;
import de.javagl.jgltf.model.SkinModel;
import de.javagl.jgltf.model.v2.MaterialModelV2;
import dev.shadegrown.Mat4;
import dev.shadegrown.Vec3;
import dev.shadegrown.Vec4;
import dev.shadegrown.VertexFormat;
import dev.shadegrown.runtime.DrawState;
import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.runtime.GpuBuffer;
import dev.shadegrown.runtime.Topology;
import dev.shadegrown.runtime.Vertices;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A model on the GPU, scaled to fit a ball of radius 1 around the origin, on a patch of ground. */
final class GltfScene {
  /** One draw. {@code centre} is where it is when the model is at rest. */
  record Part(
      GltfMeshes.Mesh mesh,
      Pbr_MaterialGpu material,
      DrawState state,
      int firstJoint,
      Vec3 centre) {}

  /** A node that moves vertices, which are first brought into its space. */
  private record Joint(NodeModel node, Mat4 inverseBind) {
    Mat4 matrix() {
      return Mat4.fromArray(node.computeGlobalTransform(null)).mul(inverseBind);
    }
  }

  private static final int MOMENTS = 8;

  final List<Part> parts = new ArrayList<>();
  final List<GltfAnimation> animations;
  final Part ground;

  /** The matrix of each joint, and last that of the ground. */
  final GpuBuffer<Mat4[]> matrices;

  /** From the model's own space. */
  final Mat4 fit;

  private final Gpu gpu;
  private final GltfMeshes meshes;
  private final GltfMaterials materials;
  private final MaterialModelV2 plain = new MaterialModelV2();
  private final List<Joint> joints = new ArrayList<>();
  private final List<GltfMorph> morphs = new ArrayList<>();
  private final List<Runnable> measurements = new ArrayList<>();
  private final Mat4[] pose;
  private Vec3 low = vec3(Float.MAX_VALUE);
  private Vec3 high = vec3(-Float.MAX_VALUE);

  GltfScene(Gpu gpu, Path file) throws IOException {
    this.gpu = gpu;
    GltfModel model = GltfFiles.read(file);
    meshes = new GltfMeshes(gpu);
    materials = new GltfMaterials(gpu);
    animations = model.getAnimationModels().stream().map(GltfAnimation::new).toList();
    if (model.getSceneModels().isEmpty()) {
      model.getNodeModels().stream().filter(node -> node.getParent() == null).forEach(this::add);
    } else {
      model.getSceneModels().getFirst().getNodeModels().forEach(this::add);
    }
    if (parts.isEmpty()) {
      throw new IllegalArgumentException("its scene has no mesh");
    }
    if (!animations.isEmpty()) {
      includeMotion(animations.getFirst());
    }
    float radius = Math.max(low.distance(high) / 2, 1e-9f);
    fit = Mat4.scaling(1 / radius).mul(Mat4.translation(low.mix(high, 0.5f).negate()));
    pose = new Mat4[joints.size() + 1];
    pose[joints.size()] = Mat4.translation(0, fit.transformPoint(low).y() - 0.002f, 0);
    matrices = gpu.buffer(Mat4[].class, pose.length);
    ground = ground();
  }

  /** Sends the GPU the places and the morph weights that the nodes have now. */
  void update() {
    for (int i = 0; i < joints.size(); i++) {
      pose[i] = fit.mul(joints.get(i).matrix());
    }
    matrices.write(pose);
    morphs.forEach(GltfMorph::update);
  }

  /** Makes the bounds those of several moments of an animation, which may go far from rest. */
  private void includeMotion(GltfAnimation animation) {
    low = vec3(Float.MAX_VALUE);
    high = low.negate();
    for (int moment = MOMENTS - 1; moment >= 0; moment--) {
      animation.pose(animation.duration * moment / MOMENTS);
      measurements.forEach(Runnable::run);
    }
  }

  private void add(NodeModel node) {
    int first = joints.size();
    SkinModel skin = node.getSkinModel();
    if (skin != null) {
      for (NodeModel joint : skin.getJoints()) {
        float[] inverseBind = skin.getInverseBindMatrix(joints.size() - first, null);
        joints.add(new Joint(joint, Mat4.fromArray(inverseBind)));
      }
    } else if (!node.getMeshModels().isEmpty()) {
      joints.add(new Joint(node, Mat4.IDENTITY));
    }
    List<Joint> own = List.copyOf(joints.subList(first, joints.size()));
    for (MeshModel mesh : node.getMeshModels()) {
      for (MeshPrimitiveModel primitive : mesh.getMeshPrimitiveModels()) {
        if (primitive.getAttributes().containsKey("POSITION")) {
          add(primitive, morphs(node, mesh, primitive), first, own, skin != null);
        }
      }
    }
    node.getChildren().forEach(this::add);
  }

  /** By the names of the attributes that have targets. */
  private Map<String, GltfMorph> morphs(
      NodeModel node, MeshModel mesh, MeshPrimitiveModel primitive) {
    List<Map<String, AccessorModel>> targets = primitive.getTargets();
    Map<String, GltfMorph> found = new HashMap<>();
    for (var attribute : primitive.getAttributes().entrySet()) {
      String name = attribute.getKey();
      if (targets.stream().anyMatch(target -> target.containsKey(name))) {
        found.put(name, new GltfMorph(gpu, node, mesh, name, attribute.getValue(), targets));
      }
    }
    return found;
  }

  private void add(
      MeshPrimitiveModel primitive,
      Map<String, GltfMorph> moved,
      int firstJoint,
      List<Joint> own,
      boolean skinned) {
    var material = (MaterialModelV2) requireNonNullElse(primitive.getMaterialModel(), plain);
    GltfMeshes.Mesh mesh = meshes.of(primitive, skinned);
    for (var morph : moved.entrySet()) {
      mesh = GltfMeshes.morphed(mesh, morph.getKey(), morph.getValue());
      morphs.add(morph.getValue());
    }
    boolean blended = material.getAlphaMode() == MaterialModelV2.AlphaMode.BLEND;
    DrawState state =
        (blended ? DrawState.TRANSPARENT : DrawState.OPAQUE).topology(mesh.topology());
    state = material.isDoubleSided() ? state : state.cullBack();
    state = own.getFirst().matrix().determinant() < 0 ? state.clockwise() : state;
    GltfMorph shape = moved.get("POSITION");
    Vec3 centre = measure(primitive, shape, own, skinned);
    parts.add(new Part(mesh, materials.of(material), state, firstJoint, centre));
    measurements.add(() -> measure(primitive, shape, own, skinned));
  }

  /** Widens the bounds, and returns the mean of the vertices. */
  private Vec3 measure(
      MeshPrimitiveModel primitive, @Nullable GltfMorph shape, List<Joint> own, boolean skinned) {
    Mat4[] now = own.stream().map(Joint::matrix).toArray(Mat4[]::new);
    Map<String, AccessorModel> attributes = primitive.getAttributes();
    float[] positions =
        shape == null ? GltfNumbers.floats(attributes.get("POSITION")) : shape.values();
    boolean weighted =
        skinned && attributes.containsKey("JOINTS_0") && attributes.containsKey("WEIGHTS_0");
    int[] chosen = weighted ? GltfNumbers.ints(attributes.get("JOINTS_0")) : new int[0];
    float[] weights = weighted ? GltfNumbers.floats(attributes.get("WEIGHTS_0")) : new float[0];
    Vec3 sum = Vec3.ZERO;
    for (int i = 0; i < positions.length / 3; i++) {
      Vec3 position = vec3(positions[3 * i], positions[3 * i + 1], positions[3 * i + 2]);
      Vec3 point = weighted ? Vec3.ZERO : now[0].transformPoint(position);
      for (int k = 4 * i; weighted && k < 4 * i + 4; k++) {
        point = point.addScaled(now[chosen[k]].transformPoint(position), weights[k]);
      }
      low = low.min(point);
      high = high.max(point);
      sum = sum.add(point);
    }
    return sum.mul(3f / positions.length);
  }

  /** A disc that fades towards its rim. */
  private Part ground() {
    int sides = 48;
    Vec3[] corners = new Vec3[3 * sides];
    Vec4[] colors = new Vec4[corners.length];
    for (int i = 0; i < corners.length; i++) {
      float turn = TAU_F * (i / 3 + i % 3) / sides;
      corners[i] = i % 3 == 0 ? Vec3.ZERO : vec3(sin(turn), 0, cos(turn)).mul(3);
      colors[i] = vec4(0.16f, 0.16f, 0.16f, i % 3 == 0 ? 2 : 0);
    }
    Vertices disc =
        meshes
            .defaults(corners.length)
            .with("position", gpu.buffer(corners), VertexFormat.FLOAT32X3, 0, 16)
            .with("color", gpu.buffer(colors), VertexFormat.FLOAT32X4, 0, 16);
    var matte = new MaterialModelV2();
    matte.setMetallicFactor(0);
    matte.setAlphaMode(MaterialModelV2.AlphaMode.BLEND);
    var mesh = new GltfMeshes.Mesh(disc, null, Topology.TRIANGLE_LIST);
    return new Part(
        mesh, materials.of(matte), DrawState.TRANSPARENT.cullBack(), joints.size(), Vec3.ZERO);
  }
}
