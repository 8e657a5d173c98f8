package dev.shadegrown.tests.layout;

import static com.google.common.truth.Truth.assertThat;
import static com.google.testing.compile.CompilationSubject.assertThat;

import com.google.testing.compile.Compilation;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The checks of the interface stage, each at the user's line and with its fix. */
class InterfaceErrorsTest {
  @Test
  void collidingSlots() {
    Refusals.check(
        """
        @BindGroup record G(float[] a) {}
        @BindGroup record H(@Binding(2) float[] a,
            @Binding(2) Sampler b) {} // slot: change or remove a @Binding
        @Shader record A(@Group(1) @Binding(3) float[] a, @Binding(3) float[] b,
            @Group(1) @Binding(3) float[] c) {} // slot: both pinned to group 1, binding 3
        @Shader record B(@Group(0) G g,
            @Group(0) G h) {} // slot: all taken by g
        @Shader record C(@Group(2) G g,
            @Group(2) float[] x) {} // slot: move x into that record
        """);
  }

  @Test
  void impossibleLayouts() {
    Refusals.check(
        """
        record A(float a, @Offset(4) Vec4 b) {} // pin: write @Offset(16)
        record B(Vec4 a, @Offset(8) float b) {} // pin: end at 16
        record C(@Size(8) Vec3 a) {} // pin: write @Size(12) or more
        @Size(20) record D(Vec4 a) {} // pin: write @Size(32)
        record E(float a, @Offset(4) @Length(2) float[] b) {} // pin: multiple of 16 in a uniform buffer
        record F(float a, @Size(64) float[] b) {} // pin: remove @Size
        @Shader record Pins(A[] a, B[] b, C[] c, D[] d, @Uniform E e, @Storage F f) {}
        record G(float[] a, float b) {} // array-length: give a a @Length
        record H(int n, float[] rest) {}
        record I(H h) {} // array-length: the array in h
        @Shader record Open(@Storage G g, @Storage I i,
            H[] rows, // array-length: only a component's own rows
            @Uniform float[] u, // array-length: only be in a storage buffer
            @Storage(dynamic = true) int[] d, // array-length: no fixed size
            @Uniform AtomicInteger n) {} // atomic-space: mark the component that holds it @Storage
        @Shader record Huge(@Length({70000, 70000}) float[][] x) {} // limit: under 2 GiB
        @Shader record Tile() {
          @ComputeEntry void run(
              @Workgroup float[] tile) {} // array-length: @Workgroup(256)
        }
        """);
  }

  @Test
  void structsThatDoubleAtEachLevel() {
    Refusals.check(
        "record S0(float a, float b) {} "
            + IntStream.range(1, 26)
                .mapToObj(i -> "record S%d(S%d a, S%2$d b) {} ".formatted(i, i - 1))
                .collect(Collectors.joining())
                .replace("record S13(", "\nrecord S13(")
                .replace("record S14(", "// limit: use arrays for what repeats\nrecord S14(")
            + "@Shader record Deep(S25[] x) {}");
  }

  @Test
  void usesThatALayoutDoesNotAllow() {
    Compilation compiled =
        Refusals.check(
            """
            @BindGroup record G(@Visibility(Stage.FRAGMENT) Vec4 tint, @Unfilterable Texture2D<Vec4> height, Sampler linear,
                StorageTexture2D<R32Float> image, @Storage(Access.READ_WRITE) float[] shared) {}
            @Shader record A(G g) {
              @VertexEntry Vec4 vertex() {
                return g.tint(); // visibility: add Stage.VERTEX
              }
              @VertexEntry Vec4 other() {
                return vec4(g.shared()[0]); // vertex-write: declared writable here
              }
              @FragmentEntry Vec4 fragment() {
                return g.height().sample(g.linear(), vec2(0f)); // group-mismatch: use a NonFilteringSampler
              }
              @FragmentEntry Vec4 stored() {
                return g.image().load(ivec2(0)); // group-mismatch: @Storage(Access.READ)
              }
            }
            @Shader record B(Vec4[] positions) {
              @ComputeEntry void step(@Index int i) {
                positions[i] = vec4(1f);
              }
              @VertexEntry Vec4 vertex(@VertexIndex int i) {
                return positions[i]; // vertex-write: use two shaders
              }
            }
            @Shader record C(StorageTexture2D<Rgba8Unorm> image) {
              @ComputeEntry void run(@Index IVec2 p) {
                image.store(p, image.load(p)); // group-mismatch: read one texture and write another
              }
            }
            """);
    assertThat(compiled).hadErrorContaining("positions[i] = vec4(1f);");
  }

