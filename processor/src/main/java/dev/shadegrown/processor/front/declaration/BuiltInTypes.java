package dev.shadegrown.processor.front.declaration;

import dev.shadegrown.TextureFormat;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Type.Dimension;
import dev.shadegrown.processor.ir.Type.Scalar;
import java.util.HashMap;
import java.util.Map;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** The classes of the JDK and the DSL that stand for shader types. */
final class BuiltInTypes {
  private static final String DSL = "dev.shadegrown.";
  private static final Map<String, Type> PLAIN = new HashMap<>();
  private static final Map<String, Dimension> SAMPLED = new HashMap<>();
  private static final Map<String, Dimension> STORAGE = new HashMap<>();

  static {
    Map.of(
            "Boolean",
            Scalar.BOOL,
            "Byte",
            Scalar.BYTE,
            "Short",
            Scalar.SHORT,
            "Character",
            Scalar.CHAR,
            "Integer",
            Scalar.INT,
            "Long",
            Scalar.LONG,
            "Float",
            Scalar.FLOAT,
            "Double",
            Scalar.DOUBLE)
        .forEach((name, type) -> PLAIN.put("java.lang." + name, type));
    Type atomic = new Type.Atomic(Scalar.INT);
    PLAIN.put("java.util.concurrent.atomic.AtomicInteger", atomic);
    PLAIN.put(
        "java.util.concurrent.atomic.AtomicIntegerArray",
        new Type.Array(atomic, Type.Array.RUNTIME));
    for (int n = 2; n <= 4; n++) {
      PLAIN.put(DSL + "Vec" + n, new Type.Vector(Scalar.FLOAT, n));
      PLAIN.put(DSL + "IVec" + n, new Type.Vector(Scalar.INT, n));
      PLAIN.put(DSL + "UVec" + n, new Type.Vector(Scalar.UINT, n));
      PLAIN.put(DSL + "BVec" + n, new Type.Vector(Scalar.BOOL, n));
      for (int rows = 2; rows <= 4; rows++) {
        PLAIN.put(DSL + "Mat" + n + (rows == n ? "" : "x" + rows), new Type.Matrix(n, rows));
      }
    }
    PLAIN.put(DSL + "Sampler", Type.Handle.SAMPLER);
    PLAIN.put(DSL + "NonFilteringSampler", Type.Handle.NON_FILTERING_SAMPLER);
    PLAIN.put(DSL + "ComparisonSampler", Type.Handle.COMPARISON_SAMPLER);
    PLAIN.put(DSL + "ExternalTexture", Type.Handle.EXTERNAL_TEXTURE);
    Map.of(
            "Texture1D",
            Dimension.D1,
            "Texture2D",
            Dimension.D2,
            "Texture2DArray",
            Dimension.D2_ARRAY,
            "MultisampledTexture2D",
            Dimension.D2_MULTISAMPLED,
            "Texture3D",
            Dimension.D3,
            "TextureCube",
            Dimension.CUBE,
            "TextureCubeArray",
            Dimension.CUBE_ARRAY)
        .forEach(
            (name, dimension) -> {
              SAMPLED.put(DSL + name, dimension);
              STORAGE.put(DSL + "Storage" + name, dimension);
              PLAIN.put(DSL + "Depth" + name, new Type.Texture(dimension, Scalar.FLOAT, true));
            });
  }

  private BuiltInTypes() {}

  static @Nullable Scalar primitive(TypeKind kind) {
    return switch (kind) {
      case VOID -> Scalar.VOID;
      case BOOLEAN -> Scalar.BOOL;
      case BYTE -> Scalar.BYTE;
      case SHORT -> Scalar.SHORT;
      case CHAR -> Scalar.CHAR;
      case INT -> Scalar.INT;
      case LONG -> Scalar.LONG;
      case FLOAT -> Scalar.FLOAT;
      case DOUBLE -> Scalar.DOUBLE;
      default -> null;
    };
  }

  /** The shader type of a built-in class; null for any other class. */
  static @Nullable Type of(DeclaredType type) throws InvalidDeclaration {
    String name = name(type);
    Dimension sampled = SAMPLED.get(name);
    if (sampled != null && type.getTypeArguments().isEmpty()) {
      return new Type.Texture(sampled, Scalar.FLOAT, false);
    }
    if (sampled != null) {
      if (PLAIN.get(argument(type)) instanceof Type.Vector texel
          && texel.size() == 4
          && texel.element() != Scalar.BOOL) {
        return new Type.Texture(sampled, texel.element(), false);
      }
      throw new InvalidDeclaration(
          DeclarationTag.DATA_TYPE,
          "a texture's texels are Vec4, IVec4 or UVec4; write "
              + type.asElement().getSimpleName()
              + "<Vec4>");
    }
    Dimension storage = STORAGE.get(name);
    if (storage != null) {
      String format = argument(type);
      for (TextureFormat candidate : TextureFormat.values()) {
        if (format.equalsIgnoreCase(DSL + candidate.spelling())) {
          return new Type.StorageTexture(storage, candidate);
        }
      }
      throw new InvalidDeclaration(
          DeclarationTag.DATA_TYPE,
          "a storage texture must name its format; write, say, "
              + type.asElement().getSimpleName()
              + "<Rgba8Unorm>");
    }
    return PLAIN.get(name);
  }

  /** Whether a class is a texture or a sampler, whatever its type arguments. */
  static boolean isOpaque(DeclaredType type) {
    String name = name(type);
    Type plain = PLAIN.get(name);
    return plain != null ? plain.opaque() : SAMPLED.containsKey(name) || STORAGE.containsKey(name);
  }

  /** The canonical name of a class type, or empty. */
  static String name(TypeMirror type) {
    return type instanceof DeclaredType declared
            && declared.asElement() instanceof TypeElement element
        ? element.getQualifiedName().toString()
        : "";
  }

  private static String argument(DeclaredType type) {
    return type.getTypeArguments().isEmpty() ? "" : name(type.getTypeArguments().get(0));
  }
}
