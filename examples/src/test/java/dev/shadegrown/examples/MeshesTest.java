package dev.shadegrown.examples;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static dev.shadegrown.Builtins.abs;
import static dev.shadegrown.Builtins.cross;
import static dev.shadegrown.Builtins.distance;
import static dev.shadegrown.Builtins.dot;
import static dev.shadegrown.Builtins.ivec2;
import static dev.shadegrown.Builtins.length;
import static dev.shadegrown.Builtins.mix;
import static dev.shadegrown.Builtins.normalize;
import static dev.shadegrown.Builtins.reflect;
import static dev.shadegrown.Builtins.saturate;
import static dev.shadegrown.Builtins.vec3;

import dev.shadegrown.ComparisonSampler;
import dev.shadegrown.ComputeEntry;
import dev.shadegrown.DepthTexture2D;
import dev.shadegrown.IVec2;
import dev.shadegrown.Index;
import dev.shadegrown.Mat4;
import dev.shadegrown.Sampler;
import dev.shadegrown.Shader;
import dev.shadegrown.Texture2D;
import dev.shadegrown.TextureCube;
import dev.shadegrown.Vec3;
import dev.shadegrown.Vec4;
import dev.shadegrown.examples.Shadows.Shape;
import dev.shadegrown.examples.Shadows.Thing;
import dev.shadegrown.runtime.GpuBuffer;
import dev.shadegrown.runtime.GpuFormat;
import dev.shadegrown.std.Colors;
import dev.shadegrown.std.Rng;
import java.awt.image.BufferedImage;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The examples that draw meshes, against the JVM's drawing of the same scene. */
final class MeshesTest extends OnGpu {
  private record Clip(Vec4 clip) {}

  @Test
  void litMesh() {
    var lit =
        new LitMesh.Lit(
            new LitMesh.View(LitMesh.camera(ASPECT)),
            LitMesh.MODEL,
            Texture2D.fromImage(LitMesh.stripes()),
            Sampler.LINEAR.repeat());
    assertSamePicture(
        LitMesh.render(gpu, WIDTH, HEIGHT).toImage(),
        new Raster(WIDTH, HEIGHT, 1)
            .draw(Mesh.knot(), lit::vertex, lit::fragment)
            .opaque(vec3(0.09f, 0.1f, 0.14f)));
  }

  @Test
  void shadows() {
    Map<Shape, Mesh> meshes =
        Map.of(Shape.CUBE, Mesh.cube(), Shape.SPHERE, Mesh.sphere(), Shape.KNOT, Mesh.knot());
    List<Thing> things = Shadows.scene(seconds(3));
    Raster fromSun = new Raster(Shadows.MAP_SIZE, Shadows.MAP_SIZE, 1);
    for (Thing thing : things) {
      fromSun.draw(
          meshes.get(thing.shape()),
          v -> new Clip(new Shadows.Cast(thing.model()).vertex(v)),
          Clip::clip);
    }
    DepthTexture2D map = fromSun.depth();
    Raster raster = new Raster(WIDTH, HEIGHT, 4);
    for (Thing thing : things) {
      var receive =
          new Shadows.Receive(
              Shadows.camera(seconds(3), ASPECT),
              thing.model(),
              thing.albedo(),
              map,
              ComparisonSampler.LESS);
      raster.draw(meshes.get(thing.shape()), receive::vertex, receive::fragment);
    }
    assertSamePicture(
        play(3, (gpu, window) -> Shadows.play(gpu, window, Shadows::scene)),
        raster.opaque(vec3(0.16f, 0.2f, 0.28f)));
  }

  @Test
  void aBallShadowsTheGroundThatItHidesFromTheSun() {
    Vec3 centre = Shadows.SUN.mul(4);
    Thing ground = Shadows.scene(0).getFirst();
    Thing ball = new Thing(Shape.SPHERE, Shadows.place(centre, vec3(0.8f)), Vec3.ONE);
    BufferedImage open = play(1, (gpu, window) -> Shadows.play(gpu, window, _ -> List.of(ground)));
    BufferedImage shaded =
        play(1, (gpu, window) -> Shadows.play(gpu, window, _ -> List.of(ground, ball)));
    for (float x = -1.5f; x <= 1.5f; x += 0.125f) {
      for (float z = -1.5f; z <= 1.5f; z += 0.125f) {
        float miss = length(cross(centre.sub(vec3(x, 0, z)), Shadows.SUN)) - 0.8f;
        Vec4 clip = Shadows.camera(0, ASPECT).clip(vec3(x, 0, z));
        IVec2 pixel = ivec2(Life.onGrid(clip.xy().div(clip.w()), ivec2(WIDTH, HEIGHT)));
        int change =
            Pixels.distance(open.getRGB(pixel.x(), pixel.y()), shaded.getRGB(pixel.x(), pixel.y()));
        if (abs(miss) > 0.2f) {
          assertWithMessage("shadow at %s, %s", x, z).that(change > 40).isEqualTo(miss < 0);
        }
      }
    }
  }

  @Test
  void deferredShadingEqualsForwardShading() {
    record Forward(Vec4 clip, Vec3 world, Vec3 normal) {}
    Camera camera = Deferred.camera(seconds(2), ASPECT);
    Deferred.Lamp[] lamps = Deferred.lamps(seconds(2));
    Raster raster = new Raster(WIDTH, HEIGHT, 1);
    for (Deferred.Block block : Deferred.city()) {
      Mat4 model = Shadows.place(block.centre(), block.halfSize());
      raster.draw(
          Mesh.cube(),
          v ->
              new Forward(
                  camera.clip(model.transformPoint(v.position())),
                  model.transformPoint(v.position()),
                  v.normal()),
          in -> Deferred.shade(lamps, camera.eye(), in.world(), block.albedo(), in.normal()));
    }
    assertSamePicture(play(2, Deferred::play), raster.opaque(Vec3.ZERO));
  }