  @Test
  void portsAndVaryings() {
    Refusals.check(
        """
        record Out(@ClipPosition Vec4 clip, Vec2 uv, @Interpolate(Interpolation.LINEAR) float fog) {}
        @Shader record A() {
          @VertexEntry Out vertex(Vec4 p) { return new Out(p, p.xy(), 0f); }
          @FragmentEntry Vec4 byName(Vec2 uv, float fog) { return vec4(fog); }
          @FragmentEntry Vec4 byLocation(@Location(0) Vec2 st) { return vec4(st, st); }
          @FragmentEntry Vec4 missing(Vec3 normal) { return vec4(1f); } // varying: gives uv, fog, and nothing named normal
          @FragmentEntry Vec4 wrongType(Vec3 uv) { return vec4(1f); } // varying: as Vec2, not Vec3
          @FragmentEntry Vec4 wrongPlace(@Location(5) Vec2 uv) { return vec4(1f); } // varying: nothing at location 5
          @FragmentEntry Vec4 blend(@Interpolate(Interpolation.FLAT) float fog) { return vec4(1f); } // varying: another way
        }
        record Mixed(Vec3 position,
            @VertexIndex int i) {} // port: parameter of its own
        record Counted(@ClipPosition Vec4 clip,
            @Interpolate(Interpolation.LINEAR) int id) {} // port: only floats
        record Three(Vec4 a, Vec4 b,
            @BlendSource Vec4 weight) {} // port: blends into a single target
        @Shader record Blends() {
          @FragmentEntry Three a() { return new Three(Vec4.ONE, Vec4.ONE, Vec4.ONE); }
        }
        @Shader record B() {
          @VertexEntry Vec3 a() { return vec3(0f); } // port: must give a position
          @VertexEntry Vec4 b(@FragCoord Vec4 p) { return p; } // port: no input of a vertex entry
          @VertexEntry Vec4 c(@VertexIndex float i) { return vec4(i); } // port: declare it int
          @VertexEntry Vec4 d(@Location(1) Vec4 p, @Location(1) Vec4 q) { return p; } // port: both at location 1
          @VertexEntry Vec4 e(Mixed in) { return vec4(0f); }
          @VertexEntry Counted f(Vec4 p) { return new Counted(p, 1); }
          @VertexEntry Vec4 g(@Attribute("gl_x") Vec4 p) { return p; } // port: GLSL cannot call
          @VertexEntry Vec4 h(@Format(VertexFormat.UINT8X4) Vec4 p) { return p; } // vertex-format: declare it UVec4
          @VertexEntry Vec4 i(@Format(VertexFormat.UNORM8X2) Vec4 p) { return p; } // vertex-format: declare it Vec2
          @ComputeEntry void j(int i) {} // port: mark it @Index
          @ComputeEntry void k(@Index int i, @LocalId int l) {} // port: use @GlobalId
          @ComputeEntry(workgroupSize = {8, 8}) void l(@Index int i) {} // port: more axes
        }
        """);
  }

  @Test
  void defaultLimits() {
    String nine =
        IntStream.range(0, 9).mapToObj(i -> "float[] a" + i).collect(Collectors.joining(", "));
    String twelve =
        IntStream.range(0, 12).mapToObj(i -> "Vec4 a" + i).collect(Collectors.joining(", "));
    Refusals.check(
        """
        @BindGroup record G(Sampler s) {}
        @Shader record Groups(G a, G b, G c, G d, float plain) {} // limit: 5 bind groups, counting params
        @BindGroup record Nine(%s) {}
        @Shader record Buffers(Nine nine) {} // limit: maxStorageBuffersPerShaderStage
        @Shader @RaisedLimits record Allowed(Nine nine) {}
        @Shader record Unused(%1$s) {}
        @BindGroup record Twelve(%s) {}
        @Shader record Uniforms(Twelve twelve) { // limit: 13 uniform buffers in a stage, counting params
          @ComputeEntry void run(@Index int i) {}
        }
        @Shader record Large(@Uniform @Length(4097) float[] x) {} // limit: keep the data in a @Storage buffer
        record Many(@ClipPosition Vec4 clip, Mat4 a, Mat4 b, Mat4 c, Mat4 d, float e) {}
        record Wide(Mat4 a, Mat4 b, Mat4 c, Mat4 d, Vec4 e) {}
        @Shader record Threads() {
          @ComputeEntry(workgroupSize = {32, 32}) void run() {} // limit: 1024 invocations
        }
        @Shader record Memory() {
          @ComputeEntry void run(@Workgroup(4097) float[] tile) {} // limit: 16400 bytes of workgroup memory
        }
        @Shader record Attributes() {
          @VertexEntry Vec4 run(Wide in) { return in.e(); } // limit: 17 vertex attribute
        }
        @Shader record Varyings(Mat4 m) {
          @VertexEntry Many run() { return new Many(vec4(0f), m, m, m, m, 1f); } // limit: 17 varying
        }
        """
            .formatted(nine, twelve));
  }
}
