package dev.shadegrown.examples;

import static com.google.common.truth.Truth.assertThat;
import static dev.shadegrown.Builtins.cos;
import static dev.shadegrown.Builtins.distance;
import static dev.shadegrown.Builtins.dot;
import static dev.shadegrown.Builtins.ivec2;
import static dev.shadegrown.Builtins.normalize;
import static dev.shadegrown.Builtins.sin;
import static dev.shadegrown.Builtins.sqrt;
import static dev.shadegrown.Builtins.vec2;
import static dev.shadegrown.Builtins.vec3;

import dev.shadegrown.Cpu;
import dev.shadegrown.IVec2;
import dev.shadegrown.Vec3;
import dev.shadegrown.examples.Boids.Boid;
import dev.shadegrown.examples.Particles.Star;
import dev.shadegrown.runtime.Window;
import java.awt.image.BufferedImage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The examples that compute a state and draw it: both are checked. */
final class SimulationsTest extends OnGpu {
  @Test
  void boidsFlyAndLookAsOnTheJvm() {
    Boid[] start = Boids.flock(300);
    Boid[] flock = start;
    for (int frame = 0; frame < 5; frame++) {
      Boid[] next = flock.clone();
      Cpu.run(new Boids.Fly(flock, next, vec2(100), frame == 0 ? 0 : 1 / 60f), flock.length);
      flock = next;
    }
    List<Boid> flown = new ArrayList<>();
    BufferedImage picture =
        play(5, (gpu, window) -> flown.addAll(List.of(Boids.play(gpu, window, start))));

    Raster raster = new Raster(WIDTH, HEIGHT, 4);
    Boids.Paint paint = new Boids.Paint();
    for (int i = 0; i < flock.length; i++) {
      Boid boid = flock[i];
      assertThat(distance(flown.get(i).position(), boid.position())).isLessThan(1e-4f);
      assertThat(distance(flown.get(i).velocity(), boid.velocity())).isLessThan(1e-3f);
      raster.draw(Raster.ONE_TRIANGLE, corner -> paint.vertex(corner, boid), paint::fragment);
    }
    assertSamePicture(picture, raster.opaque(vec3(0.04f, 0.05f, 0.1f)));
  }

  @Test
  void boidsComeToFlyTheWayOfTheirNeighbours() {
    Boid[] start = Boids.flock(400);
    assertThat(alignment(start)).isLessThan(0.2);
    try (Window window = Window.headless(gpu, 8, 8, 200)) {
      assertThat(alignment(Boids.play(gpu, window, start))).isGreaterThan(0.7);
    }
  }

  private static double alignment(Boid[] flock) {
    return Arrays.stream(flock)
        .flatMapToDouble(
            a ->
                Arrays.stream(flock)
                    .filter(b -> !b.equals(a) && distance(a.position(), b.position()) < 0.1f)
                    .mapToDouble(b -> dot(normalize(a.velocity()), normalize(b.velocity()))))
        .average()
        .orElseThrow();
  }

  @Test
  void aGliderCrossesTheEdgeOfTheGrid() {
    IVec2 size = ivec2(11, 7);
    try (Window window = Window.headless(gpu, 8, 8, 4 * 9)) {
      int[] cells = Life.play(gpu, window, size, glider(size, 0));
      assertThat(Arrays.stream(cells).map(cell -> cell == Life.ALIVE ? cell : 0).toArray())
          .isEqualTo(glider(size, 9));
    }
  }

  /** It moves one cell each way in four generations. */
  private static int[] glider(IVec2 size, int moved) {
    int[] cells = new int[size.x() * size.y()];
    for (IVec2 cell : List.of(ivec2(1, 0), ivec2(2, 1), ivec2(0, 2), ivec2(1, 2), ivec2(2, 2))) {
      cells[(cell.y() + moved) % size.y() * size.x() + (cell.x() + moved) % size.x()] = Life.ALIVE;
    }
    return cells;
  }

  @Test
  void lifeLooksAsOnTheJvm() {
    IVec2 size = ivec2(31, 17);
    int[] cells = Life.soup(size);
    for (int generation = 0; generation < 12; generation++) {
      int[] next = cells.clone();
      Cpu.run(new Life.Step(size, cells, next), size.x(), size.y());
      cells = next;
    }
    Life.Paint paint = new Life.Paint(size, cells);
    assertSamePicture(
        play(12, (gpu, window) -> Life.play(gpu, window, size, Life.soup(size))),
        new Raster(WIDTH, HEIGHT, 1)
            .draw(Raster.ONE_TRIANGLE, paint::vertex, paint::fragment)
            .opaque(Vec3.ZERO));
  }

  @Test
  void starsFollowTheirEllipsesAndAddTheirLight() {
    Star[] start = Particles.galaxy(600);
    List<Star> moved = new ArrayList<>();
    BufferedImage picture =
        play(31, (gpu, window) -> moved.addAll(List.of(Particles.play(gpu, window, start))));

    for (int i = 0; i < start.length; i++) {
      float rate = sqrt(start[i].pull);
      float angle = rate * seconds(31);
      Vec3 exact = start[i].position.mul(cos(angle)).add(start[i].velocity.mul(sin(angle) / rate));
      assertThat(distance(moved.get(i).position, exact)).isLessThan(1e-4f);
    }
    var glow =
        new Particles.Glow(
            Particles.camera(seconds(31), ASPECT), ASPECT, moved.toArray(Star[]::new));
    Raster raster =
        new Raster(WIDTH, HEIGHT, 1)
            .draw(IntStream.range(0, 3 * start.length).toArray(), glow::vertex, glow::fragment);
    assertSamePicture(
        picture,
        raster.blended(
            vec3(0.01f, 0.01f, 0.03f), (sum, light) -> sum.add(light.rgb()), sum -> sum));
  }
}
