package dev.shadegrown.processor.wgsl.java;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.Access;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.TypeNames;
import dev.shadegrown.processor.wgsl.WgslFile;
import dev.shadegrown.processor.wgsl.WgslSource;
import dev.shadegrown.processor.wgsl.WgslType;
import dev.shadegrown.processor.wgsl.WgslType.Scalar;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Writes the Java declarations that match WGSL's. */
public final class JavaSpelling {
  private final WgslSource source;
  private final Function<WgslType.Struct, String> classNames;
  private final Set<String> imports = new TreeSet<>();
  private final Map<WgslType, Integer> alignments = new HashMap<>();

  /** Spells each struct by the name that {@code classNames} gives it. */
  public JavaSpelling(WgslSource source, Function<WgslType.Struct, String> classNames) {
    this.source = source;
    this.classNames = classNames;
  }

  /** Spells each struct by its own name, as for a message. */
  public JavaSpelling(WgslSource source) {
    this(source, struct -> JavaNames.type(struct.name()));
  }

  /** The qualified names of the library classes in all that it has written. */
  public Set<String> imports() {
    return imports;
  }

  /** The name of one of the API's classes. */
  public String api(String name) {
    imports.add(
        (name.startsWith("Atomic") ? "java.util.concurrent.atomic." : "dev.shadegrown.") + name);
    return name;
  }

  /** An annotation of the API with no value, and a space. */
  public String annotation(String name) {
    return "@" + api(name) + " ";
  }

  /** An annotation of the API with a value, and a space. */
  public String annotation(String name, Object value) {
    return "@" + api(name) + "(" + value + ") ";
  }

  /** The Java type of a number or a vector; null if there is none. */
  public static @Nullable Type numeric(WgslType type) {
    Scalar scalar = type.scalar();
    if (scalar == null || type instanceof WgslType.Matrix) {
      return null;
    }
    Type.Scalar own =
        switch (scalar) {
          case BOOL -> Type.Scalar.BOOL;
          case I32, ABSTRACT_INT -> Type.Scalar.INT;
          case U32 -> Type.Scalar.UINT;
          case F32, ABSTRACT_FLOAT -> Type.Scalar.FLOAT;
          case F16 -> Type.Scalar.HALF;
          case I64, U64 -> Type.Scalar.LONG;
          case F64 -> Type.Scalar.DOUBLE;
        };
    if (type instanceof WgslType.Vector vector) {
      return own.wide() ? null : new Type.Vector(own, vector.count());
    }
    return own;
  }

  /**
   * A type with the annotations that it needs.
   *
   * @param position where to report that there is none
   */
  public String type(WgslType whole, int position) {
    List<Integer> lengths = new ArrayList<>();
    WgslType type = whole;
    for (; type instanceof WgslType.Array array; type = array.element()) {
      lengths.add(array.length());
    }
    if (type instanceof WgslType.Matrix matrix && matrix.scalar() == Scalar.F16) {
      lengths.add(matrix.columns());
      type = matrix.column();
    }
    String length = lengths.toString().replace('[', '{').replace(']', '}');
    String annotations =
        (type.scalar() == Scalar.U32 && !(type instanceof WgslType.Vector)
                ? annotation("Unsigned")
                : "")
            + (type.scalar() == Scalar.F16 ? annotation("Half") : "")
            + (lengths.isEmpty() || lengths.equals(List.of(0))
                ? ""
                : annotation("Length", lengths.size() == 1 ? lengths.get(0) : length));
    boolean lone = lengths.isEmpty() && type instanceof WgslType.Atomic && type.size() == 4;
    return annotations
        + (lone ? api("AtomicInteger") : element(type, position))
        + "[]".repeat(lengths.size());
  }

  private String element(WgslType type, int position) {
    if (type instanceof WgslType.Struct struct) {
      return classNames.apply(struct);
    }
    Type java =
        type instanceof WgslType.Opaque opaque
            ? opaque.java()
            : type instanceof WgslType.Matrix matrix && matrix.scalar() == Scalar.F32
                ? new Type.Matrix(matrix.columns(), matrix.column().count())
                : numeric(type);
    if (java == null) {
      throw source.error(
          position,
          "Java has no type for "
              + type
              + (type.scalar() != null
                  ? "; use 32-bit numbers here"
                  : type.toString().startsWith("texture_storage")
                      ? "; use a format of core WebGPU, such as rgba8unorm"
                      : "; declare a binding of a plain type for each thing in it"));
    }
    if (java.opaque()) {
      return opaque(java);
    }
    return java instanceof Type.Scalar ? TypeNames.java(java) : api(TypeNames.java(java));
  }

