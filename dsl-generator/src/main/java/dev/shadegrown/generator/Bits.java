package dev.shadegrown.generator;

import java.util.List;

/** The bit, bit-cast and packing built-ins. GLSL ES 3.00 lacks most, so they bring functions. */
final class Bits {
  private static final String CHANNELS = Api.PACKAGE + ".internal.Channels.";
  private static final String COUNT =
      "{gU} sg_bitCount({gU} v) { v -= (v >> 1) & 0x55555555u; v = (v & 0x33333333u) + ((v >> 2) &"
          + " 0x33333333u); return (((v + (v >> 4)) & 0x0F0F0F0Fu) * 0x01010101u) >> 24; }\n";
  // Clearing the bit under the top one keeps the conversion from rounding up to the next exponent.
  private static final String TOP =
      "{gI} sg_topBit({gU} v) { return max((floatBitsToInt({gF}(v & ~(v >> 1))) >> 23) - 127, -1);"
          + " }\n";
  private static final String REVERSE =
      "{gU} sg_reverseBits({gU} v) { v = ((v >> 1) & 0x55555555u) | ((v & 0x55555555u) << 1); v ="
          + " ((v >> 2) & 0x33333333u) | ((v & 0x33333333u) << 2); v = ((v >> 4) & 0x0F0F0F0Fu) |"
          + " ((v & 0x0F0F0F0Fu) << 4); v = ((v >> 8) & 0x00FF00FFu) | ((v & 0x00FF00FFu) << 8);"
          + " return (v >> 16) | (v << 16); }\n";
  private static final String FIELD =
      "uint o = min(uint(offset), 32u); uint c = min(uint(count), 32u - o); if (c == 0u) ";
  private static final String EXTRACT =
      "{gT} sg_extractBits({gT} v, int offset, int count) { "
          + FIELD
          + "return {gT}(0); return (v << (32u - c - o)) >> (32u - c); }\n";
  private static final String INSERT =
      "{gT} sg_insertBits({gT} v, {gT} bits, int offset, int count) { "
          + FIELD
          + "return v; {gS} mask = {gS}((0xFFFFFFFFu >> (32u - c)) << o); return (v & ~mask) |"
          + " ((bits << o) & mask); }\n";
  private static final String PACK =
      "int sg_packBytes(ivec4 v) { v = (v & 0xFF) << ivec4(0, 8, 16, 24); return v.x | v.y | v.z |"
          + " v.w; }\n";
  private static final String SIGNED_BYTES = "((ivec4($0) << ivec4(24, 16, 8, 0)) >> 24)";
  private static final String UNSIGNED_BYTES = "((uvec4($0) >> uvec4(0, 8, 16, 24)) & 0xFFu)";

  private Bits() {}

  static void declare(Api api) {
    Shape.all(Kind.INT, Kind.UINT).forEach(shape -> counting(api, shape));
    Shape.all(Kind.INT, Kind.UINT).forEach(shape -> casts(api, shape));
    normalised(api);
    bytes(api);
  }

  private static void counting(Api api, Shape shape) {
    boolean signed = shape.kind() == Kind.INT;
    String lowest = "sg_topBit({gU}($0) & (~{gU}($0) + 1u))";
    api.both(
        shape
            .member("{T} countOneBits({T} x)", "Returns how many bits of $0 are set.")
            .glsl(COUNT + "{gT}(sg_bitCount({gU}($0)))")
            .each("Integer.bitCount($0#)"));
    api.both(
        shape
            .member("{T} reverseBits({T} x)", "Returns the bits of $0 in the opposite order.")
            .glsl(REVERSE + "{gT}(sg_reverseBits({gU}($0)))")
            .each("Integer.reverse($0#)"));
    api.both(
        shape
            .member(
                "{T} countLeadingZeros({T} x)",
                "Returns how many of the highest bits of $0 are clear.")
            .glsl(TOP + "{gT}(31 - sg_topBit({gU}($0)))")
            .each("Integer.numberOfLeadingZeros($0#)"));
    api.both(
        shape
            .member(
                "{T} countTrailingZeros({T} x)",
                "Returns how many of the lowest bits of $0 are clear.")
            .glsl(TOP + "{gT}(min({gU}(" + lowest + "), 32u))")
            .each("Integer.numberOfTrailingZeros($0#)"));
    api.both(
        shape
            .member(
                "{T} firstTrailingBit({T} x)",
                "Returns the position of the lowest set bit of $0, or -1.")
            .glsl(TOP + "{gT}(" + lowest + ")")
            .each("$0# == 0 ? -1 : Integer.numberOfTrailingZeros($0#)"));
    api.both(
        shape
            .member(
                "{T} firstLeadingBit({T} x)",
                "Returns the position of the highest bit of $0 that "
                    + (signed ? "differs from its sign" : "is set")
                    + ", or -1.")
            .glsl(TOP + (signed ? "sg_topBit({gU}(($0) ^ (($0) >> 31)))" : "{gT}(sg_topBit($0))"))
            .each("31 - Integer.numberOfLeadingZeros(" + (signed ? "$0# ^ ($0# >> 31))" : "$0#)")));
    api.both(
        shape
            .member(
                "{T} extractBits({T} x, int offset, int count)",
                "Returns $2 bits of $0 from $1 up, " + (signed ? "sign" : "zero") + "-extended.")
            .templates("extractBits($0, u32($1), u32($2))", EXTRACT + "sg_extractBits($0, $1, $2)")
            .each("Scalars.extractBits($0#, $1, $2, " + signed + ")"));
    api.both(
        shape
            .member(
                "{T} insertBits({T} x, {T} bits, int offset, int count)",
                "Returns $0 with $3 bits from $2 up replaced by the lowest of $1.")
            .templates(
                "insertBits($0, $1, u32($2), u32($3))", INSERT + "sg_insertBits($0, $1, $2, $3)")
            .each("Scalars.insertBits($0#, $1#, $2, $3)"));
  }

