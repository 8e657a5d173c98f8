package example;

import dev.shadegrown.Vec2;
import dev.shadegrown.runtime.Compute;
import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.runtime.GpuOptions;
import dev.shadegrown.runtime.OffHeap;
import java.nio.ByteOrder;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.Float4Vector;

/** Prices an Arrow column into another, where the two lie. */
public final class ArrowColumns {
  private static final int ROWS = 1000;

  private ArrowColumns() {}

  /** Optionally takes the adapter id of a GPU to run on. */
  public static void main(String[] args) {
    try (Compute compute =
            args.length > 0
                ? Compute.on(Gpu.open(GpuOptions.DEFAULT.adapter(args[0])))
                : Compute.open();
        BufferAllocator allocator = new RootAllocator();
        Float4Vector strikes = new Float4Vector("strike", allocator);
        Float4Vector prices = new Float4Vector("price", allocator)) {
      for (int i = 0; i < ROWS; i++) {
        strikes.setSafe(i, 50 + i / 10f);
      }
      strikes.setValueCount(ROWS);
      prices.allocateNew(ROWS);
      prices.setValueCount(ROWS);

      Vec2 market = new Vec2(0.03f, 0.25f);
      compute.run(
          OffHeap.shader(
              memory -> new Pricing(market, floats(memory, strikes), floats(memory, prices))),
          ROWS);
      // A shader sees no nulls, so a price is valid where its strike is.
      prices.getValidityBuffer().setBytes(0, strikes.getValidityBuffer(), 0, (ROWS + 7) / 8);

      System.out.println(prices.get(ROWS / 2));
    }
  }

  /**
   * Arrow's numbers are in the machine's order, though its buffers say that they are big-endian.
   */
  private static float[] floats(OffHeap.Memory memory, Float4Vector column) {
    int bytes = column.getValueCount() * Float.BYTES;
    return memory.array(
        float[].class, column.getDataBuffer().nioBuffer(0, bytes), ByteOrder.nativeOrder());
  }
}
