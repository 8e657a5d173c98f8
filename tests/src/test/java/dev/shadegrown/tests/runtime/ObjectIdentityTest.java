package dev.shadegrown.tests.runtime;

import static com.google.common.truth.Truth.assertThat;
import static dev.shadegrown.Builtins.vec2;

import dev.shadegrown.ComputeEntry;
import dev.shadegrown.Index;
import dev.shadegrown.Raw;
import dev.shadegrown.Shader;
import dev.shadegrown.Vec2;
import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.runtime.GpuOptions;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

/** After {@code gpu.run}, the host's references see what they would after the loop. */
final class ObjectIdentityTest extends OnGpu {
  static final class P {
    int x;
  }

  @Shader
  record Objects(P[] ps, int[] out) {
    @ComputeEntry
    void make(@Index int i) {
      ps[i] = new P();
      ps[i].x = 1;
    }

    @ComputeEntry
    void renew(@Index int i) {
      ps[i].x++;
      ps[i] = new P();
      ps[i].x = 50;
    }

    @ComputeEntry
    void same(@Index int i) {
      ps[i] = new P();
    }

    @ComputeEntry
    void swap(@Index int i) {
      P t = ps[2 * i];
      ps[2 * i] = ps[2 * i + 1];
      ps[2 * i + 1] = t;
    }

    @ComputeEntry
    void escape(@Index int i) {
      P mine = new P();
      P t = mine;
      mine = ps[i];
      ps[i] = t;
      out[i] = mine.x++;
    }
  }

  @Shader
  record Count(P[] ps, Vec2[] steps) {
    @ComputeEntry
    void run(@Index int i) {
      for (Vec2 step : steps) {
        ps[i].x += (int) step.x();
      }
    }
  }

  @Shader
  record Fill(Vec2[] out) {
    @Raw(wgsl = "out[$0] = vec2f(3.0);", glsl = "")
    void store(int i) {
      out[i] = vec2(3f, 3f);
    }

    @ComputeEntry
    void run(@Index int i) {
      store(i);
    }
  }

  @Shader
  record Doubled(Vec2[] in, Vec2[] out) {
    @ComputeEntry
    void run(@Index int i) {
      out[i] = in[i].mul(2f);
    }
  }

  private static void run(String entry, P[] ps, int items) {
    gpu.run(new Objects(ps, new int[items]), entry, items);
  }

  @Test
  void aSlotThatIsNotWrittenStaysNull() {
    P[] ps = new P[2];
    run("make", ps, 1);
    assertThat(ps[0].x).isEqualTo(1);
    assertThat(ps[1]).isNull();
  }

  @Test
  void aReplacedObjectKeepsWhatWasDoneToItBefore() {
    P[] ps = new P[300_000];
    Arrays.setAll(ps, i -> new P());
    P[] old = ps.clone();
    run("renew", ps, ps.length - 1);
    for (int i = 0; i < ps.length - 1; i++) {
      assertThat(old[i].x + 100 * ps[i].x).isEqualTo(5001);
    }
    assertThat(ps[ps.length - 1]).isSameInstanceAs(old[ps.length - 1]);
  }

  @Test
  void anEqualObjectStillReplaces() {
    P old = new P();
    P[] ps = {old};
    run("same", ps, 1);
    assertThat(ps[0]).isNotSameInstanceAs(old);
  }

  @Test
  void aSwapMovesReferencesAndNulls() {
    P[] old = {new P(), new P(), new P(), null};
    P[] ps = old.clone();
    run("swap", ps, 2);
    assertThat(ps).asList().containsExactly(old[1], old[0], null, old[2]).inOrder();
  }

  @Test
  void aSwapWithALocalIsRefusedAndChangesNothing() {
    P old = new P();
    P[] ps = {old};
    refused(
        UnsupportedOperationException.class,
        () -> run("escape", ps, 1),
        "copy the fields instead",
        "ObjectIdentityTest.java:");
    assertThat(ps[0]).isSameInstanceAs(old);
    assertThat(old.x).isEqualTo(0);
  }

  @Test
  void aNullThrowsOnlyWhereItIsUsed() {
    P[] ps = {new P(), null};
    Vec2[] steps = {Vec2.ONE, Vec2.ONE};
    gpu.run(new Count(ps, steps), 1);
    assertThat(ps[0].x).isEqualTo(2);
    assertThat(ps[1]).isNull();
    refused(
        NullPointerException.class,
        () -> gpu.run(new Count(ps, steps), 2),
        "ps[1] is null (at ObjectIdentityTest.java:",
        "invocation 1");
    steps[1] = null;
    refused(NullPointerException.class, () -> gpu.run(new Count(ps, steps), 1), "steps[1] is null");
    assertThat(ps[0].x).isEqualTo(2);
  }

  @Test
  void aLargeElementwiseRunKnowsItsNulls() {
    Vec2[] in = new Vec2[1 << 20];
    Vec2[] out = new Vec2[in.length];
    Arrays.fill(in, Vec2.ONE);
    gpu.run(new Doubled(in, out), in.length - 1);
    assertThat(Arrays.stream(out).distinct().toList()).containsExactly(vec2(2f, 2f), null);
    in[70_001] = null;
    refused(
        NullPointerException.class, () -> gpu.run(new Doubled(in, out), in.length), "in[70001]");
  }

  @Test
  void rawCodeMayFillNulls() {
    Vec2[] out = {null, Vec2.ONE};
    gpu.run(new Fill(out), 2);
    assertThat(out).asList().containsExactly(vec2(3f, 3f), vec2(3f, 3f));
  }

  @Test
  void onlyARunThatNeedsOriginsBindsThem() {
    try (Gpu small = Gpu.open(GpuOptions.DEFAULT.limit("maxStorageBuffersPerShaderStage", 3))) {
      P[] ps = {new P(), new P()};
      small.run(new Count(ps, new Vec2[] {Vec2.ONE}), 2);
      assertThat(ps[1].x).isEqualTo(1);
      refused(
          UnsupportedOperationException.class,
          () -> small.run(new Count(ps, new Vec2[1]), 2),
          "maxStorageBuffersPerShaderStage 4");
    }
  }

  @Test
  void objectsAreFollowedWithoutChecksToo() {
    try (Gpu unchecked = Gpu.open(GpuOptions.DEFAULT.unchecked())) {
      P old = new P();
      P[] ps = {old, null};
      unchecked.run(new Objects(ps, new int[1]), "renew", 1);
      assertThat(old.x + 100 * ps[0].x).isEqualTo(5001);
      assertThat(ps[1]).isNull();
    }
  }
}
