import dev.shadegrown.*;

/** Javadoc is text: * / \\ 🙂 größe, even when it ends in \ */
@Shader
public record Awkward(int[] input, int[] out, int sin, int target, int loop, int loop_, int gl_x) {
  record main(int length, int filter, int __a, int a$b) {}

  record vec3(int sample) {}

  /** Two lines. \u2028 fn broken( */
  @ComputeEntry
  public void filter(@Index int id) {
    int größe = input[id];
    int grosse = größe + sin;
    int max = Math.max(größe, target);
    int distance = loop - loop_ * gl_x;
    int params = f(größe) * 10 + f((float) größe);
    int $ = new vec3(id).sample() + half(größe);
    int handle = 3;
    int signed = handle + id;
    int 数 = signed;
    main main = new main(größe, grosse, max, distance);
    int[] all = {main.length(), main.filter(), main.__a(), main.a$b(), params, $, 数};
    for (int i = 0; i < all.length; i++) out[id * 12 + i] = all[i];
    for (int i = 7; i < 12; i++) out[id * 12 + i] = twice(i + sin) + first() + lowest(größe, i);
  }

  @Raw(wgsl = "input[3] + params.sin", glsl = "input[3] + params.sin")
  int first() {
    return input[3] + sin;
  }

  static int f(int x) {
    return 1 + x;
  }

  static int f(float x) {
    return x > 0 ? 2 : 3;
  }

  static int half(int out) {
    out >>= 1;
    return out;
  }

  @Raw(wgsl = "input + input // both", glsl = "input + input")
  static int twice(int input) {
    return 2 * input;
  }

  @Raw(wgsl = "let a = min(target, b);\nreturn a;", glsl = "int a = min(target, b);\nreturn a;")
  static int lowest(int target, int b) {
    return Math.min(target, b);
  }
}
