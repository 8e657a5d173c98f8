import static dev.shadegrown.Builtins.*;

import dev.shadegrown.*;
import java.util.concurrent.atomic.*;

/** Workgroup memory that is read before it is written. */
@Shader
public record Shared(int[] in, int[] out, @Storage Totals totals, @Constant int lanes) {
  public static final class Totals {
    public int groups;
    public IVec2 last = ivec2(0, 0);
  }

  @ComputeEntry(workgroupSizeFrom = "lanes")
  public void run(
      @GlobalId int i,
      @LocalId UVec3 local,
      @NumWorkgroups int groups,
      @Workgroup(20) int[] tile,
      @Workgroup({3, 5}) int[][] grid,
      @Workgroup AtomicInteger sum) {
    int before = tile[19 - local.x()] + grid[2][4] + grid[1][local.x() & 3];
    workgroupBarrier();
    tile[19 - local.x()] = in[i];
    sum.addAndGet(in[i]);
    if (local.x() == 0) grid[2][4] = 9;
    workgroupBarrier();
    out[i * 12] = before + tile[19] + tile[0];
    out[i * 12 + 1] = sum.get();
    if (i == 0) {
      totals.groups = groups;
    }
  }
}
