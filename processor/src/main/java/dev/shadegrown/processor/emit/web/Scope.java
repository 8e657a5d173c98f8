package dev.shadegrown.processor.emit.web;

import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Gives out the top-level names of one module, which its declarations share. */
final class Scope {
  private static final String KEYWORDS =
      """
      abstract any arguments as async await bigint boolean break case catch class const continue
      debugger declare default delete do else enum eval export extends false finally for function
      if implements import in infer instanceof interface intrinsic keyof let namespace never new
      null number object of package private protected public readonly require return static string
      super switch symbol then this throw true try type typeof undefined unique unknown var void
      while with yield
      """;

  /** What a module declares or mentions, besides the names that it is given here. */
  private static final String USED =
      """
      sg spec view at value wgsl glsl reflection requiredFeatures requiredLimits bindGroupLayout
      bindGroupLayouts vertexLayouts overrides buffers bind bindWebGL requestDevice
      computePipelineDescriptor renderPipelineDescriptor createIndexBuffer globalThis Promise
      Float64Array
      Float32Array Int32Array Uint32Array BigInt64Array Int16Array Uint16Array Int8Array Uint8Array
      """;

  private final Set<String> taken =
      new HashSet<>(List.of((KEYWORDS + USED).strip().split("\\s+", -1)));

  /** The wish, made legal, and given a number if it is taken. */
  String claim(String wish) {
    String legal = wish.replaceAll("[^\\p{L}\\p{Nd}_$]", "_");
    String name = legal;
    for (int number = 2; !taken.add(name); number++) {
      name = legal + number;
    }
    return name;
  }
}
