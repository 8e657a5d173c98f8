package dev.shadegrown.tests.runtime;

import static com.google.common.truth.Truth.assertThat;
import static dev.shadegrown.Builtins.vec2;
import static dev.shadegrown.Builtins.vec3;
import static dev.shadegrown.Builtins.vec4;

import dev.shadegrown.BindGroup;
import dev.shadegrown.ComputeEntry;
import dev.shadegrown.Constant;
import dev.shadegrown.Cpu;
import dev.shadegrown.DepthTexture2D;
import dev.shadegrown.Fallback;
import dev.shadegrown.FragmentEntry;
import dev.shadegrown.Index;
import dev.shadegrown.Sampler;
import dev.shadegrown.Shader;
import dev.shadegrown.Texture2D;
import dev.shadegrown.TextureCube;
import dev.shadegrown.Vec2;
import dev.shadegrown.Vec4;
import dev.shadegrown.VertexEntry;
import dev.shadegrown.reflect.BindEntry;
import dev.shadegrown.runtime.GpuFormat;
import dev.shadegrown.testkit.Javac;
import dev.shadegrown.testkit.Shaders;
import dev.shadegrown.testkit.gl.Gl;
import dev.shadegrown.tests.layout.Refusals;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

final class MaterialTest extends OnGpu {
  record Layer(Texture2D<Vec4> image, Sampler sampler, float gain) {
    Vec4 at(Vec2 uv) {
      return image.sampleLevel(sampler, uv, 0f).mul(gain);
    }
  }

  record Holder<T>(T held) {}

  record Surface(
      Layer base,
      @Fallback({0.5f, 0.5f, 1, 1}) Texture2D<Vec4> normals,
      @Fallback({1, 1, 0, 1}) Holder<Layer> detail,
      float[] weights,
      @Constant int shift) {}

  @Shader
  record Shade(Surface surface, Layer other, @Fallback TextureCube<Vec4> sky, Vec4[] out) {
    static Vec4 blend(Layer first, Layer second, float weight) {
      Layer kept = second;
      return first.at(vec2(0.5f)).add(kept.at(vec2(0.5f)).mul(weight));
    }

    @ComputeEntry
    void run(@Index int i) {
      Layer mixed = new Layer(surface.normals(), other.sampler(), (float) (i + surface.shift()));
      Vec4 sum = blend(surface.base(), surface.detail().held(), surface.weights()[i]);
      out[i] = sum.add(blend(mixed, other, 2f)).add(sky.sampleLevel(other.sampler(), vec3(1f), 0f));
    }
  }

  @Shader
  record Painted(Layer layer) {
    @FragmentEntry
    Vec4 paint(Vec2 uv) {
      return layer.at(uv);
    }
  }

  record Shadow(DepthTexture2D map, float depth) {}

  @BindGroup
  record Scene(Shadow shadow) {}

  @Shader
  record Lit(Scene scene) {
    @VertexEntry
    Vec4 vertex(Vec2 position) {
      return vec4(position, scene.shadow().depth(), 1f);
    }

    @FragmentEntry
    Vec4 fragment() {
      return vec4(scene.shadow().map().load(0, 0), 0f, 0f, 1f);
    }
  }

  private static Texture2D<Vec4> texel(int red, int green, int blue) {
    return Texture2D.of(1, 1, new byte[] {(byte) red, (byte) green, (byte) blue, -1});
  }

  private static Shade shade(boolean complete) {
    Layer base = new Layer(texel(255, 0, 0), Sampler.NEAREST, 2f);
    Layer detail = new Layer(complete ? texel(0, 255, 0) : null, Sampler.NEAREST, 3f);
    var surface =
        new Surface(
            base, complete ? texel(0, 0, 255) : null, new Holder<>(detail), new float[] {1, 5}, 7);
    return new Shade(surface, base, complete ? TextureCube.of(1, new byte[24]) : null, new Vec4[2]);
  }

  private static void assertClose(Vec4[] actual, Vec4[] expected) {
    for (int i = 0; i < expected.length; i++) {
      assertThat(actual[i].distance(expected[i])).isLessThan(1e-4f);
    }
  }

  @Test
  void eachTextureAndSamplerIsABindingInDeclarationOrder() {
    List<BindEntry> entries = MaterialTest_ShadeShader.REFLECTION.bindGroups().getFirst().entries();
    assertThat(entries.stream().map(BindEntry::javaName))
        .containsExactly(
            "surface.base.image",
            "surface.base.sampler",
            "surface.normals",
            "surface.detail.held.image",
            "surface.detail.held.sampler",
            "surface.weights",
            "other.image",
            "other.sampler",
            "sky",
            "out",
            null)
        .inOrder();
    assertThat(entries.get(2).name()).isEqualTo("surface_normals");
    assertThat(entries.get(2).fallback()).containsExactly(128, 128, 255, 255).inOrder();
    Shaders.validateWgsl(MaterialTest_ShadeShader.WGSL, MaterialTest_LitShader.WGSL);
  }

  @Test
  void aRunGivesTheAnswerOfTheJvm() {
    Shade jvm = shade(true);
    jvm.run(0);
    jvm.run(1);
    Shade device = shade(true);
    gpu.run(device, 2);
    assertClose(device.out(), jvm.out());
    Shade gl = shade(true);
    Arrays.fill(gl.out(), Vec4.ZERO);
    Gl.run(gl, 2);
    assertClose(gl.out(), jvm.out());
  }

