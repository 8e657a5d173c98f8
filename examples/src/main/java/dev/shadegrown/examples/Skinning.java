package dev.shadegrown.examples;

import static dev.shadegrown.Builtins.cos;
import static dev.shadegrown.Builtins.floor;
import static dev.shadegrown.Builtins.fract;
import static dev.shadegrown.Builtins.ivec4;
import static dev.shadegrown.Builtins.mat4;
import static dev.shadegrown.Builtins.max;
import static dev.shadegrown.Builtins.mix;
import static dev.shadegrown.Builtins.normalize;
import static dev.shadegrown.Builtins.pow;
import static dev.shadegrown.Builtins.sin;
import static dev.shadegrown.Builtins.smoothstep;
import static dev.shadegrown.Builtins.sqrt;
import static dev.shadegrown.Builtins.vec3;
import static dev.shadegrown.Builtins.vec4;

import dev.shadegrown.ClipPosition;
import dev.shadegrown.FragmentEntry;
import dev.shadegrown.IVec4;
import dev.shadegrown.InstanceIndex;
import dev.shadegrown.Mat4;
import dev.shadegrown.Shader;
import dev.shadegrown.Vec2;
import dev.shadegrown.Vec3;
import dev.shadegrown.Vec4;
import dev.shadegrown.VertexEntry;
import dev.shadegrown.examples.Mesh.Vertex;
import dev.shadegrown.runtime.DrawState;
import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.runtime.GpuBuffer;
import dev.shadegrown.runtime.Window;
import java.io.IOException;
import java.util.Arrays;

/** A skinned mesh: one straight arm, bent by a chain of bones for each of its instances. */
public final class Skinning {
  static final int ARMS = 34;
  static final int BONES = 16;
  static final float BONE_LENGTH = 0.14f;

  private Skinning() {}

  /** The bones that move a vertex, and how much say each has. */
  record Skin(IVec4 bones, Vec4 weights) {}

  @Shader
  record Arm(Camera camera, Mat4[] pose) {
    record Varyings(@ClipPosition Vec4 clip, Vec3 world, Vec3 normal, Vec2 uv) {}

    /** Each record parameter comes from a buffer of its own. */
    @VertexEntry
    Varyings vertex(Vertex in, Skin skin, @InstanceIndex int arm) {
      Mat4 blend = mat4(0);
      for (int i = 0; i < 4; i++) {
        blend = blend.add(pose[arm * BONES + skin.bones().get(i)].mul(skin.weights().get(i)));
      }
      Vec3 world = blend.transformPoint(in.position());
      return new Varyings(
          camera.clip(world), world, blend.transformDirection(in.normal()), in.uv());
    }

    @FragmentEntry
    Vec4 fragment(Varyings in) {
      float along = in.uv().y();
      float rings = 0.75f + 0.25f * sin(110 * along);
      Vec3 albedo =
          mix(vec3(0.06f, 0.01f, 0.2f), vec3(1, 0.16f, 0.1f), smoothstep(0.1f, 0.8f, along))
              .mul(rings);
      Vec3 normal = normalize(in.normal());
      Vec3 sun =
          Shading.glossy(
              albedo, normal, normalize(vec3(-1, 2, 1)), normalize(camera.eye().sub(in.world())));
      Vec3 glow = vec3(1.5f, 1, 0.3f).mul(smoothstep(0.85f, 1, along));
      return Shading.display(
          sun.mul(0.2f + along).add(albedo.mul(Shading.ambient(normal))).add(glow));
    }
  }

  /** The arm at rest, along the y axis. */
  static Mesh arm() {
    return Mesh.of(
        16,
        64,
        (u, v) ->
            Mesh.around(u)
                .mul((0.15f - 0.09f * v) * sqrt(max(1 - pow(v, 24), 0)))
                .withY(v * BONES * BONE_LENGTH));
  }

  /** Shares each vertex among the four nearest bones, by a cubic B-spline. */
  static Skin skin(Vertex vertex) {
    float place = vertex.position().y() / BONE_LENGTH - 0.5f;
    float t = fract(place);
    float s = 1 - t;
    Vec4 weights =
        vec4(s * s * s, 4 - 3 * t * t * (1 + s), 4 - 3 * s * s * (1 + t), t * t * t).div(6);
    return new Skin(ivec4(-1, 0, 1, 2).add((int) floor(place)).clamp(0, BONES - 1), weights);
  }

  /** For each bone, the matrix that takes the arm from its rest to where that bone is now. */
  static Mat4[] pose(float seconds) {
    Mat4[] pose = new Mat4[ARMS * BONES];
    for (int arm = 0; arm < ARMS; arm++) {
      float out = sqrt((arm + 0.5f) / ARMS);
      Mat4 joint =
          Mat4.rotationY(2.4f * arm)
              .mul(Mat4.translation(0, 0, 0.5f * out))
              .mul(Mat4.rotationX(1.35f * out));
      for (int bone = 0; bone < BONES; bone++) {
        float wave = 1.5f * seconds - 0.45f * bone + arm;
        float give = 0.05f + 0.016f * bone;
        joint =
            joint
                .mul(Mat4.rotationX(give * sin(wave)))
                .mul(Mat4.rotationZ(0.6f * give * cos(0.7f * wave)));
        pose[arm * BONES + bone] = joint.mul(Mat4.translation(0, -bone * BONE_LENGTH, 0));
        joint = joint.mul(Mat4.translation(0, BONE_LENGTH, 0));
      }
    }
    return pose;
  }

  static Camera camera(float aspect) {
    return Camera.orbit(vec3(0, 0.8f, 0), 4.3f, 1.7f, 0, aspect);
  }

  static void play(Gpu gpu, Window window) {
    Mesh arm = arm();
    Mesh.OnGpu mesh = arm.upload(gpu);
    GpuBuffer<Skin[]> skins =
        gpu.buffer(Arrays.stream(arm.vertices()).map(Skinning::skin).toArray(Skin[]::new));
    GpuBuffer<Mat4[]> pose = gpu.buffer(pose(0));
    window
        .samples(4)
        .loop(
            frame -> {
              pose.write(pose(frame.seconds()));
              var arms =
                  Skinning_ArmGpu.bind(gpu, camera(frame.aspect()), pose)
                      .pipeline(DrawState.OPAQUE);
              gpu.render(
                  frame.clear(0.02f, 0.1f, 0.16f, 1),
                  frame.depth().clear(),
                  pass ->
                      pass.draw(
                          arms.vertex(mesh.vertices(), skins)
                              .indices(mesh.indices())
                              .instances(ARMS)));
            });
  }

  public static void main(String[] args) throws IOException {
    Demo.show("skinning", 1, args, Skinning::play);
  }
}
