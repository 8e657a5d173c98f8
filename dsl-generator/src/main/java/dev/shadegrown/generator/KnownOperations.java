package dev.shadegrown.generator;

import java.util.List;
import java.util.Locale;

/** The built-ins that the compiler reasons about, by their Java names. */
final class KnownOperations {
  private KnownOperations() {}

  /** The name of a constant of the API's {@code Operation}; empty for any other built-in. */
  static String of(String name) {
    return switch (name) {
      case "min", "max", "clamp", "abs", "any", "all", "select", "smoothstep", "ldexp" ->
          name.toUpperCase(Locale.ROOT);
      case "saturate", "fract" -> name.toUpperCase(Locale.ROOT);
      case "floor", "ceil", "trunc" -> "WHOLE";
      case "sin", "cos" -> "SINUSOID";
      case "size", "width", "height" -> "TEXTURE_SIZE";
      case "extractBits" -> "EXTRACT_BITS";
      case "insertBits" -> "INSERT_BITS";
      case "dpdy", "dpdyCoarse", "dpdyFine" -> "DERIVATIVE_Y";
      case "workgroupUniformLoad" -> "WORKGROUP_UNIFORM_LOAD";
      case "subgroupBallot" -> "SUBGROUP_BALLOT";
      case "subgroupShuffle" -> "SUBGROUP_SHUFFLE";
      case "subgroupShuffleUp", "subgroupShuffleDown", "subgroupShuffleXor" ->
          "SUBGROUP_SHUFFLE_RELATIVE";
      case "atomicAdd",
          "atomicSub",
          "atomicMin",
          "atomicMax",
          "atomicAnd",
          "atomicOr",
          "atomicXor",
          "atomicExchange" ->
          "ATOMIC";
      default -> "";
    };
  }

  /** The traits that say what a target must have for a built-in. */
  static List<String> needs(String name) {
    if (name.matches("(un)?pack2x16.*|quantizeToF16")) {
      return List.of("GLSL_PACKING");
    }
    return name.matches("(un)?pack4x[IU]8.*|dot4[IU]8Packed")
        ? List.of("WGSL_PACKED_INTEGERS")
        : List.of();
  }
}
