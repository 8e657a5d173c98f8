package dev.shadegrown.tests.layout;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.Collectors;

/**
 * The source of a class {@code CaseN} with a random shader. Its compute entry copies every word of
 * every binding into {@code out}, and part of one into {@code copy}. Its fragment entry draws the
 * words that WebGL2 can reach, one to a pixel. {@code create()} gives an instance with random data.
 */
final class RandomShader {
  private record Component(String declaration, String value) {}

  /**
   * A texture's type, a 1 by 1 value of zeros, and a use of {@code #} with the sampler {@code $}.
   */
  private record Texture(String type, String value, String sampler, String use) {}

  private static final String ZEROS = "new byte[4]";
  private static final String CUBE = "new byte[24]";
  private static final List<Texture> TEXTURES =
      List.of(
          new Texture(
              "Texture1D<Vec4>",
              "Texture1D.of(1, " + ZEROS + ")",
              "",
              "#.size() + (int) #.load(z).x()"),
          new Texture(
              "Texture2D<Vec4>",
              "Texture2D.of(1, 1, " + ZEROS + ")",
              "Sampler",
              "(int) #.sampleLevel($, vec2(0.5f), 0f).x()"),
          new Texture(
              "Texture2D<Vec4>",
              "Texture2D.of(1, 1, " + ZEROS + ")",
              "NonFilteringSampler",
              "(int) #.sampleLevel($, vec2(0.5f), 0f).x()"),
          new Texture(
              "Texture2D<UVec4>",
              "Texture2D.ofUnsigned(TextureFormat.R32_UINT, 1, 1, new int[1])",
              "",
              "#.load(ivec2(z)).x()"),
          new Texture(
              "Texture2DArray<IVec4>",
              "Texture2DArray.ofSigned(TextureFormat.R32_SINT, 1, 1, 1, new int[1])",
              "",
              "#.load(ivec2(z), 0).x()"),
          new Texture(
              "Texture3D<Vec4>",
              "Texture3D.of(1, 1, 1, " + ZEROS + ")",
              "Sampler",
              "(int) #.sampleLevel($, vec3(0.5f), 0f).x()"),
          new Texture(
              "TextureCube<Vec4>",
              "TextureCube.of(1, " + CUBE + ")",
              "Sampler",
              "(int) #.sampleLevel($, vec3(0.5f), 0f).x()"),
          new Texture(
              "TextureCubeArray<Vec4>",
              "TextureCubeArray.of(1, 1, " + CUBE + ")",
              "",
              "#.size().x()"),
          new Texture(
              "MultisampledTexture2D<Vec4>",
              "MultisampledTexture2D.of(1, 1, new byte[16])",
              "",
              "(int) #.load(ivec2(z), 0).x()"),
          new Texture(
              "DepthTexture2D",
              "DepthTexture2D.of(1, 1, new float[1])",
              "ComparisonSampler",
              "(int) #.sampleCompareLevel($, vec2(0.5f), 0.5f)"),
          new Texture(
              "DepthTexture2DArray",
              "DepthTexture2DArray.of(1, 1, 1, new float[1])",
              "",
              "(int) #.load(ivec2(z), 0)"),
          new Texture(
              "DepthTextureCube",
              "DepthTextureCube.of(1, new float[6])",
              "NonFilteringSampler",
              "(int) #.sampleLevel($, vec3(0.5f), 0)"),
          new Texture(
              "DepthMultisampledTexture2D",
              "DepthMultisampledTexture2D.of(1, 1, new float[4])",
              "",
              "#.size().y()"),
          new Texture(
              "StorageTexture1D<R32Uint>",
              "StorageTexture1D.create(R32Uint.class, 1)",
              "",
              "#.size()"),
          new Texture(
              "StorageTexture2D<Rgba16Float>",
              "StorageTexture2D.create(Rgba16Float.class, 1, 1)",
              "",
              "#.size().x()"),
          new Texture(
              "@Storage(Access.READ) StorageTexture2DArray<Rgba8Unorm>",
              "StorageTexture2DArray.create(Rgba8Unorm.class, 1, 1, 1)",
              "",
              "(int) #.load(ivec2(z), 0).x()"),
          new Texture(
              "@Storage(Access.READ_WRITE) StorageTexture3D<R32Float>",
              "StorageTexture3D.create(R32Float.class, 1, 1, 1)",
              "",
              "(int) #.load(ivec3(z)).x()"));

  private final int seed;
  private final Random random;
  private final Shapes shapes;
  private final List<Component> own = new ArrayList<>();
  private final List<Component> shared = new ArrayList<>();
  private final List<String> drawn = new ArrayList<>();
  private final List<String> computed = new ArrayList<>();
  private final List<String> copies = new ArrayList<>();
  private int names;

  private RandomShader(int seed) {
    this.seed = seed;
    random = new Random(new SplittableRandom(seed).nextLong());
    shapes = new Shapes(random, usesHalves(seed));
  }

  /** Whether a case may need f16, which no browser here has. */
  static boolean usesHalves(int seed) {
    return seed % 10 == 9;
  }

  static String source(int seed) {
    return new RandomShader(seed).source();
  }

