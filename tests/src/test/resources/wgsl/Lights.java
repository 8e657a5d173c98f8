import dev.shadegrown.*;

@ShaderLibrary(wgsl = "light.wgsl")
public final class Lights {
  public record Light(Vec3 direction, float power, @Length(2) int[] bands) {}

  public record Lit(Vec2 color, Light filter) {}

  public static final class Lamp {
    public Vec3 direction = Vec3.ZERO;
    public float power;
    public final int[] bands = new int[2];
  }

  public static native Lit run(Light light, Vec3 normal);

  public static int nextRandom(int[] state) {
    state[0] = state[0] * 747796405 + (int) 2891336453L;
    return state[0] >>> 28;
  }

  public static native void dim(Lamp light);

  public static native float center(Texture2D<Vec4> t, Sampler s);

  public static native float wrong(float x);
}
