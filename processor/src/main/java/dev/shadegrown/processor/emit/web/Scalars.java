package dev.shadegrown.processor.emit.web;

import dev.shadegrown.VertexFormat;
import dev.shadegrown.processor.ir.Type;
import org.jspecify.annotations.Nullable;

/** Names the library's codec for one number. */
final class Scalars {
  private Scalars() {}

  /** A number of this type in so many bytes, or as the channel of a vertex format. */
  static Codec of(Type.Scalar scalar, int size, @Nullable VertexFormat format) {
    if (format != null) {
      return channel(scalar, format);
    }
    return switch (scalar) {
      case FLOAT -> word("f32", "Float32Array");
      case HALF -> word("f16", "Float32Array");
      case UINT -> word("u32", "Uint32Array");
      case DOUBLE -> word("f64", "Float64Array");
      case LONG -> Codec.simple("sg.i64", "i64", "bigint", "BigInt64Array");
      case BOOL -> Codec.simple("sg.bool", "bool", "boolean", "");
      case BYTE -> narrow(true, 8, size);
      case SHORT -> narrow(true, 16, size);
      case CHAR -> narrow(false, 16, size);
      default -> word("i32", "Int32Array");
    };
  }

  private static Codec channel(Type.Scalar scalar, VertexFormat format) {
    int size = format.bytesPerChannel();
    if (size == 4) {
      return of(scalar, size, null);
    }
    return switch (format.channelType()) {
      case UINT -> narrow(false, 8 * size, size);
      case SINT -> narrow(true, 8 * size, size);
      case UNORM -> normalized("unorm", "u", 8 * size);
      case SNORM -> normalized("snorm", "i", 8 * size);
      default -> of(Type.Scalar.HALF, size, null);
    };
  }

  private static Codec word(String name, String typedArray) {
    return Codec.simple("sg." + name, name, "number", typedArray);
  }

  private static Codec narrow(boolean signed, int bits, int size) {
    String name = (signed ? "i" : "u") + bits;
    String code = "sg.narrow(\"" + name + "\", " + size + ")";
    return Codec.simple(code, name, "number", (signed ? "Int" : "Uint") + bits + "Array");
  }

  private static Codec normalized(String kind, String letter, int bits) {
    return Codec.simple("sg.normalized(\"" + letter + bits + "\")", kind + bits, "number", "");
  }
}
