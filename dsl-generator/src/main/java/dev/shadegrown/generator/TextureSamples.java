package dev.shadegrown.generator;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** The methods of a texture that take a sampler, in each combination that browsers allow. */
final class TextureSamples {
  /** How the mip level is chosen, or that four texels are gathered. */
  private enum Mode {
    IMPLICIT(
        "sample",
        "Returns the filtered value at {@code at}, from the mip level that derivatives pick (level"
            + " 0 on the JVM)."),
    BIAS("sampleBias", "Samples as {@code sample} does, with {@code bias} added to the mip level."),
    LEVEL(
        "sampleLevel",
        "Returns the filtered value at {@code at} of a mip level. Any stage may call it."),
    GRAD(
        "sampleGrad",
        "Returns the filtered value at {@code at}, from the mip level that the given derivatives"
            + " pick."),
    GATHER(
        "gather",
        "Returns one channel of each of the four texels around {@code at}, from the lower left"
            + " anticlockwise."),
    COMPARE(
        "sampleCompare",
        "Returns the share of the texels at {@code at} against which {@code reference} passes."),
    COMPARE_LEVEL(
        "sampleCompareLevel",
        "Compares as {@code sampleCompare} does, in mip level 0. Any stage may call it."),
    GATHER_COMPARE(
        "gatherCompare",
        "Returns 1 or 0 for each of the four texels around {@code at}, as {@code reference}"
            + " passes.");

    final String method;
    final String doc;

    Mode(String method, String doc) {
      this.method = method;
      this.doc = doc;
    }

    boolean compares() {
      return method.contains("Compare");
    }

    boolean gathers() {
      return method.startsWith("gather");
    }

    boolean derives() {
      return this == IMPLICIT || this == BIAS || this == COMPARE;
    }
  }

  private static final Pattern NAME = Pattern.compile("@(\\w+)");

  private final Api api;
  private final String texture;
  private final Dimension dimension;
  private final boolean depth;

  TextureSamples(Api api, String texture, Dimension dimension, boolean depth) {
    this.api = api;
    this.texture = texture;
    this.dimension = dimension;
    this.depth = depth;
  }

  void declare() {
    for (Mode mode : Mode.values()) {
      if (!allows(mode)) {
        continue;
      }
      List<String> samplers =
          mode.compares()
              ? List.of("ComparisonSampler")
              : depth ? List.of("NonFilteringSampler") : List.of("Sampler", "NonFilteringSampler");
      for (String sampler : samplers) {
        add(mode, sampler, false);
        if (dimension != Dimension.D1 && !dimension.isCube()) {
          add(mode, sampler, true);
        }
      }
    }
    if (dimension == Dimension.D2 && !depth) {
      baseClampToEdge();
    }
  }

  void baseClampToEdge() {
    String half = "0.5 / vec2(textureSize($0, 0))";
    for (String sampler : List.of("Sampler", "NonFilteringSampler")) {
      api.textureMethod(
          Member.of(
                  "Vec4 sampleBaseClampToEdge("
                      + texture
                      + " texture, "
                      + sampler
                      + " sampler, Vec2 at)",
                  "Returns the filtered value at $2 of mip level 0, never wrapping at the edges.")
              .templates(
                  "textureSampleBaseClampToEdge($0, $1, $2)",
                  "textureLod($0, clamp($2, " + half + ", 1.0 - " + half + "), 0.0)")
              .traits("READS_MEMORY", "SAMPLES", "TEXEL")
              .body(
                  "new TextureLookup(texels, $1.state().withAddress(AddressMode.CLAMP_TO_EDGE),"
                      + " $2.x(), $2.y(), 0, 0).sample(0)"),
          "textureSampleBaseClampToEdge");
    }
  }

  private boolean allows(Mode mode) {
    if (dimension == Dimension.MULTISAMPLED || dimension == Dimension.D1) {
      return dimension == Dimension.D1 && mode == Mode.IMPLICIT;
    }
    if (depth) {
      return mode != Mode.BIAS && mode != Mode.GRAD;
    }
    return !mode.compares() && !(mode.gathers() && dimension == Dimension.D3);
  }

