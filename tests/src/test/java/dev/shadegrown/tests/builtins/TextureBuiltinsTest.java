package dev.shadegrown.tests.builtins;

import static com.google.common.truth.Truth.assertThat;
import static dev.shadegrown.Builtins.ivec2;
import static dev.shadegrown.Builtins.vec2;
import static dev.shadegrown.Builtins.vec4;

import dev.shadegrown.ComparisonSampler;
import dev.shadegrown.Cpu;
import dev.shadegrown.DepthMultisampledTexture2D;
import dev.shadegrown.DepthTexture2D;
import dev.shadegrown.DepthTexture2DArray;
import dev.shadegrown.DepthTextureCube;
import dev.shadegrown.DepthTextureCubeArray;
import dev.shadegrown.ExternalTexture;
import dev.shadegrown.MultisampledTexture2D;
import dev.shadegrown.NonFilteringSampler;
import dev.shadegrown.Sampler;
import dev.shadegrown.Texture;
import dev.shadegrown.Texture1D;
import dev.shadegrown.Texture2D;
import dev.shadegrown.Texture2DArray;
import dev.shadegrown.Texture3D;
import dev.shadegrown.TextureCube;
import dev.shadegrown.TextureCubeArray;
import dev.shadegrown.TextureFormat;
import dev.shadegrown.Vec4;
import dev.shadegrown.internal.Intrinsic;
import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.testkit.Compiled;
import dev.shadegrown.testkit.Javac;
import dev.shadegrown.testkit.gl.Gl;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Calls every method of every texture type on both targets, against the JVM's own sampler. */
class TextureBuiltinsTest {
  private static final int ROWS = 12;
  private static final int SIDE = 4;
  private static final SplittableRandom RANDOM = new SplittableRandom(1);
  private static final List<Group> GROUPS = new ArrayList<>();
  private static final Vec4[] POINTS = new Vec4[ROWS];
  private static Compiled compiled;

  /** The methods of one texture that can share an entry. */
  private record Group(
      String name, Texture texture, boolean fragment, boolean glsl, List<Method> methods) {
    String source() {
      String argument =
          texture.getClass().getTypeParameters().length == 0
              ? ""
              : "<" + typeArgument(texture) + ">";
      StringBuilder calls = new StringBuilder();
      for (int i = 0; i < methods.size(); i++) {
        String value = "widen(" + call(texture, methods.get(i)) + ")";
        calls.append(
            fragment
                ? "r = select(r, " + value + ", column == " + i + ");\n"
                : "out[row * " + methods.size() + " + " + i + "] = " + value + ";\n");
      }
      String entries =
          fragment
              ? """
              @VertexEntry Vec4 corner(@VertexIndex int i) { return vec4((i & 1) * 4 - 1, (i & 2) * 2 - 1, 0, 1); }
              @FragmentEntry public Vec4 shade(@FragCoord Vec4 at) {
                int column = (int) at.x(), row = (int) at.y() / 2;
                Vec4 p = points[row], r = vec4(0);
              """
                  + calls
                  + "return r; }"
              : "@ComputeEntry void run(@Index int row) { Vec4 p = points[row];\n" + calls + "}";
      return Javac.IMPORTS
          + "@Shader public record "
          + name
          + "("
          + texture.getClass().getSimpleName()
          + argument
          + " t, Sampler s, NonFilteringSampler n, ComparisonSampler c, @Uniform @Length("
          + ROWS
          + ") Vec4[] points, Vec4[] out) {\n"
          + """
          static Vec4 widen(float v) { return vec4(v); }
          static Vec4 widen(IVec2 v) { return vec4(vec2(v), 0, 0); }
          static Vec4 widen(IVec3 v) { return vec4(vec3(v), 0); }
          static Vec4 widen(IVec4 v) { return vec4(v); }
          static Vec4 widen(UVec4 v) { return vec4(v); }
          static Vec4 widen(Vec4 v) { return v; }
          """
          + entries
          + "}";
    }

    Object create(Vec4[] out) {
      Arrays.fill(out, Vec4.ZERO);
      return compiled.create(
          name,
          texture,
          Sampler.LINEAR.repeat(),
          NonFilteringSampler.NEAREST.mirrorRepeat(),
          ComparisonSampler.LESS,
          POINTS,
          out);
    }

    Vec4[] computed(Consumer<Object> device) {
      Vec4[] out = new Vec4[ROWS * methods.size()];
      device.accept(create(out));
      return out;
    }

    /** Only browsers make external textures, and only a render pass fills a multisampled one. */
    boolean uploadable() {
      return !(texture instanceof ExternalTexture) && texture.sampleCount() == 1;
    }

    Stream<String> mismatches(IntFunction<Vec4> actual, IntFunction<Vec4> expected) {
      return IntStream.range(0, ROWS * methods.size())
          .filter(i -> !actual.apply(i).sub(expected.apply(i)).abs().lessThan(0.015f).all())
          .mapToObj(
              i ->
                  texture
                      + " "
                      + call(texture, methods.get(i % methods.size()))
                      + " at "
                      + POINTS[i / methods.size()]
                      + " is "
                      + actual.apply(i)
                      + ", not "
                      + expected.apply(i))
          .limit(3);
    }
  }