  @Test
  void texturesThatAreLeftOutHaveTheirFallbacks() {
    Vec4 flat = vec4(128f / 255, 128f / 255, 1f, 1f);
    Vec4[] expected = {
      vec4(10f, 4f, 1f, 10f).add(flat.mul(7f)), vec4(22f, 16f, 1f, 22f).add(flat.mul(8f))
    };
    Shade device = shade(false);
    gpu.run(device, 2);
    assertClose(device.out(), expected);
    Shade jvm = shade(false);
    Cpu.run(jvm, 2);
    assertClose(jvm.out(), expected);
  }

  @Test
  void anyOtherNullIsNamed() {
    Shade whole = shade(true);
    refused(
        NullPointerException.class,
        () -> gpu.run(new Shade(whole.surface(), null, null, whole.out()), 2),
        "Shade.other is null");
    Layer bare = new Layer(null, null, 1f);
    refused(
        NullPointerException.class,
        () -> gpu.run(new Shade(whole.surface(), bare, null, whole.out()), 2),
        "Shade.other.sampler is null");
    refused(
        NullPointerException.class,
        () -> new MaterialTest_LayerGpu(null, null, 1f),
        "Layer.sampler is null");
  }

  @Test
  void aBinderChangesMaterialsBetweenDraws() {
    var target = gpu.texture(GpuFormat.RGBA8_UNORM, 2, 1);
    var green =
        new MaterialTest_LayerGpu(gpu.texture(texel(0, 255, 0).toImage()), Sampler.LINEAR, 1f);
    var plain = new MaterialTest_LayerGpu(null, Sampler.LINEAR, 0.2f);
    var painted = MaterialTest_PaintedGpu.bind(gpu, green);
    gpu.render(
        target.clear(),
        pass -> {
          pass.draw(painted.paint());
          pass.scissor(1, 0, 1, 1);
          pass.draw(painted.layer(plain).paint());
        });
    assertThat(pixel(target, 0, 0)).isEqualTo("ff00ff00");
    assertThat(pixel(target, 1, 0)).isEqualTo("33333333");
  }

  @Test
  void aGroupWithAShadowMapServesThePassThatDrawsIt() {
    var map = gpu.depthTexture(1, 1);
    var target = gpu.texture(GpuFormat.RGBA8_UNORM, 1, 1);
    var scene = MaterialTest_SceneGpu.bind(gpu, new MaterialTest_ShadowGpu(map, 0.2f));
    var lit = MaterialTest_LitGpu.bind(gpu, scene);
    var cover = Flat.cover(gpu);
    gpu.render(map.clear(), pass -> pass.draw(lit.depthOnly().vertex(cover)));
    gpu.render(target.clear(), pass -> pass.draw(lit.vertex(cover)));
    assertThat(pixel(target, 0, 0)).isEqualTo("ff330000");

    scene.shadow(new MaterialTest_ShadowGpu(map, 0.4f));
    var bundle = gpu.bundle(list -> list.draw(lit.depthOnly().vertex(cover)));
    gpu.render(map.clear(), pass -> pass.draw(bundle));
    gpu.render(target.clear(), pass -> pass.draw(lit.vertex(cover)));
    assertThat(pixel(target, 0, 0)).isEqualTo("ff660000");

    invalid(
        () -> gpu.render(target.clear(), map.clear(), pass -> pass.draw(lit.vertex(cover))),
        "Scene.shadow.map is also a target");

    scene.shadow(new MaterialTest_ShadowGpu(null, 0.4f));
    gpu.render(target.clear(), pass -> pass.draw(lit.vertex(cover)));
    assertThat(pixel(target, 0, 0)).isEqualTo("ffff0000");
  }

  @Test
  void aMaterialFromAJarGetsItsRecordBesideTheShader() {
    var library =
        Javac.compile(
            "package lib;"
                + Javac.IMPORTS
                + "@ShaderLibrary public record Skin(Texture2D<Vec4> map) { public Vec4 first() {"
                + " return map.load(0, 0); } }");
    new Javac()
        .library(library.succeeded().output())
        .source(
            "package app;"
                + Javac.IMPORTS
                + """
                @Shader record Use(lib.Skin skin) {
                  static final SkinGpu PLAIN = new SkinGpu(null);
                  @FragmentEntry Vec4 paint() { return skin.first(); }
                }\
                """)
        .run()
        .succeeded();
  }

  @Test
  void whatAMaterialCannotBeIsRefused() {
    Refusals.check(
        """
        record M(Texture2D<Vec4> image) {}
        record InArray(Texture2D<Vec4> image) {} // data-type: cannot be inside an array or a buffer
        @Shader record A(InArray[] all) {}
        @Shader record B(@Uniform M m) {} // annotation: put it on a member
        record Endless(Sampler sampler, Endless next) {} // data-type: holds itself
        @Shader record C(Endless chain) {}
        @Shader record D(@Fallback Sampler sampler) {} // annotation: is for a texture of Vec4
        @Shader record E(@Fallback({2, 0, 0, 1}) Texture2D<Vec4> image) {} // annotation: each from 0 to 1
        static class Open { final Sampler sampler = null; }
        @Shader record F(Open open) {} // data-type: make it a record
        @Shader record H(M m) {
          @FragmentEntry Vec4 paint() { return vec4(m.image() == null ? 0 : 1); } // null: choose that colour with @Fallback
        }
        @Shader record G(M a, M b, boolean first) {
          @FragmentEntry Vec4 paint() { return (first ? a : b).image().load(0, 0); } // runtime-choice: a
        }
        """);
  }
}
