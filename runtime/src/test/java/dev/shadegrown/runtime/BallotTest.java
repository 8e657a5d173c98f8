package dev.shadegrown.runtime;

import static com.google.common.truth.Truth.assertThat;
import static dev.shadegrown.Builtins.subgroupBallot;
import static dev.shadegrown.Builtins.vec4;

import dev.shadegrown.ComputeEntry;
import dev.shadegrown.FragmentEntry;
import dev.shadegrown.LocalIndex;
import dev.shadegrown.Shader;
import dev.shadegrown.SubgroupIndex;
import dev.shadegrown.UVec4;
import dev.shadegrown.Vec4;
import dev.shadegrown.internal.VariantFlag;
import dev.shadegrown.runtime.parallel.Parallel;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Runs the ballot that Metal's wide subgroups get on this machine's adapter. */
final class BallotTest {
  private final Gpu gpu = Gpu.open();

  @BeforeEach
  void chooseTheVariant() {
    gpu.device.arithmetic.add(VariantFlag.BALLOT_BY_OR);
  }

  @AfterEach
  void close() {
    gpu.close();
  }

  @Shader
  record Vote(boolean[] votes, UVec4[] ballots) {
    @ComputeEntry(workgroupSize = {16, 8})
    void run(@LocalIndex int lane) {
      ballots[lane] = poll(lane);
    }

    private UVec4 poll(int lane) {
      return subgroupBallot(votes[lane]);
    }
  }

  @Shader
  record OwnVote() {
    @FragmentEntry
    Vec4 fragment(@SubgroupIndex int member) {
      UVec4 ballot = subgroupBallot(member % 3 == 0);
      boolean counted = (ballot.get(member >> 5) >>> member & 1) == 1;
      return vec4(counted == (member % 3 == 0) ? 1f : 0f);
    }
  }

  @Test
  void givesWhatTheDevicesOwnBallotGives() {
    boolean[] votes = new boolean[128];
    SplittableRandom random = new SplittableRandom(1);
    for (int i = 0; i < votes.length; i++) {
      votes[i] = random.nextBoolean();
    }
    UVec4[] own = new UVec4[votes.length];
    UVec4[] built = new UVec4[votes.length];
    try (Gpu usual = Gpu.open()) {
      usual.dispatch(new Vote(votes, own), 1);
    }
    gpu.dispatch(new Vote(votes, built), 1);
    assertThat(built).isEqualTo(own);
    assertThat(Arrays.stream(built).distinct().count()).isGreaterThan(1);
  }

  @Test
  void holdsEachFragmentsOwnVote() {
    try (var target = gpu.texture(GpuFormat.R32_FLOAT, 8, 8)) {
      gpu.render(target.clear(), pass -> pass.draw(BallotTest_OwnVoteGpu.bind(gpu).fragment()));
      float[] ones = new float[64];
      Arrays.fill(ones, 1);
      assertThat(target.readFloats()).isEqualTo(ones);
    }
  }

  @Test
  void sorts() {
    int[] keys = new SplittableRandom(1).ints(5000).toArray();
    int[] sorted = Arrays.stream(keys).sorted().toArray();
    Parallel.sort(gpu, keys);
    assertThat(keys).isEqualTo(sorted);
  }
}