  @BeforeAll
  static void compile() {
    // Away from the borders between texels, where devices may round either way.
    Arrays.setAll(
        POINTS,
        i ->
            vec4(
                    RANDOM.nextInt(-2, 6) + 0.3f,
                    RANDOM.nextInt(-2, 6) + 0.65f,
                    RANDOM.nextInt(-2, 6) + 0.2f,
                    RANDOM.nextFloat() * SIDE)
                .div(SIDE));
    for (Texture texture : textures()) {
      Stream.of(texture.getClass().getDeclaredMethods())
          .filter(method -> method.isAnnotationPresent(Intrinsic.class) && fits(texture, method))
          .sorted(Comparator.comparing(Method::toString))
          .collect(
              Collectors.groupingBy(
                  method ->
                      List.of(
                          has(method, Intrinsic.Trait.FRAGMENT_ONLY),
                          !method.getAnnotation(Intrinsic.class).glsl().isEmpty()),
                  LinkedHashMap::new,
                  Collectors.toList()))
          .forEach(
              (key, methods) ->
                  GROUPS.add(
                      new Group(
                          "Textures" + GROUPS.size(), texture, key.get(0), key.get(1), methods)));
    }
    compiled = Javac.compile(GROUPS.stream().map(Group::source).toArray(String[]::new)).succeeded();
  }

  @Test
  void browsersAndGlslangAcceptThem() {
    assertThat(compiled.validated().files(".comp", ".frag"))
        .hasSize((int) GROUPS.stream().filter(Group::glsl).count());
  }

  @Test
  void wgpuAgreesWithTheJvm() {
    try (Gpu gpu = Gpu.open()) {
      assertAgreement(Group::uploadable, shader -> gpu.run(shader, ROWS));
    }
  }

  @Test
  void openGlAgreesWithTheJvm() {
    assertAgreement(group -> group.uploadable() && group.glsl(), shader -> Gl.run(shader, ROWS));
  }

  @Test
  void fragmentsAgreeWithTheJvm() {
    List<String> found = new ArrayList<>();
    for (Group group : GROUPS) {
      if (group.fragment() && group.glsl()) {
        Object shader = group.create(new Vec4[1]);
        int width = group.methods().size();
        // Each point fills whole quads, so that derivatives are zero, as on the JVM.
        float[] pixels = Gl.draw(shader).toTexture(width, 2 * ROWS);
        IntUnaryOperator at = i -> 4 * (i + i / width * width);
        group
            .mismatches(
                i ->
                    vec4(
                        pixels[at.applyAsInt(i)],
                        pixels[at.applyAsInt(i) + 1],
                        pixels[at.applyAsInt(i) + 2],
                        pixels[at.applyAsInt(i) + 3]),
                i -> shade(shader, vec4(vec2(ivec2(i % width, i / width * 2)), 0, 1)))
            .forEach(found::add);
      }
    }
    assertThat(String.join("\n", found)).isEmpty();
  }

  private static Vec4 shade(Object shader, Vec4 at) {
    try {
      return (Vec4) shader.getClass().getMethod("shade", Vec4.class).invoke(shader, at);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(shader.toString(), e);
    }
  }

  private static void assertAgreement(Predicate<Group> runs, Consumer<Object> device) {
    List<String> found = new ArrayList<>();
    for (Group group : GROUPS) {
      if (!group.fragment() && runs.test(group)) {
        Vec4[] expected = group.computed(shader -> Cpu.run(shader, ROWS));
        Vec4[] actual = group.computed(device);
        group.mismatches(i -> actual[i], i -> expected[i]).forEach(found::add);
      }
    }
    assertThat(String.join("\n", found)).isEmpty();
  }