  private void add(Mode mode, String sampler, boolean offset) {
    Shape at = new Shape(Kind.FLOAT, dimension.axes);
    boolean channel = mode == Mode.GATHER && !depth;
    Map<String, String> parameters = new LinkedHashMap<>();
    parameters.put("texture", texture);
    if (channel) {
      parameters.put("channel", "int");
    }
    parameters.put("sampler", sampler);
    parameters.put("at", "{T}");
    if (dimension.arrayed) {
      parameters.put("layer", "int");
    }
    switch (mode) {
      case BIAS -> parameters.put("bias", "float");
      case LEVEL -> parameters.put("level", depth ? "int" : "float");
      case GRAD -> {
        parameters.put("ddx", "{T}");
        parameters.put("ddy", "{T}");
      }
      case COMPARE, COMPARE_LEVEL, GATHER_COMPARE -> parameters.put("reference", "float");
      default -> {}
    }
    if (offset) {
      parameters.put("offset", "{I}");
    }
    List<String> names = List.copyOf(parameters.keySet());
    UnaryOperator<String> number =
        text -> NAME.matcher(text).replaceAll(match -> "\\$" + names.indexOf(match.group(1)));

    String result =
        channel && sampler.equals("NonFilteringSampler")
            ? "T"
            : depth && !mode.gathers() ? "float" : "Vec4";
    String arguments = Shape.join(names.size(), ", ", i -> "$" + (channel && i < 2 ? 1 - i : i));
    String function =
        "texture" + mode.method.substring(0, 1).toUpperCase(Locale.ROOT) + mode.method.substring(1);
    Member member =
        at.member(
                result
                    + " "
                    + mode.method
                    + "("
                    + Shape.join(
                        names.size(), ", ", i -> parameters.get(names.get(i)) + " " + names.get(i))
                    + ")",
                mode.doc
                    + (offset ? " The {@code offset}, in texels, is a constant from -8 to 7." : ""))
            .templates(
                function + "(" + arguments + ")", dimension.glsl(number.apply(glsl(mode, offset))))
            .traits("READS_MEMORY", "SAMPLES")
            .body(number.apply(java(mode, at, offset)));
    if (!depth) {
      member.traits("TEXEL");
    }
    if (mode.derives()) {
      member.traits("DERIVATIVE", "FRAGMENT_ONLY", "NON_UNIFORM");
    }
    if (mode.gathers()) {
      member.traits("GLSL_310");
    }
    if (offset) {
      member.constant(names.size() - 1, -8, 7);
    }
    if (channel) {
      // WGSL puts the channel before the texture, and an intrinsic has its texture first.
      api.method(member.constant(1, 0, 3));
    } else {
      api.textureMethod(member, function);
    }
  }

  private String java(Mode mode, Shape at, boolean offset) {
    String padding = ", 0".repeat(3 - at.size());
    String lookup =
        "new TextureLookup(texels, @sampler.state(), "
            + at.join(", ", "@at#")
            + padding
            + (dimension.arrayed ? ", @layer)" : ", 0)")
            + (offset ? ".offset(" + at.join(", ", "@offset#") + padding + ")" : "")
            + (mode.compares() ? ".compare(@sampler.compare(), @reference)" : "");
    String call =
        switch (mode) {
          case IMPLICIT, COMPARE, COMPARE_LEVEL -> ".sample(0)";
          case BIAS -> ".sample(@bias)";
          case LEVEL -> ".sample(@level)";
          case GRAD -> ".sample(@ddx.toArray(), @ddy.toArray())";
          case GATHER, GATHER_COMPARE -> depth ? ".gather(0)" : ".gather(@channel)";
        };
    return lookup + call + (depth && !mode.gathers() ? ".x()" : "");
  }

  private String glsl(Mode mode, boolean offset) {
    boolean packsReference = mode.compares() && !mode.gathers();
    int size = dimension.axes + (dimension.arrayed ? 1 : 0) + (packsReference ? 1 : 0);
    String parts =
        "@at" + (dimension.arrayed ? ", @layer" : "") + (packsReference ? ", @reference" : "");
    String at =
        dimension == Dimension.D1
            ? "vec2(@at, 0.5)"
            : size == dimension.axes ? parts : "vec" + size + "(" + parts + ")";
    String function = "texture";
    String before = "";
    String after = "";
    switch (mode) {
      case IMPLICIT -> {}
      case BIAS -> after = ", @bias";
      case LEVEL -> {
        function = "textureLod";
        before = depth ? ", float(@level)" : ", @level";
      }
      case GRAD -> {
        function = "textureGrad";
        before = ", @ddx, @ddy";
      }
      case GATHER -> {
        function = "textureGather";
        after = depth ? "" : ", @channel";
      }
      case GATHER_COMPARE -> {
        function = "textureGather";
        before = ", @reference";
      }
      // Shadow arrays and cubes have no textureLod, and shadow arrays no textureOffset.
      case COMPARE -> {
        if (offset && dimension.arrayed) {
          function = "textureGrad";
          before = ", dFdx(@at), dFdy(@at)";
        }
      }
      case COMPARE_LEVEL -> {
        function = dimension == Dimension.D2 ? "textureLod" : "textureGrad";
        before = dimension == Dimension.D2 ? ", 0.0" : ", {gT}(0.0), {gT}(0.0)";
      }
    }
    return function
        + (offset ? "Offset" : "")
        + "(@texture, "
        + at
        + before
        + (offset ? ", @offset" : "")
        + after
        + ")"
        + (depth && !mode.compares() && !mode.gathers() ? ".x" : "");
  }
}
