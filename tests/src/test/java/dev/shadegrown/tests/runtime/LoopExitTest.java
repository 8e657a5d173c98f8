package dev.shadegrown.tests.runtime;

import static com.google.common.truth.Truth.assertThat;
import static dev.shadegrown.Builtins.subgroupAdd;
import static dev.shadegrown.Builtins.workgroupBarrier;

import dev.shadegrown.ComputeEntry;
import dev.shadegrown.GlobalId;
import dev.shadegrown.Index;
import dev.shadegrown.LocalIndex;
import dev.shadegrown.Shader;
import dev.shadegrown.Workgroup;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.function.Executable;

/** After a failed check, every loop ends. Each of these would run for hours, or for ever. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
final class LoopExitTest extends OnGpu {
  private static final int MOST = Integer.MAX_VALUE;

  private static void outOfBounds(Executable call, int index, int length) {
    refused(
        ArrayIndexOutOfBoundsException.class,
        call,
        "Index " + index + " out of bounds for length " + length);
  }

  @Shader
  record Rows(int[] start, float[] v, float[] out) {
    @ComputeEntry
    void run(@Index int i) {
      float s = 0;
      for (int k = start[i]; k < start[i + 1]; k++) {
        s += v[k];
      }
      out[i] = s;
    }

    /** Stores in its loop, so it cannot start again and has precise checks only. */
    @ComputeEntry
    void scale(@Index int i) {
      for (int k = start[i]; k < start[i + 1]; k++) {
        v[k] *= 2;
      }
    }

    @ComputeEntry
    void later(@Index int i) {
      out[i] = v[start[i + 1]] + churn(start[i + 1]);
    }

    static float churn(int n) {
      int h = 1;
      for (int a = 0; a < n; a++) {
        for (int b = n; b > 0; b--) {
          h = h * 31 + (a ^ b);
        }
      }
      return h;
    }

    @ComputeEntry
    void search(@Index int i) {
      out[i] = find(start[i]);
    }

    int find(int from) {
      for (int k = from; ; k++) {
        if (v[k] < 0) {
          return k;
        }
      }
    }
  }

  @Test
  void countedLoopsEndInEntriesAndHelpers() {
    Rows rows = new Rows(new int[] {0, MOST}, new float[3], new float[1]);
    outOfBounds(() -> gpu.run(rows, 1), 3, 3);
    outOfBounds(() -> gpu.run(rows, "scale", 1), 3, 3);
    outOfBounds(() -> gpu.run(rows, "later", 1), MOST, 3);
    outOfBounds(() -> gpu.run(rows, "search", 1), 3, 3);
    Rows sound = new Rows(new int[] {0, 2, 3}, new float[] {1, 2, 4}, new float[2]);
    gpu.run(sound, 2);
    assertThat(sound.out()).isEqualTo(new float[] {3, 4});
  }

  @Shader
  record Chain(int[] next, int[] picks, int[] out) {
    @ComputeEntry(workgroupSize = 64)
    void follow(@GlobalId int id) {
      int at = 0;
      int steps = 0;
      while (at >= 0) {
        workgroupBarrier();
        at = next[at];
        steps++;
      }
      out[id] = steps;
    }

    /** Only one invocation fails, and the loop's test cannot show it. */
    @ComputeEntry(workgroupSize = 64)
    void one(@GlobalId int id, @LocalIndex int lane, @Workgroup(64) int[] tile) {
      for (int a = 0; a < MOST; a++) {
        for (int b = 0; b < MOST; b++) {
          exchange(tile, lane, next[picks[id]]);
        }
      }
      out[id] = tile[lane];
    }

    static void exchange(int[] tile, int lane, int value) {
      tile[lane] += value;
      workgroupBarrier();
    }

    /** The first loop has no barrier, but decides how many there are. */
    @ComputeEntry(workgroupSize = 64)
    void steered(@GlobalId int id) {
      int own = next[picks[id]];
      for (int k = length(); k > 0; k--) {
        workgroupBarrier();
        own++;
      }
      out[id] = own;
    }

    int length() {
      int steps = 0;
      for (int at = 0; at >= 0; at = next[at]) {
        steps++;
      }
      return steps;
    }

    @ComputeEntry(workgroupSize = 64)
    void subgroups(@GlobalId int id) {
      int sum = 0;
      for (int at = 0; at >= 0; at = next[at]) {
        sum += subgroupAdd(next[picks[id]]);
      }
      out[id] = sum;
    }

    /** The others follow a link that the failed invocation got wrong. */
    @ComputeEntry(workgroupSize = 64)
    void misled(@GlobalId int id, @LocalIndex int lane, @Workgroup(64) int[] links) {
      links[lane] = lane == 63 ? -1 : lane + next[picks[id]];
      workgroupBarrier();
      int steps = 0;
      for (int at = 0; at >= 0 && lane != 40; at = links[at]) {
        steps++;
      }
      out[id] = 100 / steps(steps, lane);
    }

    static int steps(int counted, int lane) {
      return lane == 40 ? 1 : counted == 64 ? 1 : 0;
    }
  }

  private static Chain chain(int badPick, int... next) {
    int[] picks = new int[128];
    picks[40] = badPick;
    return new Chain(next, picks, new int[128]);
  }

  @Test
  void aWorkgroupLeavesItsBarriersTogether() {
    outOfBounds(() -> gpu.dispatch(chain(0, 1, 50), "follow", 2), 50, 2);
    outOfBounds(() -> gpu.dispatch(chain(7, 1, -1), "one", 2), 7, 2);
    outOfBounds(() -> gpu.dispatch(chain(0, 1, 50), "steered", 2), 50, 2);
    outOfBounds(() -> gpu.dispatch(chain(7, 1, -1), "steered", 2), 7, 2);
    outOfBounds(() -> gpu.dispatch(chain(7, 1, 0), "subgroups", 2), 7, 2);
  }

  @Test
  void votesChangeNothingWhereNoCheckFails() {
    int[] next = IntStream.range(0, 1000).map(k -> k == 999 ? -1 : k + 1).toArray();
    Chain chain = chain(0, next);
    gpu.dispatch(chain, "follow", 2);
    assertThat(Arrays.stream(chain.out()).distinct().toArray()).asList().containsExactly(1000);
    gpu.dispatch(chain, "steered", 2);
    assertThat(Arrays.stream(chain.out()).distinct().toArray()).asList().containsExactly(1001);
  }

  @Test
  void theFirstFailureIsReportedAndNotThoseThatItCauses() {
    outOfBounds(() -> gpu.dispatch(chain(7, 1, 0), "misled", 1), 7, 2);
  }

  @Shader
  record Wait(int[] picks, AtomicIntegerArray ready, int[] out) {
    @ComputeEntry
    void run(@Index int i) {
      if (i == 0) {
        ready.set(0, 1 + picks[picks[0]]);
      }
      while (ready.get(0) == 0) {
        out[i]++;
      }
    }
  }

  @Test
  void waitingForAFailedInvocationEndsEvenAfterAnEarlierFailure() {
    outOfBounds(
        () -> gpu.run(new Wait(new int[] {9}, new AtomicIntegerArray(1), new int[500]), 500), 9, 1);
    var rows =
        LoopExitTest_RowsGpu.bind(
            gpu,
            gpu.buffer(new int[] {0, MOST}),
            gpu.buffer(new float[3]),
            gpu.buffer(new float[1]));
    var wait =
        LoopExitTest_WaitGpu.bind(
            gpu, gpu.buffer(new int[] {9}), gpu.buffer(new int[1]), gpu.buffer(new int[500]));
    rows.run(1);
    wait.run(500);
    outOfBounds(gpu::finish, 3, 3);
  }
}
