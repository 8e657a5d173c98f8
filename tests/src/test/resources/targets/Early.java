import static dev.shadegrown.Builtins.*;

import dev.shadegrown.*;

/** Literals at the edges, and operations that WGSL would evaluate and refuse. */
@Shader
public record Early(int[] in, int[] out, @Constant int zero, @Constant float huge) {
  static final float[] LIMITS = {Float.NEGATIVE_INFINITY, 1e-5f, Float.MAX_VALUE, 7.038531e-26f};
  static final Vec2 UNBOUNDED = vec2(Float.NEGATIVE_INFINITY, Float.POSITIVE_INFINITY);
  static final Range[] RANGES = {new Range(1f, UNBOUNDED), new Range(Float.NaN, vec2(0f))};
  static final int[] PRIMES = {2, 3, 5, Integer.MIN_VALUE};

  record Range(float weight, Vec2 ends) {}

  static int bitsOfRange(int n) {
    Range range = RANGES[n & 1];
    return Float.floatToRawIntBits(range.weight())
        ^ Float.floatToRawIntBits(n > 2 ? range.ends().y() : UNBOUNDED.x()) >> 1;
  }

  @ComputeEntry
  public void run(@Index int i) {
    int n = in[i];
    int at = i * 12;
    int one = 1;
    int none = 0;
    float big = 1e30f;
    int[] pair = {n, 2};
    out[at] = zero != 0 ? n / zero + pair[zero - 1] : PRIMES[n & 3];
    out[at + 1] = (one << 31) + ((one + zero) << 30) * 4;
    out[at + 2] = n == 12345 ? (int) (huge * huge + big * big) : Integer.MIN_VALUE + n;
    out[at + 3] = Float.floatToRawIntBits(LIMITS[n & 3]) ^ bitsOfRange(n);
    out[at + 4] = n == 12345 ? (int) smoothstep(huge, huge, n) + clamp(n, 1, zero) : 1;
    out[at + 5] = n == 12345 ? extractBits(n, 30, 8 + zero) + (int) ldexp((float) n, 200) : 2;
    out[at + 6] = n < Float.POSITIVE_INFINITY ? Float.floatToRawIntBits(n > 0 ? -0f : 2f) : 4;
    out[at + 7] = uvec2(none, one).sub(uvec2(one, zero)).x();
    out[at + 8] = n == 12345 ? n % none + pair[one + one] : -one;
    out[at + 9] = (int) mat2(vec2(one, 2), vec2(3, zero)).column(1).x();
    out[at + 10] = n - -1 - -n;
    out[at + 11] = Integer.MIN_VALUE / (zero - 1) + n / -1;
  }
}