  /** The class of a texture or a sampler. */
  public String opaque(Type type) {
    if (type instanceof Type.Texture texture) {
      return texture.depth()
          ? api("Depth" + textureClass(texture.dimension()))
          : api(textureClass(texture.dimension()))
              + "<"
              + api(TypeNames.java(new Type.Vector(texture.element(), 4)))
              + ">";
    }
    if (type instanceof Type.StorageTexture texture) {
      return api("Storage" + textureClass(texture.dimension()))
          + "<"
          + api(JavaNames.type(texture.format().name()))
          + ">";
    }
    return api(JavaNames.type(type.toString().toLowerCase(Locale.ROOT)));
  }

  private static String textureClass(Type.Dimension dimension) {
    return switch (dimension) {
      case D1 -> "Texture1D";
      case D2 -> "Texture2D";
      case D2_ARRAY -> "Texture2DArray";
      case D2_MULTISAMPLED -> "MultisampledTexture2D";
      case D3 -> "Texture3D";
      case CUBE -> "TextureCube";
      case CUBE_ARRAY -> "TextureCubeArray";
    };
  }

  /** The annotation that gives a binding's address space and access, and a space. */
  public String space(WgslFile.Binding binding) {
    return binding.uniform()
        ? annotation("Uniform")
        : binding.access() == Access.INFERRED
            ? ""
            : annotation("Storage", api("Access") + "." + binding.access().name());
  }

  /** The annotated type of the component for an override. */
  public String constant(WgslFile.Constant override) {
    Scalar type = override.type() == Scalar.F16 ? Scalar.F32 : override.type();
    return annotation("Constant") + type(type, override.position());
  }

  /** The annotated type of the vertex attribute for an input. */
  public String attribute(WgslFile.Port input) {
    return annotation("Location", requireNonNull(input.location()))
        + type(input.type(), input.position());
  }

  /** The annotated type of each member, pinned where Java's own layout would differ. */
  public List<String> memberTypes(WgslType.Struct struct) {
    List<String> types = new ArrayList<>();
    int end = 0;
    for (WgslType.Member member : struct.members()) {
      boolean moved = member.offset() != WgslType.roundUp(end, ownAlignment(member.type()));
      types.add(
          (moved ? annotation("Offset", member.offset()) : "")
              + (member.size() == member.type().size() ? "" : annotation("Size", member.size()))
              + type(member.type(), member.position()));
      end = member.offset() + member.size();
    }
    return types;
  }

  /** The annotation that pins a struct's size and a space, if Java's own size would differ. */
  public String size(WgslType.Struct struct) {
    WgslType.Member last = struct.members().get(struct.members().size() - 1);
    long own = WgslType.roundUp((long) last.offset() + last.size(), ownAlignment(struct));
    return struct.tail() != null || own == struct.size() ? "" : annotation("Size", struct.size());
  }

  /** The names of a struct's members. */
  public static List<String> memberNames(WgslType.Struct struct) {
    return JavaNames.variables(Lists.map(struct.members(), WgslType.Member::name));
  }

  /** A whole record on one line. */
  public String record(String name, WgslType.Struct struct) {
    List<String> types = memberTypes(struct);
    List<String> components = new ArrayList<>();
    memberNames(struct).forEach(own -> components.add(types.get(components.size()) + " " + own));
    return size(struct) + "record " + name + "(" + String.join(", ", components) + ") {}";
  }

  /** The alignment that a type has in Java, which has nothing like {@code @align}. */
  private int ownAlignment(WgslType type) {
    if (type instanceof WgslType.Array array) {
      return ownAlignment(array.element());
    }
    if (type instanceof WgslType.Struct struct && !alignments.containsKey(type)) {
      int most = 1;
      for (WgslType.Member member : struct.members()) {
        most = Math.max(most, ownAlignment(member.type()));
      }
      alignments.put(type, most);
    }
    return type instanceof WgslType.Struct
        ? requireNonNull(alignments.get(type))
        : type.alignment();
  }
}
