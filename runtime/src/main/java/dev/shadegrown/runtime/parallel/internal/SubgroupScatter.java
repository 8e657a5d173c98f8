package dev.shadegrown.runtime.parallel.internal;

import static dev.shadegrown.Builtins.firstTrailingBit;
import static dev.shadegrown.Builtins.subgroupBallot;
import static dev.shadegrown.Builtins.subgroupBroadcastFirst;
import static dev.shadegrown.Builtins.subgroupShuffle;

import dev.shadegrown.ComputeEntry;
import dev.shadegrown.Constant;
import dev.shadegrown.IVec2;
import dev.shadegrown.LocalIndex;
import dev.shadegrown.NumWorkgroups;
import dev.shadegrown.Shader;
import dev.shadegrown.SubgroupIndex;
import dev.shadegrown.SubgroupSize;
import dev.shadegrown.UVec4;
import dev.shadegrown.Workgroup;
import dev.shadegrown.WorkgroupId;
import dev.shadegrown.internal.Tile;
import dev.shadegrown.internal.Trusted;
import java.util.concurrent.atomic.AtomicIntegerArray;

/**
 * The scatter whose teams are subgroups, or 32 lanes of wider ones. With a radix of 0 it only
 * reports its team size, in each of the sorted keys: drivers pick a subgroup size for each
 * pipeline.
 */
@Shader
record SubgroupScatter(
    @Constant ElementType type,
    @Constant int valueWidth,
    Digit digit,
    int[] starts,
    int[] keys,
    int[] sortedKeys,
    int[] values,
    int[] sortedValues)
    implements Scatter {
  @Trusted
  @ComputeEntry(workgroupSize = Tile.LANES)
  void scatter(
      @WorkgroupId IVec2 group,
      @NumWorkgroups IVec2 groups,
      @LocalIndex int lane,
      @SubgroupSize int size,
      @SubgroupIndex int member,
      @Workgroup(Tile.SHARED) AtomicIntegerArray shared) {

    if (digit.radix() == 0) {
      // WebGPU does not promise that a subgroup is consecutive lanes.
      boolean consecutive = subgroupBroadcastFirst(lane) + member == lane && member == lane % size;
      sortedKeys[lane] = consecutive ? Math.min(size, 32) : 1;
      return;
    }
    move(
        Tile.index(group, groups),
        lane,
        Math.min(size, 32),
        (counter, own) -> rank(shared, counter, own, size, member),
        shared);
  }

  private static int rank(AtomicIntegerArray shared, int counter, int own, int size, int member) {
    int peers =
        alike(own, size, member)
            & alike(own >> 2, size, member)
            & alike(own >> 4, size, member)
            & alike(own >> 6, size, member);
    int ahead = Integer.bitCount(peers & ((1 << member) - 1));
    int before = 0;
    if (ahead == 0) {
      before = shared.getAndAdd(counter, Integer.bitCount(peers));
    }
    return subgroupShuffle(before, (member & ~31) + firstTrailingBit(peers)) + ahead;
  }

  /** The members of the team whose lowest two bits are the same as this lane's. */
  private static int alike(int bits, int size, int member) {
    return agreeing((bits & 1) != 0, size, member) & agreeing((bits & 2) != 0, size, member);
  }

  private static int agreeing(boolean vote, int size, int member) {
    UVec4 ballot = subgroupBallot(vote);
    int yes = size <= 32 ? ballot.x() : ballot.get(member >> 5 & 3);
    return vote ? yes : yes ^ (-1 >>> (32 - Math.min(size, 32)));
  }
}
