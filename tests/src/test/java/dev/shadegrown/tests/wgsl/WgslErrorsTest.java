package dev.shadegrown.tests.wgsl;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.shadegrown.testkit.Compiled;
import dev.shadegrown.testkit.Javac;
import dev.shadegrown.tests.layout.Refusals;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class WgslErrorsTest {
  private static final Pattern EXPECTED = Pattern.compile("// ([a-z-]+): (.*)$");

  private static final String SCALE =
      """
      struct Params {
        count: u32,
        @align(16) gain: f32,
      }
      @group(0) @binding(0) var<uniform> params: Params;
      @group(0) @binding(1) var<storage, read_write> data: array<vec2f, 4>;
      @compute @workgroup_size(4) fn main() { data[params.count] *= params.gain; }
      """;

  /** Each line that must be refused ends in {@code // tag: words}, and no other has an error. */
  private static List<Compiled.Message> check(String wgsl, String declarations) {
    String source = Javac.IMPORTS + "class Refused { " + declarations + "}";
    List<Compiled.Message> errors =
        new Javac().source(source).source("a.wgsl", wgsl).run().errors();
    List<String> lines = source.lines().toList();
    for (int i = 0; i < lines.size(); i++) {
      int line = i + 1;
      List<String> here =
          errors.stream().filter(one -> one.line() == line).map(Compiled.Message::text).toList();
      Matcher expected = EXPECTED.matcher(lines.get(i));
      boolean refused = expected.find();
      assertWithMessage(lines.get(i)).that(here).hasSize(refused ? 1 : 0);
      if (refused) {
        // A note may quote the marker itself.
        String text = here.getFirst().replace(expected.group(), "");
        assertThat(text).startsWith("[" + expected.group(1) + "]");
        assertThat(text).contains(expected.group(2));
      }
    }
    return errors;
  }

  @Test
  void aMismatchQuotesTheLineGivesBothLayoutsAndSaysWhatToWrite() {
    List<Compiled.Message> errors =
        check(
            SCALE,
            """
            record Params(
                int count,
                float gain) {} // wgsl-mismatch: is at offset 4 in Java, and 16 in WGSL
            @Shader(wgsl = "a.wgsl") record Scale(Params params, @Length(4) Vec2[] data) {}
            """);
    assertThat(errors.getFirst().text().lines().map(String::strip).toList())
        .containsAtLeast(
            "[wgsl-mismatch] Params.gain is at offset 4 in Java, and 16 in WGSL; write @Size(32)"
                + " record Params(@Unsigned int count, @Offset(16) float gain) {}",
            "a.wgsl:3: note: in the WGSL",
            "@align(16) gain: f32,",
            "Params in WGSL, 32 bytes (offset, size, member):",
            "16      4  gain: f32",
            "Params in Java, 8 bytes (offset, size, member):",
            "4      4  float gain")
        .inOrder();
  }

  @Test
  void buffers() {
    check(
        SCALE,
        """
        @Size(32) record Good(int count, @Offset(16) float gain) {}
        @Shader(wgsl = "a.wgsl") record Fine(Good params, @Length(4) Vec2[] data) {}
        @Size(48) record Large(int count, @Offset(16) float gain) {} // wgsl-mismatch: takes 48 bytes in Java, and 32
        @Shader(wgsl = "a.wgsl") record A(Large params, @Length(4) Vec2[] data) {}
        record Typed(float count, float gain) {} // wgsl-mismatch: Typed.count is float in Java, and u32
        @Shader(wgsl = "a.wgsl") record B(Typed params, @Length(4) Vec2[] data) {}
        record Few(int count) {} // wgsl-mismatch: Few lacks the member gain
        @Shader(wgsl = "a.wgsl") record C(Few params, @Length(4) Vec2[] data) {}
        record Many(int count, float gain, int more) {} // wgsl-mismatch: has no member more
        @Shader(wgsl = "a.wgsl") record D(Many params, @Length(4) Vec2[] data) {}
        record Swapped(float gain, int count) {} // wgsl-mismatch: has count at another place
        @Shader(wgsl = "a.wgsl") record E(Swapped params, @Length(4) Vec2[] data) {}
        @Shader(wgsl = "a.wgsl") record F(Good params, Vec2[] data) {} // wgsl-mismatch: write @Storage(Access.READ_WRITE) @Length(4) Vec2[] data
        @Shader(wgsl = "a.wgsl") record G(Good params, @Length(5) Vec2[] data) {} // wgsl-mismatch: Vec2[5] in Java, and array<vec2<f32>, 4>
        @Shader(wgsl = "a.wgsl") record H(@Storage Good params, @Length(4) Vec2[] data) {} // wgsl-mismatch: a storage buffer in Java, and a uniform
        @Shader(wgsl = "a.wgsl") record I(Good params, @Storage(Access.READ) @Length(4) Vec2[] data) {} // wgsl-mismatch: READ in Java, and READ_WRITE
        @Shader(wgsl = "a.wgsl") record J(Good params, @Binding(2) @Length(4) Vec2[] data) {} // wgsl-mismatch: @Binding(2) differs
        @Shader(wgsl = "a.wgsl") record K(Good params) {} // wgsl-mismatch: a.wgsl:6: note
        @Shader(wgsl = "a.wgsl") record L(Good params, @Length(4) Vec2[] data,
            float extra) {} // wgsl-mismatch: no binding or override named extra
        @Shader(wgsl = "a.wgsl", entries = "mian") record M(Good params, @Length(4) Vec2[] data) {} // wgsl-mismatch: has no entry mian
        @Shader(wgsl = "a.wgsl") record N(Good params, @Length(4) Vec2[] data) {
          @ComputeEntry void run(@Index int i) {} // wgsl-mismatch: remove this method
        }
        @Shader(wgsl = "b.wgsl") record O() {} // wgsl-file: put it in the folder of Refused.java
        @Shader(entries = "main") record P() {} // annotation: entries is for a WGSL file
        """);
  }

  @Test
  void sharedGroups() {
    check(
        """
        @group(1) @binding(1) var<uniform> turn: mat2x2f;
        @group(2) @binding(4) var<storage, read_write> out: array<f32>;
        @compute @workgroup_size(1) fn main() { out[0] = turn[0].x; }
        """,
        """
        @BindGroup record Padded(@Binding(1) Mat2 turn) {} // wgsl-mismatch: 16 bytes apart in Java and 8
        @Shader(wgsl = "a.wgsl") record A(Padded group, float[] out) {}
        @BindGroup record Read(@Binding(4) float[] out) {} // wgsl-mismatch: READ in Java, and READ_WRITE
        @Shader(wgsl = "a.wgsl") record B(Mat2 turn, Read group) {}
        @BindGroup record First(@Storage(Access.READ_WRITE) float[] out) {} // wgsl-mismatch: write @Binding(4)
        @Shader(wgsl = "a.wgsl") record C(Mat2 turn, First group) {}
        @BindGroup record Good(@Binding(4) @Storage(Access.READ_WRITE) float[] out) {}
        @Shader(wgsl = "a.wgsl") record Fine(Mat2 turn, Good group) {}
        @Shader(wgsl = "a.wgsl") record D(Mat2 turn, @Group(0) Good group) {} // wgsl-mismatch: is in group 2
        @BindGroup record Hidden(@Visibility(Stage.FRAGMENT) @Binding(4) @Storage(Access.READ_WRITE) float[] out) {} // visibility: add Stage.COMPUTE
        @Shader(wgsl = "a.wgsl") record E(Mat2 turn, Hidden group) {}
        """);
  }

  @Test
  void texturesOverridesAndVertices() {
    check(
        """
        @group(0) @binding(0) var depth: texture_depth_2d;
        @group(0) @binding(1) var point: sampler;
        override bias: f32;
        @vertex fn vs(@location(1) at: vec3f, @location(0) id: u32) -> @builtin(position) vec4f {
          return vec4f(at, bias * textureSampleLevel(depth, point, at.xy, id));
        }
        """,
        """
        @Shader(wgsl = "a.wgsl") record Fine(DepthTexture2D depth, NonFilteringSampler point, float bias) {}
        @Shader(wgsl = "a.wgsl") record A(Texture2D<Vec4> depth, NonFilteringSampler point, float bias) {} // wgsl-mismatch: write DepthTexture2D depth
        @Shader(wgsl = "a.wgsl") record B(DepthTexture2D depth, Sampler point, float bias) {} // wgsl-mismatch: write NonFilteringSampler point
        @Shader(wgsl = "a.wgsl") record C(DepthTexture2D depth, ComparisonSampler point, float bias) {} // wgsl-mismatch: ComparisonSampler in Java, and sampler
        @Shader(wgsl = "a.wgsl") record D(DepthTexture2D depth, NonFilteringSampler point, int bias) {} // wgsl-mismatch: write @Constant float bias
        @Shader(wgsl = "a.wgsl") record E(DepthTexture2D depth, NonFilteringSampler point) {} // wgsl-mismatch: add @Constant float bias
        @Shader(wgsl = "a.wgsl") record F(DepthTexture2D depth, NonFilteringSampler point, float bias) {
          @VertexEntry void vs(
              Vec2 at, // wgsl-mismatch: write @Location(1) Vec3 at
              int id) {} // wgsl-mismatch: write @Location(0) @Unsigned int id
        }
        @Shader(wgsl = "a.wgsl") record G(DepthTexture2D depth, NonFilteringSampler point, float bias) {
          @VertexEntry void vs(Vec3 at) {} // wgsl-mismatch: no vertex buffer of vs gives id
        }
        """);
  }

  @Test
  void aMalformedFileIsAnErrorAtTheAnnotationWithItsOwnPlace() {
    check(
        "fn f() {\n  let a = 1\n}\n",
        """
        @Shader(wgsl = "a.wgsl") // wgsl-file: a.wgsl:2:12: expected ';', but found '}'
        record A() {}
        """);
  }

  @Test
  void functions() {
    check(
        """
        struct Ray { origin: vec3f, length: f32 }
        @group(0) @binding(0) var<uniform> time: f32;
        fn noise(p: vec2f) -> f32 { return p.x; }
        fn hit(ray: Ray) -> bool { return ray.length > 0; }
        fn sum(four: array<f32, 4>) -> f32 { return four[0]; }
        fn now() -> f32 { return time; }
        """,
        """
        record Ray(Vec3 origin, int length) {}
        @ShaderLibrary(wgsl = "a.wgsl") static final class Functions {
          static native float noise(Vec3 p); // wgsl-mismatch: write static native float noise(Vec2 p);
          static native int noise(Vec2 p); // wgsl-mismatch: the result is int in Java, and f32
          static native float noise(); // wgsl-mismatch: takes 1 parameter in WGSL
          static native boolean hit(Ray ray); // wgsl-mismatch: Ray.length is int in Java, and f32
          static native float nose(Vec2 p); // wgsl-mismatch: has no function named nose
          static native float sum(float[] four);
          static float plain(float x) { return x; }
        }
        @ShaderLibrary(wgsl = "a.wgsl") static final class Clock { // wgsl-file: a.wgsl:2:36: now uses time
          static native float now();
        }
        @Shader record Short(float[] out) {
          @ComputeEntry void run(@Index int i) {
            out[i] = Functions.plain(1) + Functions.sum(new float[3]); // array-size: this passes float[3]
          }
        }
        """);
  }

  @Test
  void rawCode() {
    Refusals.check(
        """
        @Shader record Calls(float gain, int[] out) {
          @Raw(wgsl = "countOnes(a)") // raw-code: did you mean countOneBits?
          static int unknown(int a) { return a; }
          @Raw(wgsl = "a + (b") // raw-code: expected ')'
          static int unclosed(int a) { return a; }
          @Raw(wgsl = "let c = a; return b;") // raw-code: b is not declared
          static int variable(int a) { return a; }
          @Raw(wgsl = "i32(gain)") // raw-code: write params.gain
          int plain() { return 0; }
          @Raw(wgsl = "i32(params.grain)") // raw-code: params has only gain
          int member() { return 0; }
          @Raw(wgsl = "i32(params.gain) + out[$0] + target")
          int fine(int at, int target) { return 0; }
          @ComputeEntry void run(@Index int i) {
            out[i] = unknown(i) + unclosed(i) + variable(i) + plain() + member() + fine(i, i);
          }
        }
        static final class Uncalled {
          @Raw(wgsl = "countOnes($0)") // raw-code: countOnes is not declared
          static int unknown(int a) { return a; }
          @Raw(wgsl = "a ? 1 : 0") // raw-code: use select
          static int ternary(boolean a) { return 0; }
          @Raw(wgsl = "someBinding[$0] = Point(a, a)")
          static void fine(int a) {}
        }
        """);
  }
}
