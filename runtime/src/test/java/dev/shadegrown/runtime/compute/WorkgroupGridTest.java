package dev.shadegrown.runtime.compute;

import static com.google.common.truth.Truth.assertThat;

import dev.shadegrown.internal.Folding;
import java.util.BitSet;
import java.util.Random;
import org.junit.jupiter.api.Test;

final class WorkgroupGridTest {
  @Test
  void boxesOfAnySizeCoverEachWorkgroupOnce() {
    Random random = new Random(1);
    for (int round = 0; round < 2000; round++) {
      int[] counts = random.ints(3, 0, 20).toArray();
      int[] items = random.ints(3, 1, 4).toArray();
      int limit = 1 + random.nextInt(20);
      WorkgroupGrid grid = new WorkgroupGrid(limit);
      grid.start(counts, items, false);
      BitSet covered = new BitSet();
      long total = 0;
      while (grid.hasNext()) {
        long most = 1L + random.nextInt(1 << random.nextInt(12));
        long size = grid.take(most);
        assertThat(size).isAtMost(most);
        assertThat(grid.box[0] * grid.box[1] * grid.box[2]).isEqualTo(size);
        total += size;
        for (int i = 0; i < size; i++) {
          int at = 0;
          for (int axis = 0, rest = i; axis < 3; rest /= (int) grid.box[axis++]) {
            int item = grid.origin[axis] + rest % (int) grid.box[axis] * items[axis];
            assertThat(grid.box[axis]).isAtMost(limit);
            assertThat(item).isLessThan(counts[axis]);
            at = 20 * at + item;
          }
          covered.set(at);
        }
      }
      assertThat(covered.cardinality()).isEqualTo(total);
      assertThat((double) total).isEqualTo(grid.workgroups());
    }
  }

  @Test
  void aLongLineIsFoldedIntoRowsUpToTheLastInt() {
    WorkgroupGrid grid = new WorkgroupGrid(65_535);
    grid.start(new int[] {Integer.MAX_VALUE, 1, 1}, new int[] {1, 1, 1}, true);
    assertThat(grid.take(100_000)).isEqualTo(3 * Folding.ROW);
    long covered = 3 * Folding.ROW;
    while (grid.hasNext()) {
      long size = grid.take(Long.MAX_VALUE);
      assertThat(grid.origin[0]).isEqualTo(covered);
      covered += size;
    }
    assertThat(covered).isEqualTo(Integer.MAX_VALUE);
  }
}
