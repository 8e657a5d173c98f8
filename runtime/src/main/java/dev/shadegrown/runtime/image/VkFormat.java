package dev.shadegrown.runtime.image;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A Vulkan format, by which a KTX2 file says what it holds.
 *
 * @param format WebGPU's name of the format that holds its texels
 * @param rgb whether it lacks that format's alpha
 * @param unorm16 whether its channels are 16-bit fractions, which WebGPU has only as floats
 */
record VkFormat(String format, boolean rgb, boolean unorm16) {
  private static final Map<Integer, VkFormat> ALL = new HashMap<>();

  static {
    from(9, "r8unorm r8snorm");
    from(13, "r8uint r8sint");
    from(16, "rg8unorm rg8snorm");
    from(20, "rg8uint rg8sint");
    from(37, "rgba8unorm rgba8snorm");
    from(41, "rgba8uint rgba8sint rgba8unorm-srgb bgra8unorm");
    from(50, "bgra8unorm-srgb");
    from(64, "rgb10a2unorm");
    from(68, "rgb10a2uint");
    from(74, "r16uint r16sint r16float");
    from(81, "rg16uint rg16sint rg16float");
    from(
        95,
        "rgba16uint rgba16sint rgba16float r32uint r32sint r32float rg32uint rg32sint rg32float");
    from(107, "rgba32uint rgba32sint rgba32float");
    from(122, "rg11b10ufloat rgb9e5ufloat");
    inBothSpaces(131, List.of("bc1-rgba", "bc1-rgba", "bc2-rgba", "bc3-rgba"), "-unorm");
    from(139, "bc4-r-unorm bc4-r-snorm bc5-rg-unorm bc5-rg-snorm bc6h-rgb-ufloat bc6h-rgb-float");
    inBothSpaces(145, List.of("bc7-rgba-", "etc2-rgb8", "etc2-rgb8a1", "etc2-rgba8"), "unorm");
    from(153, "eac-r11unorm eac-r11snorm eac-rg11unorm eac-rg11snorm");
    List<String> blocks =
        List.of("4x4 5x4 5x5 6x5 6x6 8x5 8x6 8x8 10x5 10x6 10x8 10x10 12x10 12x12".split(" ", -1));
    inBothSpaces(157, blocks.stream().map("astc-"::concat).toList(), "-unorm");
    Map.of(
            23,
            "rgba8unorm",
            29,
            "rgba8unorm-srgb",
            30,
            "bgra8unorm",
            36,
            "bgra8unorm-srgb",
            90,
            "rgba16float",
            106,
            "rgba32float")
        .forEach((number, format) -> ALL.put(number, new VkFormat(format, true, false)));
    Map.of(70, "r32float", 77, "rg32float", 84, "rgba32float", 91, "rgba32float")
        .forEach((number, format) -> ALL.put(number, new VkFormat(format, number == 84, true)));
  }

  /** Null if WebGPU has nothing like it. */
  static @Nullable VkFormat of(int number) {
    return ALL.get(number);
  }

  private static void from(int first, String formats) {
    int number = first;
    for (String format : formats.split(" ", -1)) {
      ALL.put(number++, new VkFormat(format, false, false));
    }
  }

  private static void inBothSpaces(int first, List<String> stems, String unorm) {
    for (int i = 0; i < stems.size(); i++) {
      from(first + 2 * i, stems.get(i) + unorm + ' ' + stems.get(i) + unorm + "-srgb");
    }
  }

  /** The bytes that a file has for so many of {@link #format}. */
  long storedSize(long bytes) {
    return bytes / (unorm16 ? 2 : 1) * (rgb ? 3 : 4) / 4;
  }

  /** Turns a file's texels into those of {@link #format}. */
  ByteBuffer widen(ByteBuffer stored) {
    ByteBuffer texels = stored;
    if (unorm16) {
      texels = ByteBuffer.allocate(2 * stored.limit()).order(ByteOrder.LITTLE_ENDIAN);
      for (int at = 0; at < stored.limit(); at += 2) {
        texels.putFloat(2 * at, stored.getChar(at) / 65535f);
      }
    }
    return rgb ? withAlpha(texels) : texels;
  }

  private ByteBuffer withAlpha(ByteBuffer colours) {
    byte[] one =
        switch (format) {
          case "rgba16float" -> new byte[] {0, 0x3C};
          case "rgba32float" -> new byte[] {0, 0, (byte) 0x80, 0x3F};
          default -> new byte[] {-1};
        };
    int size = 3 * one.length;
    ByteBuffer texels = ByteBuffer.allocate(colours.limit() / 3 * 4).order(ByteOrder.LITTLE_ENDIAN);
    for (int from = 0, to = 0; from < colours.limit(); from += size, to += size + one.length) {
      texels.put(to, colours, from, size).put(to + size, one);
    }
    return texels;
  }
}