  private static List<Texture> textures() {
    int area = SIDE * SIDE;
    return List.of(
        Texture1D.of(SIDE, bytes(SIDE)),
        Texture2D.of(SIDE, SIDE, bytes(area)).withMipmaps(),
        Texture2D.of(TextureFormat.RGBA16_FLOAT, SIDE, SIDE, floats(4 * area)).withMipmaps(),
        Texture2D.of(TextureFormat.RGBA8_UNORM_SRGB, SIDE, SIDE, floats(4 * area)).withMipmaps(),
        Texture2D.ofSigned(
            TextureFormat.RG16_SINT, SIDE, SIDE, RANDOM.ints(2L * area, -999, 999).toArray()),
        Texture2DArray.of(SIDE, SIDE, 2, bytes(2 * area)).withMipmaps(),
        Texture2DArray.ofUnsigned(
            TextureFormat.RGBA8_UINT, SIDE, SIDE, 2, RANDOM.ints(8L * area, 0, 256).toArray()),
        Texture3D.of(SIDE, SIDE, SIDE, bytes(SIDE * area)).withMipmaps(),
        TextureCube.of(SIDE, bytes(6 * area)).withMipmaps(),
        TextureCubeArray.of(SIDE, 2, bytes(12 * area)).withMipmaps(),
        MultisampledTexture2D.of(SIDE, SIDE, bytes(4 * area)),
        DepthTexture2D.of(SIDE, SIDE, floats(area)),
        DepthTexture2DArray.of(SIDE, SIDE, 2, floats(2 * area)),
        DepthTextureCube.of(SIDE, floats(6 * area)),
        DepthTextureCubeArray.of(SIDE, 2, floats(12 * area)),
        DepthMultisampledTexture2D.of(SIDE, SIDE, floats(4 * area)),
        ExternalTexture.of(SIDE, SIDE, bytes(area)));
  }

  private static byte[] bytes(int texels) {
    byte[] bytes = new byte[4 * texels];
    RANDOM.nextBytes(bytes);
    return bytes;
  }

  private static float[] floats(int count) {
    float[] floats = new float[count];
    for (int i = 0; i < count; i++) {
      floats[i] = RANDOM.nextFloat();
    }
    return floats;
  }

  private static String typeArgument(Texture texture) {
    return switch (texture.format().channelType()) {
      case SINT -> "IVec4";
      case UINT -> "UVec4";
      default -> "Vec4";
    };
  }

  private static boolean has(Method method, Intrinsic.Trait trait) {
    return List.of(method.getAnnotation(Intrinsic.class).traits()).contains(trait);
  }

  private static boolean fits(Texture texture, Method method) {
    return typeArgument(texture).equals("Vec4") || method.getReturnType() != Vec4.class;
  }

  private static String call(Texture texture, Method method) {
    String name = method.getName();
    boolean cube = texture.getClass().getSimpleName().contains("Cube");
    boolean arrayed = texture.getClass().getSimpleName().endsWith("Array");
    List<String> arguments = new ArrayList<>();
    boolean placed = false;
    int integers = 0;
    for (Class<?> type : method.getParameterTypes()) {
      String simple = type.getSimpleName();
      String size = simple.substring(simple.length() - 1);
      arguments.add(
          switch (simple) {
            case "Sampler" -> "s";
            case "NonFilteringSampler" -> "n";
            case "ComparisonSampler" -> "c";
            case "float" ->
                !placed
                    ? "p.x()"
                    : name.endsWith("Bias")
                        ? "-1f"
                        : name.equals("sampleLevel") ? "0.75f" : "p.w()";
            // A cube is met near the middle of a face's edge, since its corners are the device's
            // choice.
            case "Vec2", "Vec3" ->
                placed
                    ? "vec" + size + (cube ? "(0f)" : "(0f).withX(0.5f)")
                    : cube
                        ? "select(p.xyz().sub(0.5f), vec3(0.01f), bvec3(row % 3 == 0, row % 3 == 1,"
                            + " row % 3 == 2))"
                        : size.equals("2") ? "p.xy()" : "p.xyz()";
            case "IVec2", "IVec3" ->
                "ivec" + size + (placed ? "(-1).withX(2)" : "(row >> 1 & 1).withX(row & 1)");
            case "UVec2", "UVec3" -> "uvec" + size + "(row >> 1 & 1).withX(row & 1)";
            default ->
                (name.startsWith("gather")
                        || (arrayed && placed && integers++ == 0)
                        || texture.mipLevels() > 1)
                    ? "1"
                    : "0";
          });
      placed |= simple.contains("Vec") || type == float.class;
    }
    return "t." + name + "(" + String.join(", ", arguments) + ")";
  }
}