  private static void casts(Api api, Shape shape) {
    boolean signed = shape.kind() == Kind.INT;
    String to = signed ? "floatBitsToInt" : "floatBitsToUint";
    String from = signed ? "intBitsToFloat" : "uintBitsToFloat";
    api.function(
        shape
            .member("{T} " + to + "({F} x)", "Returns the bits of $0.")
            .templates("bitcast<{wT}>($0)", to + "($0)")
            .each("Float.floatToRawIntBits($0#)"));
    api.function(
        shape
            .member("{F} " + from + "({T} bits)", "Returns the float whose bits are $0.")
            .templates("bitcast<{wF}>($0)", from + "($0)")
            .each("Float.intBitsToFloat($0#)"));
  }

  private static void normalised(Api api) {
    packing(
        api,
        4,
        "4x8unorm",
        "Unorm",
        "from 0 to 1",
        PACK + "sg_packBytes(ivec4(floor(0.5 + 255.0 * clamp($0, 0.0, 1.0))))",
        "(vec4" + UNSIGNED_BYTES + " / 255.0)");
    packing(
        api,
        4,
        "4x8snorm",
        "Snorm",
        "from -1 to 1",
        PACK + "sg_packBytes(ivec4(floor(0.5 + 127.0 * clamp($0, -1.0, 1.0))))",
        "max(vec4" + SIGNED_BYTES + " / 127.0, -1.0)");
    packing(
        api,
        2,
        "2x16unorm",
        "Unorm",
        "from 0 to 1",
        "int(packUnorm2x16($0))",
        "unpackUnorm2x16(uint($0))");
    packing(
        api,
        2,
        "2x16snorm",
        "Snorm",
        "from -1 to 1",
        "int(packSnorm2x16($0))",
        "unpackSnorm2x16(uint($0))");
    packing(
        api,
        2,
        "2x16float",
        "Float",
        "as 16-bit floats",
        "int(packHalf2x16($0))",
        "unpackHalf2x16(uint($0))");
  }

  private static void packing(
      Api api, int size, String name, String coding, String range, String pack, String unpack) {
    Shape shape = new Shape(Kind.FLOAT, size);
    int bits = 32 / size;
    api.function(
        shape
            .member(
                "int pack" + name + "({T} v)",
                "Packs components " + range + " into " + bits + " bits each, x lowest.")
            .templates("i32(pack" + name + "($0))", pack)
            .body(
                Shape.join(
                    size,
                    " | ",
                    i ->
                        CHANNELS
                            + "to"
                            + coding
                            + "($0."
                            + Shape.component(i)
                            + "(), "
                            + bits
                            + ") << "
                            + i * bits)));
    api.function(
        shape
            .member("{T} unpack" + name + "(int bits)", "Undoes {@link #pack" + name + "}.")
            .templates("unpack" + name + "(u32($0))", unpack)
            .body(
                "new {T}("
                    + Shape.join(
                        size,
                        ", ",
                        i -> CHANNELS + "from" + coding + "($0 >>> " + i * bits + ", " + bits + ")")
                    + ")"));
  }

  private static void bytes(Api api) {
    for (Shape shape : List.of(new Shape(Kind.INT, 4), new Shape(Kind.UINT, 4))) {
      boolean signed = shape.kind() == Kind.INT;
      String name = "4x" + shape.kind().prefix + "8";
      String unpack = signed ? SIGNED_BYTES : UNSIGNED_BYTES;
      api.function(
          shape
              .member(
                  "int pack" + name + "({T} v)",
                  "Packs the lowest byte of each component, x lowest.")
              .templates("i32(pack" + name + "($0))", PACK + "sg_packBytes(ivec4($0))")
              .body(
                  Shape.join(
                      4, " | ", i -> "($0." + Shape.component(i) + "() & 0xFF) << " + i * 8)));
      api.function(
          shape
              .member(
                  "int pack" + name + "Clamp({T} v)",
                  "Packs each component, held to the range of a byte, x lowest.")
              .templates(
                  "i32(pack" + name + "Clamp($0))",
                  PACK
                      + (signed
                          ? "sg_packBytes(clamp($0, -128, 127))"
                          : "sg_packBytes(ivec4(min($0, 255u)))"))
              .body("pack" + name + (signed ? "($0.clamp(-128, 127))" : "($0.min(255))")));
      api.function(
          shape
              .member(
                  "{T} unpack" + name + "(int bits)", "Returns the four bytes of $0, lowest first.")
              .templates("unpack" + name + "(u32($0))", unpack)
              .body("new {T}($0 << 24, $0 << 16, $0 << 8, $0).shiftRight(24)"));
      api.function(
          shape
              .member(
                  "int dot4" + shape.kind().prefix + "8Packed(int a, int b)",
                  "Returns the dot product of the bytes of $0 and $1.")
              .templates(
                  "i32(dot4" + shape.kind().prefix + "8Packed(u32($0), u32($1)))",
                  "int(dot(vec4" + unpack + ", vec4" + unpack.replace("$0", "$1") + "))")
              .body("unpack" + name + "($0).dot(unpack" + name + "($1))"));
    }
  }
}
