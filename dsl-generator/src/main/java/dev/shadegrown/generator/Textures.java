package dev.shadegrown.generator;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeSpec;
import com.palantir.javapoet.TypeVariableName;
import com.palantir.javapoet.WildcardTypeName;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import javax.lang.model.element.Modifier;

/** The texture classes: their factories, sizes, loads and stores. */
final class Textures {
  private static final TypeVariableName FORMAT =
      TypeVariableName.get(
          "F",
          ParameterizedTypeName.get(
              ClassName.get(Api.PACKAGE, "StorageFormat"),
              WildcardTypeName.subtypeOf(Object.class)));
  private static final List<String> STORAGE_FORMATS =
      List.of(
          "Rgba8Unorm",
          "Rgba8Snorm",
          "Rgba8Uint",
          "Rgba8Sint",
          "Bgra8Unorm",
          "Rgba16Uint",
          "Rgba16Sint",
          "Rgba16Float",
          "R32Uint",
          "R32Sint",
          "R32Float",
          "Rg32Uint",
          "Rg32Sint",
          "Rg32Float",
          "Rgba32Uint",
          "Rgba32Sint",
          "Rgba32Float");

  private static final Map<String, String> FUNCTIONS =
      Map.of(
          "load",
          "textureLoad",
          "store",
          "textureStore",
          "size",
          "textureDimensions",
          "layers",
          "textureNumLayers",
          "levels",
          "textureNumLevels",
          "samples",
          "textureNumSamples");

  private final Api api;
  private final String name;
  private final Dimension dimension;

  private Textures(Api api, String name, Dimension dimension, String doc) {
    this.api = api;
    this.name = name;
    this.dimension = dimension;
    api.declare(name, TypeSpec.classBuilder(name))
        .addModifiers(Modifier.FINAL)
        .superclass(Member.type("Texture"))
        .addJavadoc(doc + "\n")
        .addMethod(
            MethodSpec.constructorBuilder()
                .addModifiers(Modifier.PRIVATE)
                .addParameter(Member.type("Texels"), "texels")
                .addStatement("super(texels)")
                .build());
  }

  static void declare(Api api) {
    for (Dimension dimension : Dimension.values()) {
      new Textures(
              api,
              dimension.type,
              dimension,
              "A texture that is "
                  + dimension.prose
                  + ".\n\n@param <T> its texel: {@link Vec4}, {@link IVec4} or {@link UVec4}")
          .colour();
      if (dimension != Dimension.D1 && dimension != Dimension.D3) {
        new Textures(
                api,
                "Depth" + dimension.type,
                dimension,
                "A depth texture that is " + dimension.prose + ".")
            .depth();
      }
      if (!dimension.isCube() && dimension != Dimension.MULTISAMPLED) {
        new Textures(
                api,
                "Storage" + dimension.type,
                dimension,
                "A texture that shaders may write, which is "
                    + dimension.prose
                    + ".\n\n@param <F> its format, such as {@link Rgba8Unorm}")
            .storage();
      }
    }
    new Textures(
            api,
            "ExternalTexture",
            Dimension.D2,
            "A video frame. Only browsers have these, so a shader with one is for web export.")
        .external();
    for (String format : STORAGE_FORMATS) {
      String texel = format.endsWith("Uint") ? "UVec4" : format.endsWith("Sint") ? "IVec4" : "Vec4";
      api.declare(format, TypeSpec.classBuilder(format))
          .addModifiers(Modifier.FINAL)
          .addSuperinterface(Member.type("StorageFormat<" + texel + ">"))
          .addJavadoc(
              "The storage format {@code $L}, whose texel is a {@link $L}.\n",
              format.toLowerCase(Locale.ROOT),
              texel)
          .addMethod(MethodSpec.constructorBuilder().addModifiers(Modifier.PRIVATE).build());
    }
  }