  @Test
  void transparencyIsSortedBlendingInAnyOrder() {
    Transparency.Glass[] bubbles = Transparency.bubbles();
    var collect =
        new Transparency.Collect(
            Transparency.camera(seconds(2), ASPECT),
            WIDTH,
            new AtomicInteger(),
            new AtomicIntegerArray(0),
            new Transparency.Link[0]);
    Raster raster = new Raster(WIDTH, HEIGHT, 1);
    for (Transparency.Glass glass : bubbles) {
      raster.draw(
          Mesh.sphere(),
          v -> collect.vertex(v, glass),
          in -> saturate(Transparency.Collect.color(in)));
    }
    BufferedImage sorted =
        raster.blended(
            Transparency.PAPER,
            (behind, layer) -> mix(behind, layer.rgb(), layer.a()),
            Colors::linearToSrgb);
    assertSamePicture(play(2, (gpu, window) -> Transparency.play(gpu, window, bubbles)), sorted);
    Collections.shuffle(Arrays.asList(bubbles), new Random(1));
    assertSamePicture(play(2, (gpu, window) -> Transparency.play(gpu, window, bubbles)), sorted);
  }

  @Test
  void skinning() {
    var shader = new Skinning.Arm(Skinning.camera(ASPECT), Skinning.pose(seconds(3)));
    Mesh mesh = Skinning.arm();
    Raster raster = new Raster(WIDTH, HEIGHT, 4);
    IntStream.range(0, Skinning.ARMS)
        .forEach(
            arm ->
                raster.draw(mesh, v -> shader.vertex(v, Skinning.skin(v), arm), shader::fragment));
    assertSamePicture(play(3, Skinning::play), raster.opaque(vec3(0.02f, 0.1f, 0.16f)));
    for (Mesh.Vertex vertex : mesh.vertices()) {
      assertThat(dot(Skinning.skin(vertex).weights(), Vec4.ONE)).isWithin(1e-5f).of(1);
    }
  }

  @Shader
  record LookUp(TextureCube<Vec4> sky, Sampler linear, Vec3[] directionsThenLight) {
    @ComputeEntry
    void run(@Index int i) {
      directionsThenLight[i] = sky.sampleLevel(linear, directionsThenLight[i], 0).rgb();
    }
  }

  @Test
  void noFaceOfTheCubeMapIsTurnedOrOutOfPlace() {
    var faces = gpu.textures(GpuFormat.RGBA16_FLOAT).of2DArray(192, 192, 6);
    Sky_PaintGpu.bind(gpu, faces).run(192, 192, 6);
    Rng rng = new Rng(1);
    // Away from the horizon, whose edges are finer than a texel.
    Vec3[] directions =
        Stream.generate(rng::onSphere)
            .filter(d -> abs(d.y()) > 0.3f)
            .limit(2000)
            .toArray(Vec3[]::new);
    GpuBuffer<Vec3[]> buffer = gpu.buffer(directions);
    MeshesTest_LookUpGpu.bind(gpu, faces.asCube(0), Sampler.LINEAR, buffer).run(directions.length);
    Vec3[] light = buffer.read();
    for (int i = 0; i < directions.length; i++) {
      assertWithMessage("towards %s", directions[i])
          .that(distance(light[i], Sky.sunset(directions[i])))
          .isLessThan(0.1f);
    }
  }

  @Test
  void theCubeMapShowsTheSkyThatItWasPaintedFrom() {
    Camera camera = Sky.camera(0, ASPECT);
    var chrome = new Sky.Chrome(camera, TextureCube.of(1, new byte[24]), Sampler.LINEAR);
    BufferedImage exact =
        new Raster(WIDTH, HEIGHT, 4)
            .draw(
                Raster.ONE_TRIANGLE,
                Corner::of,
                in -> Shading.display(Sky.sunset(camera.ray(in.screen()))))
            .draw(
                Mesh.knot(),
                chrome::vertex,
                in ->
                    Shading.display(
                        Sky.sunset(
                                normalize(
                                    reflect(in.world().sub(camera.eye()), normalize(in.normal()))))
                            .mul(0.9f)))
            .opaque(Vec3.ZERO);
    // A face blurs the finest clouds and the line of the hills.
    assertThat(Pixels.shareBeyond(12, play(1, (gpu, window) -> Sky.play(gpu, window, 256)), exact))
        .isAtMost(0.03);
  }

  @Test
  void instancesHaveFourSamplesAPixel() {
    Instancing.Cube[] cubes = Instancing.ring(500);
    var tumble = new Instancing.Tumble(Instancing.camera(seconds(2), ASPECT), seconds(2));
    Raster smooth = new Raster(WIDTH, HEIGHT, 4);
    Raster jagged = new Raster(WIDTH, HEIGHT, 1);
    for (Instancing.Cube cube : cubes) {
      smooth.draw(Mesh.cube(), v -> tumble.vertex(v, cube), tumble::fragment);
      jagged.draw(Mesh.cube(), v -> tumble.vertex(v, cube), tumble::fragment);
    }
    BufferedImage picture = play(2, (gpu, window) -> Instancing.play(gpu, window, cubes));
    assertSamePicture(picture, smooth.opaque(vec3(0.06f, 0.06f, 0.09f)));
    assertThat(Pixels.shareBeyond(3, picture, jagged.opaque(vec3(0.06f, 0.06f, 0.09f))))
        .isGreaterThan(0.08);
  }
}
