package dev.shadegrown.examples;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static dev.shadegrown.Builtins.ivec2;
import static dev.shadegrown.Builtins.vec2;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import dev.shadegrown.IVec2;
import dev.shadegrown.testkit.Browser;
import dev.shadegrown.testkit.JsValue;
import dev.shadegrown.testkit.Scratch;
import java.awt.image.BufferedImage;
import java.net.URI;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Runs the examples in Chromium from their exported modules, and compares with wgpu-native. */
class WebReplayTest extends OnGpu {
  /** A picture may be more than this many levels off in this share of its pixels. */
  private static final int LEVELS = 4;

  private static final double SHARE = 0.03;

  private static final Path EXAMPLES = Path.of(System.getProperty("shadegrown.root"), "examples");
  private static final Path EXPORT = EXAMPLES.resolve("target/web");
  private static final String WEB_GPU = "WebGPU";
  private static final String WEB_GL = "WebGL2";
  private static final IVec2 SIZE = ivec2(WIDTH, HEIGHT);

  private static Map<String, Object> places;

  @BeforeAll
  static void serve() {
    URI scripts =
        Browser.shared().serve(EXAMPLES.resolve("src/test/resources/dev/shadegrown/examples/web"));
    places =
        Map.of(
            "scripts",
            scripts.toString(),
            "export",
            Browser.shared().serve(EXPORT).toString(),
            "shaders",
            shaders(EXPORT));
  }

  /** The names of the shaders whose WGSL is under a folder. */
  private static List<String> shaders(Path folder) {
    return Scratch.filesUnder(folder).stream()
        .map(file -> file.getFileName().toString())
        .filter(name -> name.endsWith(".wgsl"))
        .map(name -> name.replace(".wgsl", ""))
        .toList();
  }

  @Test
  void everyShaderMakesAPipeline() {
    assertThat(shaders(EXPORT))
        .containsExactlyElementsIn(shaders(EXAMPLES.resolve("target/classes")));
    String script =
        """
        const { pipelines } = await import(input.scripts + "scenes.js");
        const make = async name => pipelines(await device(), await import(`${input.export}${name}.js`));
        return Promise.all(input.shaders.map(make));
        """;
    int[] made = ints(Browser.shared().evaluate(script, places));
    assertThat(made.length).isAtLeast(20);
    assertThat(made).asList().doesNotContain(0);
  }

  @Test
  void saxpy() {
    float[] xs = MatrixProduct.random(1001, 1);
    float[] ys = MatrixProduct.random(1001, 2);
    JsonElement web = run("saxpy", WEB_GPU, Map.of("a", 2.5f, "xs", xs, "ys", ys));
    gpu.run(new Saxpy(2.5f, xs, ys), ys.length);
    assertThat(floats(web)).usingTolerance(1e-6).containsExactly(ys).inOrder();
  }

  @Test
  void histogram() {
    byte[] bytes = Histogram.bellCurve(50_003);
    assertThat(ints(run("histogram", WEB_GPU, Map.of("bytes", bytes))))
        .isEqualTo(Histogram.count(gpu, bytes));
  }

  @Test
  void matrixProduct() {
    float[] a = MatrixProduct.random(35 * 50, 3);
    float[] b = MatrixProduct.random(50 * 21, 4);
    JsonElement web =
        run(
            "matrixProduct",
            WEB_GPU,
            Map.of("rows", 35, "inner", 50, "columns", 21, "a", a, "b", b));
    assertThat(floats(web))
        .usingTolerance(1e-4)
        .containsExactly(MatrixProduct.multiply(gpu, 35, 50, 21, a, b))
        .inOrder();
  }

  @Test
  void life() {
    IVec2 size = ivec2(31, 18);
    int[][] last = new int[1][];
    BufferedImage picture =
        play(9, (_, window) -> last[0] = Life.play(gpu, window, size, Life.soup(size)));
    JsonElement cells =
        run("lifeCells", WEB_GPU, Map.of("size", size, "cells", Life.soup(size), "generations", 9));
    assertThat(ints(cells)).isEqualTo(last[0]);
    assertBothDraw(picture, "lifePicture", Map.of("size", size, "cells", last[0]));
  }

  @Test
  void boids() {
    Boids.Boid[][] last = new Boids.Boid[1][];
    BufferedImage picture =
        play(4, (_, window) -> last[0] = Boids.play(gpu, window, Boids.flock(500)));
    float[] steps = {0, 1 / 60f, 1 / 60f, 1 / 60f};
    assertDraws(picture, "boids", WEB_GPU, Map.of("flock", Boids.flock(500), "steps", steps));
    assertDraws(picture, "boids", WEB_GL, Map.of("flock", last[0], "steps", List.of()));
  }

  @Test
  void blur() {
    var photo = LitMesh.render(gpu, WIDTH, HEIGHT);
    assertDraws(
        Blur.blur(gpu, photo, 1.5f).toImage(),
        "blur",
        WEB_GPU,
        Map.of(
            "size",
            SIZE,
            "photo",
            swapRedAndBlue(Pixels.of(photo.toImage())),
            "weights",
            Blur.gaussian(1.5f)));
  }

  @Test
  void litMesh() {
    BufferedImage stripes = LitMesh.stripes();
    assertBothDraw(
        LitMesh.render(gpu, WIDTH, HEIGHT).toImage(),
        "litMesh",
        Map.of(
            "camera", LitMesh.camera(ASPECT),
            "model", LitMesh.MODEL,
            "knot", Mesh.knot(),
            "stripes", swapRedAndBlue(Pixels.of(stripes)),
            "stripesSize", ivec2(stripes.getWidth(), stripes.getHeight())));
  }