  private String source() {
    for (int n = 1 + random.nextInt(3); n > 0; n--) {
      Shape plain = random.nextBoolean() ? shapes.leaf(false) : shapes.struct(2, false, false);
      plain.words(
          add(false, plain.annotations() + plain.type(), plain.value(random), false), drawn);
    }
    for (int n = 1 + random.nextInt(2); n > 0; n--) {
      Shape uniform =
          random.nextInt(4) == 0 ? shapes.any(2, false) : shapes.struct(3, false, false);
      buffer(random.nextInt(4) == 0 ? "@Uniform(dynamic = true) " : "@Uniform ", uniform);
    }
    for (int n = 1 + random.nextInt(2); n > 0; n--) {
      int roll = random.nextInt(5);
      Shape storage =
          roll < 2
              ? shapes.array(3, true, false)
              : roll < 4 ? shapes.struct(3, true, roll == 2) : shapes.any(2, true);
      buffer(roll > 2 && random.nextBoolean() ? "@Storage(dynamic = true) " : "@Storage ", storage);
    }
    for (int n = random.nextInt(3); n > 0; n--) {
      texture(TEXTURES.get(random.nextInt(TEXTURES.size())));
    }
    Shape constant = shapes.scalar();
    if (!constant.annotations().contains("Half")) {
      constant.words(
          add(
              false,
              "@Constant " + constant.annotations() + constant.type(),
              constant.value(random),
              false),
          computed);
    }
    if (!shared.isEmpty()) {
      own.add(
          new Component(
              (random.nextBoolean() ? "@Group(1) " : "") + "Shared shared",
              "new Shared(" + values(shared) + ")"));
    }
    drawn.add("z");
    return text();
  }

  private void buffer(String annotation, Shape shape) {
    String path =
        add(
            random.nextInt(3) == 0,
            annotation + shape.annotations() + shape.type(),
            shape.value(random),
            true);
    if (random.nextInt(8) > 0) {
      shape.words(path, shape.atomic() ? computed : drawn);
    }
    boolean open = shape.type().endsWith("]") && !((Shape.Array) shape).fixed();
    if (copies.isEmpty() && (open || shape instanceof Shape.Struct) && random.nextBoolean()) {
      copyFrom(open ? ((Shape.Array) shape).element() : shape, open ? path + "[0]" : path);
    }
  }

  /** Adds the array {@code copy}, of which one element is copied, one made and one left alone. */
  private void copyFrom(Shape shape, String path) {
    if (shape instanceof Shape.Struct struct
        && struct.members().getLast() instanceof Shape.Array last
        && !last.fixed()) {
      return;
    }
    Shape.Array copy = new Shape.Array(shape, 3, false);
    own.add(
        new Component(
            "@Storage(Access.READ_WRITE) " + copy.annotations() + copy.type() + " copy",
            copy.value(random)));
    copies.add("");
    shape.copy(path, "copy[z + 1]", true, copies);
    if (!shape.atomic()) {
      copies.add("copy[z] = " + shape.value(random) + ";");
    }
  }

  private void texture(Texture texture) {
    String path = add(random.nextInt(3) == 0, texture.type(), texture.value(), true);
    String sampler =
        texture.sampler().isEmpty()
            ? ""
            : add(
                random.nextInt(3) == 0,
                texture.sampler(),
                texture.sampler() + (texture.sampler().startsWith("Comp") ? ".LESS" : ".NEAREST"),
                true);
    if (random.nextInt(5) > 0) {
      computed.add(texture.use().replace("#", path).replace("$", sampler));
    }
  }

  /** Declares a component, and returns the expression that names it. */
  private String add(boolean inGroup, String type, String value, boolean pinnable) {
    String name = "b" + names++;
    String pins = "";
    if (pinnable && random.nextInt(5) == 0) {
      pins += "@Binding(" + (40 - 2 * names) + ") ";
    }
    if (pinnable && !inGroup && random.nextInt(5) == 0) {
      pins += "@Group(3) ";
    }
    (inGroup ? shared : own).add(new Component(pins + type + " " + name, value));
    return inGroup ? "shared." + name + "()" : name;
  }

  private String text() {
    StringBuilder cases = new StringBuilder();
    for (int i = 0; i < drawn.size(); i++) {
      cases
          .append("      if (k == ")
          .append(i)
          .append(") word = ")
          .append(drawn.get(i))
          .append(";\n");
    }
    StringBuilder body = new StringBuilder();
    for (int i = 0; i < computed.size(); i++) {
      body.append("      out[")
          .append(drawn.size() + i)
          .append("] = ")
          .append(computed.get(i))
          .append(";\n");
    }
    copies.forEach(statement -> body.append("      ").append(statement).append('\n'));
    return """
    import dev.shadegrown.*;
    import static dev.shadegrown.Builtins.*;
    import java.util.concurrent.atomic.*;

    public final class Case%d {
      public static final int DRAWN = %d;
    %s%s
      @Shader
      record Main(%s, int[] out) {
        int word(int k, int z) {
          int word = -1;
    %s      return word;
        }

        @ComputeEntry
        void run(@Index int z) {
          // One item runs. This says so, and still hides from the driver that z is zero.
          if ((z & 1023) != 0) return;
          for (int k = 0; k < DRAWN; k++) out[k] = word(k, z);
    %s    }

        @VertexEntry
        Vec4 vertex(@VertexIndex int i) {
          return vec4(i == 1 ? 3f : -1f, i == 2 ? 3f : -1f, 0f, 1f);
        }

        @FragmentEntry
        int fragment(@FragCoord Vec4 at) {
          return word((int) at.x(), (int) at.y());
        }
      }

      public static Record create() {
        return new Main(%s, new int[%d]);
      }
    }
    """
        .formatted(
            seed,
            drawn.size(),
            shapes.declarations(),
            shared.isEmpty() ? "" : "  @BindGroup record Shared(" + declarations(shared) + ") {}\n",
            declarations(own),
            cases,
            body,
            values(own),
            drawn.size() + computed.size());
  }

  private static String declarations(List<Component> components) {
    return components.stream().map(Component::declaration).collect(Collectors.joining(",\n      "));
  }

  private static String values(List<Component> components) {
    return components.stream().map(Component::value).collect(Collectors.joining(",\n        "));
  }
}
