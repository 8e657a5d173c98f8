package dev.shadegrown;

import static com.google.common.truth.Truth.assertThat;
import static dev.shadegrown.Builtins.subgroupAdd;
import static dev.shadegrown.Builtins.subgroupBallot;
import static dev.shadegrown.Builtins.workgroupBarrier;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class CpuTest {
  record Visits(List<IVec3> seen) {
    @ComputeEntry
    void run(@Index IVec3 item) {
      seen.add(item);
    }
  }

  @Test
  void runsEachItemOnceInAScrambledButRepeatableOrder() {
    for (IVec3 size :
        List.of(
            new IVec3(42, 1, 1),
            new IVec3(1000, 3, 1),
            new IVec3(7, 11, 13),
            new IVec3(2500, 2, 2),
            new IVec3(33, 40, 3))) {
      Visits first = new Visits(new ArrayList<>());
      Visits second = new Visits(new ArrayList<>());
      Cpu.run(first, size.x(), size.y(), size.z());
      Cpu.run(second, size.x(), size.y(), size.z());
      List<Integer> order =
          first.seen().stream().map(p -> (p.z() * size.y() + p.y()) * size.x() + p.x()).toList();
      List<Integer> all = IntStream.range(0, size.x() * size.y() * size.z()).boxed().toList();
      assertThat(order.stream().sorted().toList()).isEqualTo(all);
      assertThat(order).isNotEqualTo(all);
      assertThat(second).isEqualTo(first);
    }
  }

  @Test
  void anEmptyRangeRunsNothing() {
    Visits visits = new Visits(new ArrayList<>());
    Cpu.run(visits, 0, 5);
    assertThat(visits.seen()).isEmpty();
  }

  record Pair(Vec2 position, @Length(2) int[] counts) {}

  interface Summing {
    List<Integer> sums();

    @ComputeEntry(workgroupSizeFrom = "size")
    default void run(
        @LocalId UVec3 local,
        @GlobalId int id,
        @Workgroup(16) int[] tile,
        @Workgroup AtomicInteger count,
        @Workgroup({2, 3}) Pair[][] pairs) {
      tile[local.x()] = id + pairs[1][2].counts()[1] + (int) pairs[0][0].position().x();
      count.incrementAndGet();
      for (int step = 8; step > 0; step /= 2) {
        workgroupBarrier();
        if (local.x() < step) {
          tile[local.x()] += tile[local.x() + step];
        }
      }
      if (local.x() == 0) {
        sums().add(tile[0] * 100 + count.get());
      }
    }
  }

  record Sums(@Constant int size, List<Integer> sums) implements Summing {}

  @Test
  void eachWorkgroupHasItsOwnZeroedMemoryAndWaitsAtBarriers() {
    Sums shader = new Sums(16, new ArrayList<>());
    Cpu.dispatch(shader, 3);
    assertThat(shader.sums()).containsExactly(12016, 37616, 63216);
  }

  record Faulty(List<Integer> results) {
    @ComputeEntry
    void diverge(@LocalIndex int lane) {
      if (lane != 3) {
        workgroupBarrier();
      }
    }

    @ComputeEntry
    void divide(@LocalIndex int lane) {
      workgroupBarrier();
      results.add(1 / (lane - 5));
      workgroupBarrier();
    }

    @ComputeEntry
    void item(@Index int i) {
      results.add(i);
    }
  }

  @Test
  void failuresAreExceptionsAndNeverHang() {
    Faulty shader = new Faulty(new ArrayList<>());
    assertThat(assertThrows(IllegalStateException.class, () -> Cpu.run(shader, "diverge", 2)))
        .hasMessageThat()
        .contains("only 63 of the workgroup's 64");
    assertThrows(ArithmeticException.class, () -> Cpu.run(shader, "divide", 2));
    assertThrows(UnsupportedOperationException.class, () -> Cpu.run(new Faulty(List.of()), 2));
    assertThat(assertThrows(IllegalArgumentException.class, () -> Cpu.dispatch(shader, 1)))
        .hasMessageThat()
        .contains("[diverge, divide, item]; name one");
    assertThat(assertThrows(IllegalArgumentException.class, () -> Cpu.run(shader, 2, 2)))
        .hasMessageThat()
        .contains("make it an IVec2");
    assertThrows(IllegalArgumentException.class, () -> Cpu.run(shader, -1));
    assertThrows(IllegalArgumentException.class, () -> Cpu.dispatch(shader, "item", 1));
    assertThrows(IllegalStateException.class, Builtins::workgroupBarrier);
  }

  record Votes(Map<Integer, List<Integer>> results) {
    @ComputeEntry(workgroupSize = 40)
    void run(@LocalIndex int lane, @SubgroupIndex int index) {
      int odd = index % 2 == 1 ? subgroupBallot(true).x() : 0;
      results.put(lane, List.of(odd, subgroupAdd(1)));
    }
  }

  @Test
  void subgroupsSplitAtBranchesAndMeetAgain() {
    Votes votes = new Votes(new HashMap<>());
    Cpu.run(votes, 1);
    assertThat(votes.results())
        .containsAtLeast(0, List.of(0, 32), 1, List.of(0xAAAAAAAA, 32), 39, List.of(0xAA, 8));
  }
}