  private void colour() {
    api.type(name).addTypeVariable(TypeVariableName.get("T"));
    String channels = "Returns a texture of these channels, texel after texel and row after row";
    factory(
        "<Vec4> of", "byte[] rgba", "RGBA8_UNORM", "Vec4", channels + ", as {@code rgba8unorm}.");
    factory(
        "<Vec4> of",
        "float[] rgba",
        "RGBA32_FLOAT",
        "Vec4",
        channels + ", as {@code rgba32float}, which a {@link Sampler} cannot filter.");
    factory(
        "<Vec4> of",
        "float[] channels",
        "",
        "Vec4",
        channels + ", rounded to a float or normalised format.");
    factory(
        "<IVec4> ofSigned",
        "int[] channels",
        "",
        "IVec4",
        channels + ", in a {@code sint} format.");
    factory(
        "<UVec4> ofUnsigned",
        "int[] channels",
        "",
        "UVec4",
        channels + ", in a {@code uint} format.");
    if (dimension == Dimension.D2) {
      fromImage("<Vec4>");
    }
    if (dimension.hasMipmaps()) {
      add(
          member(
                  name + "<T> withMipmaps",
                  "",
                  "Returns a copy with every mip level, each the average of the one above; for host"
                      + " code.")
              .body("new " + name + "<>(texels.withMipmaps())"));
    }
    sizes(false);
    Position.all(dimension).forEach(position -> loads(position, "T", "", "texels.load"));
    new TextureSamples(api, name, dimension, false).declare();
  }

  private void depth() {
    factory(
        " of",
        "float[] depths",
        "DEPTH32_FLOAT",
        "Vec4",
        "Returns a {@code depth32float} texture of these depths, row after row.");
    sizes(false);
    Position.all(dimension).forEach(position -> loads(position, "float", ".x", "texels.loadDepth"));
    new TextureSamples(api, name, dimension, true).declare();
  }

  private void external() {
    factory(
        " of",
        "byte[] rgba",
        "RGBA8_UNORM",
        "Vec4",
        "Returns a frame of these channels, for running the shader on the JVM.");
    extent(
        "IVec2",
        "size",
        "vec2i(textureDimensions($0))",
        "textureSize($0, 0)",
        "new IVec2(width(), height())",
        false);
    sides("textureSize($0, 0)", false);
    add(
        member("Vec4 load", ", IVec2 texel", "Returns the colour at $1.")
            .templates("textureLoad($0, $1)", "texelFetch($0, $1, 0)")
            .traits("READS_MEMORY")
            .body("texels.load($1.x(), $1.y(), 0, 0)"));
    new TextureSamples(api, name, dimension, false).baseClampToEdge();
  }

  private void storage() {
    api.type(name).addTypeVariable(FORMAT);
    api.factory(
        name,
        Member.of(
                name + "<F> create(Class<F> format, " + dimension.sizeParameters + ")",
                "Returns a texture of zeros.")
            .generic(FORMAT)
            .body("new " + name + "<>(" + texels("TextureFormat.of($0)", 1) + ")"));
    if (dimension == Dimension.D2) {
      fromImage("<Rgba8Unorm>");
    }
    sizes(true);
    Map<String, String> loads =
        new TreeMap<>(Map.of("load", "Vec4", "loadInt", "IVec4", "loadUnsigned", "UVec4"));
    for (Position position : Position.all(dimension)) {
      loads.forEach(
          (load, texel) -> {
            add(
                member(
                        texel + " " + load,
                        position.parameters(),
                        "Returns a texel, of a format whose texel is a {@link " + texel + "}.")
                    .templates(
                        "textureLoad($0, " + position.wgsl() + ")",
                        "imageLoad($0, " + position.glsl() + ")")
                    .traits("READS_MEMORY", "TEXEL", "GLSL_310")
                    .body("texels.expect(" + texel + ".class).load(" + position.java() + ", 0)"));
            String value = position.next();
            add(
                member(
                        "void store",
                        position.parameters() + ", " + texel + " value",
                        "Writes a texel, of a format whose texel is a {@link "
                            + texel
                            + "}. Outside the texture it does nothing.")
                    .templates(
                        "textureStore($0, " + position.wgsl() + ", " + value + ")",
                        "imageStore($0, " + position.glsl() + ", " + value + ")")
                    .traits("EFFECT", "WRITES", "TEXEL", "GLSL_310")
                    .body("texels.store(" + position.java() + ", " + value + ")"));
          });
    }
  }

  /** A factory that takes the format first, unless it has a fixed one. */
  private void factory(String method, String data, String format, String texel, String doc) {
    boolean fixed = !format.isEmpty();
    String contents = data.substring(data.indexOf(' ') + 1);
    api.factory(
        name,
        Member.of(
                name
                    + method
                    + "("
                    + (fixed ? "" : "TextureFormat format, ")
                    + dimension.sizeParameters
                    + ", "
                    + data
                    + ")",
                doc)
            .body(
                "new "
                    + name
                    + (method.startsWith("<") ? "<>(" : "(")
                    + (fixed ? texels("TextureFormat." + format, 0) : texels("$0", 1))
                    + ".expect("
                    + texel
                    + ".class).fill("
                    + contents
                    + "))"));
  }