  @Test
  void shadows() {
    assertBothDraw(
        play(1, (_, window) -> Shadows.play(gpu, window, Shadows::scene)),
        "shadows",
        Map.of(
            "camera", Shadows.camera(0, ASPECT),
            "things", Shadows.scene(0),
            "meshes", List.of(Mesh.cube(), Mesh.sphere(), Mesh.knot()),
            "mapSize", Shadows.MAP_SIZE));
  }

  @Test
  void deferred() {
    assertBothDraw(
        play(1, Deferred::play),
        "deferred",
        Map.of(
            "camera",
            Deferred.camera(0, ASPECT),
            "cube",
            Mesh.cube(),
            "blocks",
            Deferred.city(),
            "lamps",
            Deferred.lamps(0)));
  }

  @Test
  void instancing() {
    assertBothDraw(
        play(1, (_, window) -> Instancing.play(gpu, window, Instancing.ring(600))),
        "instancing",
        Map.of(
            "camera",
            Instancing.camera(0, ASPECT),
            "cube",
            Mesh.cube(),
            "cubes",
            Instancing.ring(600)));
  }

  @Test
  void rayMarcher() {
    assertBothDraw(
        play(1, RayMarcher::play),
        "rayMarcher",
        Map.of("shader", new RayMarcher(vec2(SIZE), 0, RayMarcher.AFTERNOON)));
  }

  @Test
  void deepZoom() {
    assertBothDraw(
        play(1, (_, window) -> DeepZoom.play(gpu, window, 12)),
        "deepZoom",
        Map.of("shader", new DeepZoom(vec2(SIZE), 12, DeepZoom.REAL, DeepZoom.IMAGINARY)));
  }

  @Test
  void pathTracer() {
    assertDraws(
        play(2, PathTracer::play),
        "pathTracer",
        WEB_GPU,
        Map.of(
            "camera",
            PathTracer.camera(ASPECT),
            "size",
            SIZE,
            "spheres",
            PathTracer.spheres(),
            "passes",
            2));
  }

  @Test
  void sky() {
    assertDraws(
        play(1, (_, window) -> Sky.play(gpu, window, 64)),
        "sky",
        WEB_GPU,
        Map.of("camera", Sky.camera(0, ASPECT), "knot", Mesh.knot(), "faceSize", 64));
  }

  private static void assertBothDraw(BufferedImage wanted, String scene, Map<String, ?> data) {
    assertDraws(wanted, scene, WEB_GPU, data);
    assertDraws(wanted, scene, WEB_GL, data);
  }

  /** Also shows that the tolerance would not let a flipped or shifted picture pass. */
  private static void assertDraws(
      BufferedImage wanted, String scene, String api, Map<String, ?> data) {
    int[] pixels = swapRedAndBlue(ints(run(scene, api, data)));
    double share = shareOff(wanted, (x, y) -> pixels[y * WIDTH + x]);
    double nearestWrong =
        List.<IntBinaryOperator>of(
                (x, y) -> pixels[(HEIGHT - 1 - y) * WIDTH + x],
                (x, y) -> pixels[y * WIDTH + WIDTH - 1 - x],
                (x, y) -> pixels[y * WIDTH + Math.max(0, x - 1)],
                (x, y) -> pixels[Math.max(0, y - 1) * WIDTH + x])
            .stream()
            .mapToDouble(moved -> shareOff(wanted, moved))
            .min()
            .orElseThrow();
    System.out.printf(
        Locale.ROOT,
        "%-12s %s: %.2f%% off; flipped or shifted, %.1f%%%n",
        scene,
        api,
        100 * share,
        100 * nearestWrong);
    assertWithMessage("share of pixels off in %s", api).that(share).isAtMost(SHARE);
    assertWithMessage("share off when flipped or shifted").that(nearestWrong).isGreaterThan(SHARE);
  }

  private static double shareOff(BufferedImage wanted, IntBinaryOperator pixel) {
    return IntStream.range(0, WIDTH * HEIGHT)
        .map(
            i ->
                Pixels.distance(
                            wanted.getRGB(i % WIDTH, i / WIDTH),
                            pixel.applyAsInt(i % WIDTH, i / WIDTH))
                        > LEVELS
                    ? 1
                    : 0)
        .average()
        .orElseThrow();
  }

  private static JsonElement run(String scene, String api, Map<String, ?> data) {
    String script =
        """
        const [scene, api, width, height, data] = %s;
        const hosts = await import(input.scripts + "hosts.js");
        const scenes = await import(input.scripts + "scenes.js");
        const modules = {};
        for (const name of input.shaders) modules[name] = await import(`${input.export}${name}.js`);
        const gpu = await device();
        const host = api === "WebGPU" ? hosts.webGpuHost(gpu, width, height) : hosts.webGlHost(width, height);
        gpu.pushErrorScope("validation");
        const result = await scenes[scene](host, data, modules);
        const error = await gpu.popErrorScope();
        if (error) throw new Error(error.message);
        host.close?.();
        return result;
        """
            .formatted(JsValue.of(List.of(scene, api, WIDTH, HEIGHT, data)));
    return Browser.shared().evaluate(script, places);
  }

  /** Between Java's ARGB words and little-endian RGBA ones. */
  private static int[] swapRedAndBlue(int[] pixels) {
    return Arrays.stream(pixels)
        .map(word -> Integer.rotateRight(Integer.reverseBytes(word), 8))
        .toArray();
  }

  private static int[] ints(JsonElement json) {
    return new Gson().fromJson(json, int[].class);
  }

  private static float[] floats(JsonElement json) {
    return new Gson().fromJson(json, float[].class);
  }
}
