package dev.shadegrown.benchmarks;

import static dev.shadegrown.Builtins.*;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT;

import dev.shadegrown.*;
import dev.shadegrown.runtime.*;
import java.lang.foreign.MemorySegment;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Drawing, against hand-written WGSL and direct C calls. */
final class DrawSuite {
  private static final int DRAWS = 10_000;
  private static final int FRAMES = 10;

  record Vertex(Vec3 position, Vec3 normal) {}

  @Shader
  record Lit(Vec3 offset, float turn, float scale) {
    record Varyings(@ClipPosition Vec4 clip, Vec3 normal) {}

    @VertexEntry
    Varyings vertex(Vertex in) {
      float c = (float) Math.cos(turn);
      float s = (float) Math.sin(turn);
      Vec3 p = in.position();
      Vec3 turned = vec3(c * p.x() - s * p.y(), s * p.x() + c * p.y(), p.z());
      return new Varyings(vec4(turned.mul(scale).add(offset), 1f), in.normal());
    }

    @FragmentEntry
    Vec4 fragment(Varyings in) {
      Vec3 n = normalize(in.normal());
      float diffuse = Math.max(dot(n, vec3(0.48f, 0.6f, -0.64f)), 0);
      float shine = (float) Math.pow(Math.max(dot(n, vec3(0.26f, 0.33f, -0.9f)), 0), 32);
      return vec4(vec3(0.8f, 0.5f, 0.3f).mul(diffuse).add(shine), 1f);
    }
  }

  private final Gpu gpu;
  private final Baseline c;
  private final int side;
  private final GpuBuffer<Vertex[]> mesh;
  private final GpuTexture2D<Rgba8Unorm> colour;
  private final GpuTexture2D<GpuFormat.Depth> depth;
  private final MemorySegment theirMesh;

  private DrawSuite(Bench bench, int side, int cells) {
    gpu = bench.gpu();
    c = bench.c();
    this.side = side;
    int[] corners = {0, 1, 2, 2, 1, 3};
    mesh =
        gpu.buffer(
            IntStream.range(0, 6 * cells * cells)
                .mapToObj(
                    i -> {
                      float x = 2f * (i / 6 % cells + corners[i % 6] % 2) / cells - 1;
                      float y = 2f * (i / 6 / cells + corners[i % 6] / 2) / cells - 1;
                      return new Vertex(
                          vec3(x, y, 0.1f * x * y), vec3(sin(5 * x), sin(7 * y), -2f));
                    })
                .toArray(Vertex[]::new));
    colour = gpu.texture(Rgba8Unorm.class, side, side);
    depth = gpu.depthTexture(side, side);
    theirMesh = c.buffer(KernelSuite.bytes(mesh));
  }

  /** One large mesh, where the shaders are the work; returns our speed against the baseline's. */
  static double mesh(Bench bench) {
    DrawSuite suite = new DrawSuite(bench, bench.size(4096, 512), bench.size(512, 64));
    Draw draw =
        DrawSuite_LitGpu.bind(suite.gpu, vec3(0f, 0f, 0.5f), 0.3f, 0.9f)
            .pipeline(DrawState.OPAQUE)
            .vertex(suite.mesh);
    MemorySegment job =
        suite.job(MemorySegment.ofArray(new float[] {0, 0, 0.5f, 0.3f, 0.9f, 0, 0, 0}), 0);
    return suite.compare(
        "lit mesh",
        "hand-written WGSL",
        job,
        1,
        MemorySegment.NULL,
        () -> suite.frames(pass -> pass.draw(draw)));
  }

  static void run(Bench bench) {
    new DrawSuite(bench, 256, 1).many();
  }

  private void many() {
    Vec3[] offsets =
        IntStream.range(0, DRAWS)
            .mapToObj(i -> vec3(i % 100 / 50f - 1, Math.floorDiv(i, 100) / 50f - 1, 0.5f))
            .toArray(Vec3[]::new);
    MemorySegment uniforms = Baseline.allocate((long) DRAWS * Baseline.SLOT);
    for (int i = 0; i < DRAWS; i++) {
      MemorySegment.copy(
          new float[] {offsets[i].x(), offsets[i].y(), offsets[i].z(), 0, 0.008f},
          0,
          uniforms,
          JAVA_FLOAT,
          (long) i * Baseline.SLOT,
          5);
    }
    MemorySegment job = job(uniforms, 32);
    var lit = DrawSuite_LitGpu.bind(gpu, Vec3.ZERO, 0f, 0.008f);
    Draw draw = lit.pipeline(DrawState.OPAQUE).vertex(mesh);
    Consumer<DrawList> scene =
        list -> {
          for (Vec3 offset : offsets) {
            lit.offset(offset);
            list.draw(draw);
          }
        };
    RenderBundle bundle = gpu.bundle(scene);
    Consumer<RenderPass> still = pass -> pass.draw(bundle);
    compare(
        "10,000 draws, static scene",
        "direct C calls",
        job,
        DRAWS,
        MemorySegment.NULL,
        () -> frames(still));
    Consumer<RenderPass> body = scene::accept;
    Runnable moving =
        () -> {
          for (int frame = 0; frame < FRAMES; frame++) {
            lit.turn(frame * 0.01f);
            gpu.render(colour.clear(0, 0, 0, 1), depth.clear(), body);
          }
          gpu.finish();
        };
    compare("10,000 draws, moving scene", "direct C calls", job, DRAWS, uniforms, moving);
    Bench.row(
        "allocated in " + FRAMES + " such frames", HostSuite.allocated(moving), "", "", Double.NaN);
  }

  private MemorySegment job(MemorySegment uniforms, long dynamicBytes) {
    return c.call("make_drawing", Baseline.wgsl("lit"), c.buffer(uniforms), dynamicBytes, side);
  }

  private void frames(Consumer<RenderPass> body) {
    for (int frame = 0; frame < FRAMES; frame++) {
      gpu.render(colour.clear(0, 0, 0, 1), depth.clear(), body);
    }
    gpu.finish();
  }

  private double compare(
      String work,
      String baseline,
      MemorySegment job,
      int draws,
      MemorySegment moving,
      Runnable ours) {
    double[] seconds =
        Bench.race(
            ours,
            () -> c.call("draw_frames", job, theirMesh, mesh.length(), draws, FRAMES, moving));
    MemorySegment picture = Baseline.allocate(4L * side * side);
    c.call("read_picture", job, picture);
    byte[] expected = picture.toArray(java.lang.foreign.ValueLayout.JAVA_BYTE);
    int[] actual = colour.toImage().getRGB(0, 0, side, side, null, 0, side);
    long lit = IntStream.range(0, actual.length).filter(i -> expected[4 * i] != 0).count();
    long differing =
        IntStream.range(0, actual.length)
            .filter(i -> Math.abs(((actual[i] >> 16) & 255) - (expected[4 * i] & 255)) > 1)
            .count();
    Bench.check(differing * 1000 < lit, work);
    Bench.row(work, seconds[0] / FRAMES, baseline, seconds[1] / FRAMES);
    return seconds[1] / seconds[0];
  }
}
