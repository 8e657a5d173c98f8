import static dev.shadegrown.Builtins.*;

import dev.shadegrown.*;
import dev.shadegrown.runtime.*;

/** Each fragment entry shows one thing that differs between GL and WebGPU. */
@Shader
public record Scene(
    @Uniform Look look,
    @HostOwned(loose = true) @Uniform Engine engine,
    Light[] lights,
    Texture2D<Vec4> picture,
    Sampler nearest,
    Sampler linear) {
  public record Tint(Vec3 colour, boolean on) {}

  public record Look(Tint tint, Mat2 turn) {}

  public record Engine(Mat4 u_projTrans, float u_time) {}

  public record Light(Vec3 colour, int power, Mat2 shape) {}

  public record Vertex(@Attribute("a_position") Vec4 position, Vec2 uv) {}

  record Varyings(
      @ClipPosition Vec4 clip,
      Vec2 uv,
      int id,
      boolean odd,
      @Interpolate(Interpolation.LINEAR) float across) {}

  @VertexEntry
  Varyings vertex(Vertex in, @VertexIndex int index) {
    Vec4 clip = engine.u_projTrans().mul(in.position());
    return new Varyings(clip, in.uv(), index, look.tint().on() && index % 2 == 1, in.uv().x());
  }

  @FragmentEntry
  Vec4 coordinates(Varyings in, @FrontFacing boolean front) {
    return vec4(in.clip().xyz(), front ? 1f : -1f);
  }

  @FragmentEntry
  Vec4 varyings(Varyings in) {
    return vec4(in.uv().x(), in.across(), in.id(), in.odd() ? 1f : 0f);
  }

  @FragmentEntry
  Vec4 slopes(@FragCoord Vec4 position) {
    return vec4(dpdx(position.x()), dpdy(position.y()), 0f, 1f);
  }

  @FragmentEntry
  Vec4 textured(Varyings in, @FragCoord Vec4 position) {
    float loaded = picture.load(ivec2((int) position.x(), (int) position.y()), 0).x();
    return vec4(
        picture.sample(nearest, in.uv()).x(), picture.sample(linear, vec2(0.5f)).x(), loaded, 1f);
  }

  @FragmentEntry
  Vec4 lit(@FragCoord Vec4 position) {
    Light light = lights[lights.length - 1 - (int) position.x()];
    float[][] weights = {{1f, 2f}, {3f, engine.u_time()}};
    float weight = weights[(int) position.y() & 1][1];
    return vec4(shade(light, look).mul(weight), light.shape().column(1).x() + light.power() % 4);
  }

  /** The picture that wgpu-native draws. */
  static float[] onGpu(Scene scene, String fragment, Vertex[] corners, int size) throws Exception {
    try (Gpu gpu = Gpu.open()) {
      var picture = gpu.texture(GpuFormat.R16_FLOAT, size, size);
      picture.write(scene.picture.toFloats());
      var look = gpu.buffer(scene.look);
      var engine = gpu.buffer(scene.engine);
      var lights = gpu.buffer(scene.lights);
      var bound = SceneGpu.bind(gpu, look, engine, lights, picture, scene.nearest, scene.linear);
      var chosen = (SceneGpu) SceneGpu.class.getMethod(fragment).invoke(bound);
      var draw = chosen.pipeline(DrawState.OPAQUE.cullBack()).vertex(gpu.buffer(corners));
      var target = gpu.texture(GpuFormat.RGBA32_FLOAT, size, size);
      gpu.render(target.clear(), pass -> pass.draw(draw));
      return target.readFloats();
    }
  }

  static Vec3 shade(Light light, Look look) {
    return light.colour().mul(look.tint().colour()).add(look.turn().column(1).x());
  }
}
