package dev.shadegrown.runtime.parallel.internal;

import static com.google.common.truth.Truth.assertThat;
import static dev.shadegrown.Builtins.uvec4;

import dev.shadegrown.UVec4;
import dev.shadegrown.internal.Tile;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The choice of a team size, on subgroups that no driver here has. */
final class SubgroupScatterTest {
  private static int teamSize(int size, UVec4 everyone) {
    return IntStream.range(0, Tile.LANES)
        .map(
            lane -> SubgroupScatter.usableTeamSize(lane, size, lane % size, lane & -size, everyone))
        .min()
        .orElseThrow();
  }

  @Test
  void aWholeBallotGivesTeamsOfUpTo32() {
    assertThat(teamSize(8, uvec4(0xFF, 0, 0, 0))).isEqualTo(8);
    assertThat(teamSize(32, uvec4(-1, 0, 0, 0))).isEqualTo(32);
    assertThat(teamSize(64, uvec4(-1, -1, 0, 0))).isEqualTo(32);
    assertThat(teamSize(128, uvec4(-1, -1, -1, -1))).isEqualTo(32);
  }

  @Test
  void aBallotThatIsCutTo32BitsIsNotUsed() {
    assertThat(teamSize(64, uvec4(-1, 0, 0, 0))).isEqualTo(1);
  }
}
