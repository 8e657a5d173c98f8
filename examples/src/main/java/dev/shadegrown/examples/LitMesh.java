package dev.shadegrown.examples;

import static dev.shadegrown.Builtins.normalize;
import static dev.shadegrown.Builtins.vec2;
import static dev.shadegrown.Builtins.vec3;

import dev.shadegrown.BindGroup;
import dev.shadegrown.ClipPosition;
import dev.shadegrown.FragmentEntry;
import dev.shadegrown.Mat4;
import dev.shadegrown.Rgba8Unorm;
import dev.shadegrown.Sampler;
import dev.shadegrown.Shader;
import dev.shadegrown.Texture2D;
import dev.shadegrown.Uniform;
import dev.shadegrown.Vec2;
import dev.shadegrown.Vec3;
import dev.shadegrown.Vec4;
import dev.shadegrown.VertexEntry;
import dev.shadegrown.examples.Mesh.Vertex;
import dev.shadegrown.runtime.DrawState;
import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.runtime.GpuFormat;
import dev.shadegrown.runtime.GpuTexture2D;
import dev.shadegrown.std.Colors;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;

/** Draws a lit, textured, depth-tested mesh to a PNG, with no window. */
public final class LitMesh {
  static final Mat4 MODEL = Mat4.rotationY(0.35f).mul(Mat4.rotationZ(0.5f));

  private LitMesh() {}

  /** One layout, which every shader that names it shares. */
  @BindGroup
  record View(@Uniform Camera camera) {}

  @Shader
  record Lit(View view, Mat4 model, Texture2D<Vec4> albedo, Sampler linear) {
    record Varyings(@ClipPosition Vec4 clip, Vec3 world, Vec3 normal, Vec2 uv) {}

    @VertexEntry
    Varyings vertex(Vertex in) {
      Vec3 world = model.transformPoint(in.position());
      return new Varyings(
          view.camera().clip(world), world, model.transformDirection(in.normal()), in.uv());
    }

    @FragmentEntry
    Vec4 fragment(Varyings in) {
      Vec3 color = Colors.srgbToLinear(albedo.sample(linear, in.uv().mul(vec2(12, 1))).rgb());
      Vec3 normal = normalize(in.normal());
      Vec3 toEye = normalize(view.camera().eye().sub(in.world()));
      Vec3 sun = Shading.glossy(color, normal, normalize(vec3(-1, 2, 1.5f)), toEye);
      return Shading.display(sun.add(color.mul(Shading.ambient(normal))));
    }
  }

  /** A tile of slanting stripes. A photograph from {@code ImageIO.read} would do as well. */
  static BufferedImage stripes() {
    int[] colors = {0x17708a, 0x17708a, 0xf0e3c8, 0xd9532c, 0xf0e3c8};
    BufferedImage image = new BufferedImage(200, 200, BufferedImage.TYPE_INT_RGB);
    for (int y = 0; y < 200; y++) {
      for (int x = 0; x < 200; x++) {
        image.setRGB(x, y, colors[(x + y) / 20 % colors.length]);
      }
    }
    return image;
  }

  static Camera camera(float aspect) {
    return Camera.orbit(Vec3.ZERO, 4.1f, 0.6f, 0, aspect);
  }

  static GpuTexture2D<Rgba8Unorm> render(Gpu gpu, int width, int height) {
    Mesh.OnGpu knot = Mesh.knot().upload(gpu);
    var view = LitMesh_ViewGpu.bind(gpu, gpu.buffer(camera((float) width / height)));
    var lit =
        LitMesh_LitGpu.bind(gpu, view, MODEL, gpu.texture(stripes()), Sampler.LINEAR.repeat())
            .pipeline(DrawState.OPAQUE.cullBack());
    var color = gpu.texture(GpuFormat.RGBA8_UNORM, width, height);
    var depth = gpu.depthTexture(width, height);
    gpu.render(
        color.clear(0.09f, 0.1f, 0.14f, 1),
        depth.clear(),
        pass -> pass.draw(lit.vertex(knot.vertices()).indices(knot.indices())));
    return color;
  }

  /** Writes the file that is named, or else {@code lit-mesh.png}. */
  public static void main(String[] args) throws IOException {
    Path file = Path.of(args.length > 0 ? args[0] : "lit-mesh.png");
    try (Gpu gpu = Gpu.open()) {
      render(gpu, 960, 540).save(file);
      System.out.println("wrote " + file);
    }
  }
}