  private void fromImage(String argument) {
    api.factory(
        name,
        Member.of(
                name + argument + " fromImage(BufferedImage image)",
                "Returns an {@code rgba8unorm} copy of $0.")
            .body("new " + name + "<>(Texels.of($0))"));
  }

  private String texels(String format, int firstSize) {
    String extent =
        Pattern.compile("\\$(\\d)")
            .matcher(dimension.extent)
            .replaceAll(match -> "\\$" + (Integer.parseInt(match.group(1)) + firstSize));
    return "new Texels(Texels.Shape." + dimension + ", " + format + ", " + extent + ")";
  }

  private void sizes(boolean storage) {
    boolean es310 = storage || dimension == Dimension.MULTISAMPLED;
    String query = storage ? "imageSize($0)" : es310 ? "textureSize($0)" : "textureSize($0, 0)";
    Shape size = new Shape(Kind.INT, dimension.isCube() ? 2 : dimension.axes);
    String part = dimension == Dimension.D1 ? ".x" : dimension.arrayed ? ".xy" : "";
    String sides =
        Shape.join(
            size.size(), ", ", i -> "texels." + List.of("width", "height", "depth").get(i) + "(?)");
    String body = size.isVector() ? "new " + size.java() + "(" + sides + ")" : sides;
    extent(
        size.java(),
        "size",
        size.wgsl() + "(textureDimensions($0))",
        query + part,
        body.replace("?", "0"),
        es310);
    sides(query, es310);
    if (dimension.arrayed) {
      extent(
          "int",
          "layers",
          "i32(textureNumLayers($0))",
          query + ".z",
          dimension.isCube() ? "depthOrLayers() / 6" : "depthOrLayers()",
          es310);
    }
    if (dimension == Dimension.MULTISAMPLED) {
      extent("int", "samples", "i32(textureNumSamples($0))", "", "sampleCount()", true);
    } else if (!storage) {
      extent("int", "levels", "i32(textureNumLevels($0))", "", "mipLevels()", false);
      add(
          member(size.java() + " size", ", int level", "Returns the size in texels of a mip level.")
              .templates(
                  size.wgsl() + "(textureDimensions($0, $1))",
                  dimension.glsl("textureSize($0, $1)" + part))
              .traits("READS_MEMORY")
              .body(body.replace("?", "$1")));
    }
  }

  private void sides(String query, boolean es310) {
    boolean row = dimension == Dimension.D1;
    extent(
        "int",
        "width",
        row ? "i32(textureDimensions($0))" : "i32(textureDimensions($0).x)",
        query + ".x",
        "super.width()",
        es310);
    if (!row) {
      extent(
          "int", "height", "i32(textureDimensions($0).y)", query + ".y", "super.height()", es310);
    }
  }

  private void extent(
      String type, String method, String wgsl, String glsl, String body, boolean es310) {
    String doc =
        method.endsWith("s")
            ? "Returns the number of " + method + "."
            : "Returns the " + method + " in texels.";
    Member member =
        member(type + " " + method, "", doc)
            .templates(wgsl, dimension.glsl(glsl))
            .traits("READS_MEMORY")
            .body(body);
    add(es310 ? member.traits("GLSL_310") : member);
  }

  private void loads(Position position, String texel, String channel, String load) {
    boolean multisampled = dimension == Dimension.MULTISAMPLED;
    String last = position.next();
    for (String level : multisampled ? List.of(last) : List.of(last, "0")) {
      boolean given = level.equals(last);
      Member member =
          member(
                  texel + " load",
                  position.parameters()
                      + (!given ? "" : multisampled ? ", int sample" : ", int level"),
                  "Returns a texel"
                      + (given ? " of " + last : " of mip level 0")
                      + ", unfiltered. Outside the texture, devices differ; the JVM gives zeros.")
              .templates(
                  "textureLoad($0, " + position.wgsl() + ", " + level + ")",
                  "texelFetch($0, " + position.glsl() + ", " + level + ")" + channel)
              .traits("READS_MEMORY")
              .body(load + "(" + position.java() + ", " + level + ")");
      add(multisampled ? member.traits("GLSL_310") : member);
    }
  }

  private Member member(String head, String parameters, String doc) {
    return Member.of(head + "(" + name + " texture" + parameters + ")", doc);
  }

  private void add(Member member) {
    String function = FUNCTIONS.get(member.name());
    if (function == null) {
      api.method(member);
    } else {
      api.textureMethod(member, function);
    }
  }
}
