package dev.shadegrown.tests.layout;

import org.junit.jupiter.api.Test;

/** What is refused from the declarations alone, each at its own line and with its fix. */
class DeclarationErrorsTest {
  @Test
  void typesThatNoGpuHolds() {
    Refusals.check(
        """
        @Shader record C(List<Float> x) {} // data-type: use an array
        @Shader record D(String x) {} // data-type: use an enum
        @Shader record Image(java.awt.image.BufferedImage x) {} // data-type: Texture2D.fromImage
        @Shader record Code(java.util.function.IntUnaryOperator x) {} // data-type: abstract method
        @Shader record E(AtomicLong x) {} // data-type: only atomics are AtomicInteger
        interface Form {}
        @Shader record F(Form x) {} // data-type: Form is abstract
        record Node(float value,
            Node next) {} // data-type: keep an index
        @Shader record G(Node[] x) {}
        record Nothing() {}
        @Shader record H(Nothing x) {} // data-type: has no field
        @Shader record I(Texture2D<Vec3> x) {} // data-type: write Texture2D<Vec4>
        @Shader record J(StorageTexture2D<?> x) {} // data-type: must name its format
        @Shader record K(Sampler[] x) {} // data-type: cannot be inside an array
        record Box<T>(T value) {}
        @Shader record L(Box<?> x) {} // data-type: exact type
        record Grows<T>(Grows<Box<T>> next) {} // data-type: nested more than
        @Shader record M(Grows<Vec2> x) {}
        @Shader record N(Float[] x) {} // host-data: use float[]
        @Shader record O(AtomicInteger[] x) {} // host-data: use AtomicIntegerArray
        class Inner { float x; }
        @Shader record P(Inner[] x) {} // host-data: declare it static
        record Doubled(float x) {
          public float x() { return 2 * x; } // host-data: does more than return
        }
        @Shader record Q(Doubled x) {}
        static class Base { float x; }
        static class Hides extends Base {
          float x; // host-data: hides a field
        }
        @Shader record R(Hides[] x) {}
        """);
  }

  @Test
  void misplacedAnnotations() {
    Refusals.check(
        """
        @Shader record A(@Uniform @Storage Vec4 x) {} // annotation: cannot be both
        @Shader record B(@Uniform Sampler x) {} // annotation: is for data
        @Shader record C(@Binding(1) float x) {} // annotation: mark it @Uniform
        @Shader record D(@Constant Vec2 x) {} // annotation: one 32-bit number
        @Shader record E(@Length(2) float x) {} // annotation: more lengths
        @Shader record F(@Length(0) float[] x) {} // annotation: at least one element
        @Shader record G(@Half int x) {} // annotation: @Half is for float
        @Shader record H(@Unsigned IVec2 x) {} // annotation: use a UVec
        @Shader record I(@Group(-1) float[] x) {} // annotation: counts from 0
        @Shader record J(@Storage(Access.READ) AtomicInteger x) {} // annotation: no read-only atomics
        @Shader record K(@Visibility(Stage.VERTEX) float[] x) {} // annotation: member of a @BindGroup
        @Shader record L(@HostOwned(loose = true) float[] x) {} // annotation: only a uniform can be loose
        @Shader record M(@Offset(16) float[] x) {} // annotation: member of a struct
        @Shader record N(@Unfilterable Texture2D<UVec4> x) {} // annotation: texture of Vec4
        @Shader record O(@Storage(dynamic = true) StorageTexture2D<R32Float> x) {} // annotation: only a buffer
        record Forgot(
            @Uniform Mat4 x) {} // annotation: mark the record @BindGroup
        @Shader record P(Forgot x) {}
        static final class Made {
          @Length(3) final float[] x = new float[4]; // annotation: remove @Length
        }
        @Shader record Q(Made[] x) {}
        @BindGroup record R(@Constant int x) {} // annotation: not of a @BindGroup
        @BindGroup record S(@Visibility(Stage.VERTEX) AtomicInteger x) {} // annotation: remove Stage.VERTEX
        @BindGroup record T(float[] x) {}
        @Shader record U(@Uniform T x) {} // annotation: whole @BindGroup
        @BindGroup record V(T x) {} // data-type: only be a component of a shader
        """);
  }

  @Test
  void shaderClassesAndEntries() {
    Refusals.check(
        """
        @Shader interface A {} // shader-class: declare A as a record
        @Shader abstract static class B {} // shader-class: cannot be abstract
        @Shader record C<T>(T x) {} // shader-class: cannot be generic
        @Shader class D {} // shader-class: declare it static
        @Shader static class E {
          float sum; // shader-class: declare it final
        }
        @BindGroup record F() {} // shader-class: at least one component
        @Shader record H(float[] x,
            @Index int i) {} // annotation: @Index is for an entry's parameter
        @Shader record I(float[] x) {
          void run(@Index int i) {} // entry: mark it @ComputeEntry
          Vec4 place(@InstanceIndex int i) { return vec4(0f); } // entry: mark it @VertexEntry
          Vec4 shade(@FragCoord Vec4 at) { return at; } // entry: mark it @FragmentEntry
        }
        @Shader record G(float[] x, float y) {
          @ComputeEntry int a(@Index int i) { return i; } // entry: returns nothing
          @ComputeEntry @VertexEntry void b() {} // entry: two stages
          @ComputeEntry(workgroupSize = 0) void c() {} // entry: each at least 1
          @ComputeEntry(workgroupSizeFrom = "y") void d() {} // entry: declare @Constant int y
          @ComputeEntry void e(@Workgroup float sum) {} // entry: use an array of one
          @ComputeEntry(value = 8, workgroupSize = 8) void twice() {} // entry: given twice
          @ComputeEntry void f() {}
          @ComputeEntry void f(@Index int i) {} // entry: rename one
          @ComputeEntry void g(@Uniform Vec4 v) {} // annotation: on the shader itself
          @FragmentEntry Vec4 h(@PerInstance Vec4 v) { return v; } // annotation: vertex entry
        }
        """);
  }
}
