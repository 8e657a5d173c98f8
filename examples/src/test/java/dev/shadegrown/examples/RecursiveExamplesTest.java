package dev.shadegrown.examples;

import static com.google.common.truth.Truth.assertThat;

import org.junit.jupiter.api.Test;

/**
 * The examples with sealed types and recursion, against the sequential loops that they came from.
 */
final class RecursiveExamplesTest extends OnGpu {
  @Test
  void theRayTracerDrawsTheJvmsPicture() {
    int[] pixels = new int[WIDTH * HEIGHT];
    RayTracer.renderOnJvm(RayTracer.scene(), WIDTH, HEIGHT, pixels);
    assertSamePicture(RayTracer.render(gpu, WIDTH, HEIGHT), RayTracer.image(WIDTH, HEIGHT, pixels));
  }

  @Test
  void theForestGivesTheJvmsScores() {
    DecisionForest.Predict job = DecisionForest.sample(20, 9, 3000);
    float[] expected = new float[3000];
    DecisionForest.predictOnJvm(job.nodes(), job.roots(), job.rows(), expected);
    gpu.run(job, expected.length);
    assertThat(job.scores()).usingTolerance(1e-6).containsExactly(expected).inOrder();
  }
}
