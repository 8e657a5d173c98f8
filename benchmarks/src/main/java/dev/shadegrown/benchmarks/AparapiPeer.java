package dev.shadegrown.benchmarks;

import com.aparapi.Kernel;
import com.aparapi.Range;
import com.aparapi.device.Device;
import com.aparapi.device.OpenCLDevice;

/** The peers' jobs on Aparapi, with explicit transfers, as its manual advises for loops. */
final class AparapiPeer implements PeerSuite.Peer {
  private final Saxpy saxpy = new Saxpy();
  private final Hash hash = new Hash();

  static boolean available() {
    return !OpenCLDevice.listDevices(Device.TYPE.GPU).isEmpty();
  }

  /** Public, since Aparapi reads its bytecode and its fields. */
  public static final class Saxpy extends Kernel {
    float a;
    float[] x = {};
    float[] y = {};

    @Override
    public void run() {
      int i = getGlobalId();
      y[i] = a * x[i] + y[i];
    }
  }

  /** The same hash; Aparapi translates only methods of the kernel itself. */
  public static final class Hash extends Kernel {
    int[] out = {};

    @Override
    public void run() {
      int h = getGlobalId();
      for (int round = 0; round < 64; round++) {
        h = (h ^ ((h >> 16) & 0xffff)) * 0x7feb352d;
        h = (h ^ ((h >> 15) & 0x1ffff)) * 0x846ca68b + round;
      }
      out[getGlobalId()] = h;
    }
  }

  @Override
  public void steps(float[] x, float[] y) {
    saxpy(x, y, STEP_FACTORS);
  }

  @Override
  public void arrays(float[] x, float[] y) {
    saxpy(x, y, new int[] {2});
  }

  private void saxpy(float[] x, float[] y, int[] factors) {
    saxpy.x = x;
    saxpy.y = y;
    saxpy.setExplicit(true);
    saxpy.put(x).put(y);
    Range range = Range.create(y.length, 64);
    for (int factor : factors) {
      saxpy.a = factor;
      saxpy.execute(range);
    }
    saxpy.get(y);
    Bench.check(saxpy.isRunningCL(), "Aparapi fell back to the JVM");
  }

  @Override
  public void hashes(int[] out) {
    hash.out = out;
    hash.setExplicit(true);
    hash.execute(Range.create(out.length, 256), PeerSuite.HASH_RUNS).get(out);
    Bench.check(hash.isRunningCL(), "Aparapi fell back to the JVM");
  }
}
