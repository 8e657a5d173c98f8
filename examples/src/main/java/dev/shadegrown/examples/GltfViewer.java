package dev.shadegrown.examples;

import static dev.shadegrown.Builtins.cos;
import static dev.shadegrown.Builtins.exp2;
import static dev.shadegrown.Builtins.normalize;
import static dev.shadegrown.Builtins.sin;
import static dev.shadegrown.Builtins.vec3;

import dev.shadegrown.CompareFunction;
import dev.shadegrown.ComparisonSampler;
import dev.shadegrown.Mat4;
import dev.shadegrown.Rgba16Float;
import dev.shadegrown.Sampler;
import dev.shadegrown.Vec3;
import dev.shadegrown.runtime.Draw;
import dev.shadegrown.runtime.DrawState;
import dev.shadegrown.runtime.Frame;
import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.runtime.GpuBuffer;
import dev.shadegrown.runtime.GpuFormat;
import dev.shadegrown.runtime.GpuTexture2D;
import dev.shadegrown.runtime.GpuTextureCube;
import dev.shadegrown.runtime.Key;
import dev.shadegrown.runtime.RenderPass;
import dev.shadegrown.runtime.Topology;
import dev.shadegrown.runtime.Window;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Shows a glTF 2 model, lit by the sun and by a sky. Dragging turns it, the wheel zooms, and the
 * tab key plays its next animation.
 */
public final class GltfViewer {
  static final Vec3 TO_SUN = normalize(vec3(-0.55f, 0.75f, 0.45f));
  static final Vec3 SUNLIGHT = vec3(2.1f, 1.95f, 1.7f);
  private static final Mat4 SUN_VIEW =
      Mat4.orthographic(-1.3f, 1.3f, -1.3f, 1.3f, 0, 6)
          .mul(Mat4.lookAt(TO_SUN.mul(2), Vec3.ZERO, vec3(0, 1, 0)));

  float angle = 0.5f;
  float height = 0.3f;

  private final Gpu gpu;
  private final GltfScene scene;
  private final GpuBuffer<Pbr.View> view;
  private final GpuTexture2D<GpuFormat.Depth> shadows;
  private final Pbr_CastGpu cast;
  private final Pbr_LitGpu lit;
  private final Pbr_BackdropGpu backdrop;
  private final List<GltfScene.Part> opaque = new ArrayList<>();
  private final List<GltfScene.Part> blended = new ArrayList<>();
  private float distance = 3;
  private int animation;

  GltfViewer(Gpu gpu, GltfScene scene, GpuTextureCube<Rgba16Float> sky, int shadowSize) {
    this.gpu = gpu;
    this.scene = scene;
    view = gpu.buffer(new Pbr.View(camera(1), SUN_VIEW, TO_SUN, SUNLIGHT));
    shadows = gpu.depthTexture(shadowSize, shadowSize);
    var lights = new Pbr_LightsGpu(sky, Sampler.LINEAR, shadows, ComparisonSampler.LESS_EQUAL);
    var world = Pbr_WorldGpu.bind(gpu, view, lights, scene.matrices);
    cast = Pbr_CastGpu.bind(gpu, world, scene.ground.material(), 0);
    lit = Pbr_LitGpu.bind(gpu, world, scene.ground.material(), 0);
    backdrop =
        Pbr_BackdropGpu.bind(gpu, world)
            .pipeline(DrawState.OPAQUE.depthCompare(CompareFunction.LESS_EQUAL));
    scene.parts.forEach(part -> (part.material().blended() ? blended : opaque).add(part));
  }

  Camera camera(float aspect) {
    return Camera.orbit(Vec3.ZERO, distance * cos(height), distance * sin(height), angle, aspect);
  }

  void draw(Frame frame) {
    steer(frame);
    if (!scene.animations.isEmpty()) {
      scene.animations.get(animation % scene.animations.size()).pose(frame.seconds());
    }
    scene.update();
    Camera camera = camera(frame.aspect());
    view.write(new Pbr.View(camera, SUN_VIEW, TO_SUN, SUNLIGHT));
    blended.sort(
        Comparator.comparingDouble(
            part -> -scene.fit.transformPoint(part.centre()).distance(camera.eye())));
    gpu.render(shadows.clear(), pass -> scene.parts.forEach(part -> drawShadow(pass, part)));
    gpu.render(
        frame.clear(0, 0, 0, 1),
        frame.depth().clear(),
        pass -> {
          opaque.forEach(part -> drawLit(pass, part));
          pass.draw(backdrop.vertex().count(3));
          drawLit(pass, scene.ground);
          blended.forEach(part -> drawLit(pass, part));
        });
  }

  private void steer(Frame frame) {
    if (frame.isDown(Key.MOUSE_LEFT)) {
      angle -= 4 * frame.mouseMotion().x() / frame.height();
      height = Math.clamp(height + 4 * frame.mouseMotion().y() / frame.height(), -1.5f, 1.5f);
    }
    distance = Math.clamp(distance * exp2(-0.2f * frame.scroll().y()), 0.6f, 20);
    animation += frame.wasPressed(Key.TAB) ? 1 : 0;
  }

  private void drawShadow(RenderPass pass, GltfScene.Part part) {
    Topology topology = part.mesh().topology();
    if (topology == Topology.TRIANGLE_LIST || topology == Topology.TRIANGLE_STRIP) {
      cast.material(part.material()).firstJoint(part.firstJoint());
      DrawState state = DrawState.OPAQUE.topology(topology).depthBias(2, 2);
      pass.draw(indexed(cast.pipeline(state).vertexFrom(part.mesh().vertices()), part));
    }
  }

  private void drawLit(RenderPass pass, GltfScene.Part part) {
    lit.material(part.material()).firstJoint(part.firstJoint());
    pass.draw(indexed(lit.pipeline(part.state()).vertexFrom(part.mesh().vertices()), part));
  }

  private static Draw indexed(Draw draw, GltfScene.Part part) {
    GpuBuffer<?> indices = part.mesh().indices();
    return indices == null ? draw : draw.indices(indices);
  }

  private static void play(Gpu gpu, Window window, Path model, @Nullable Path panorama) {
    GltfScene scene;
    try {
      scene = new GltfScene(gpu, model);
    } catch (IOException | RuntimeException e) {
      throw new IllegalArgumentException("cannot show " + model + ": " + e.getMessage(), e);
    }
    var sky =
        Environment.of(
            gpu,
            panorama == null ? Environment.daylight(gpu) : gpu.textures().mipmapped().of(panorama),
            128);
    window.samples(4).loop(new GltfViewer(gpu, scene, sky, 2048)::draw);
  }

  public static void main(String[] args) throws IOException {
    List<String> words = new ArrayList<>(List.of(args));
    if (words.isEmpty()) {
      throw new IllegalArgumentException("usage: GltfViewer MODEL [SKY.hdr] [PICTURE]");
    }
    Path model = Path.of(words.removeFirst());
    boolean hasSky =
        !words.isEmpty() && words.getFirst().toLowerCase(Locale.ROOT).matches(".*\\.(hdr|ktx2)");
    Path panorama = hasSky ? Path.of(words.removeFirst()) : null;
    Demo.show(
        "gltf",
        1,
        words.toArray(String[]::new),
        (gpu, window) -> play(gpu, window, model, panorama));
  }
}
