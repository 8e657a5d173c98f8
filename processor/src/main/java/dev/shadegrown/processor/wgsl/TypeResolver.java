package dev.shadegrown.processor.wgsl;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.Access;
import dev.shadegrown.TextureFormat;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.wgsl.Expression.Name;
import dev.shadegrown.processor.wgsl.WgslType.Scalar;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives the types that are written their meaning and their layout. */
final class TypeResolver {
  /** WGSL promises 15. */
  static final int MAX_DEPTH = 60;

  private static final int MAX_SIZE = Integer.MAX_VALUE - (1 << 16);

  /** The columns if it is a matrix, the rows, and a letter for the components. */
  static final Pattern VECTOR_OR_MATRIX = Pattern.compile("(?:vec|mat([234])x)([234])([fhiu]?)");

  private static final Pattern TEXTURE = Pattern.compile("texture_(depth_|storage_|)(\\w+)");
  private static final Map<String, Scalar> SCALARS =
      Map.of(
          "bool", Scalar.BOOL,
          "i32", Scalar.I32,
          "u32", Scalar.U32,
          "f32", Scalar.F32,
          "f16", Scalar.F16,
          "i64", Scalar.I64,
          "u64", Scalar.U64,
          "f64", Scalar.F64);
  private static final Map<String, Type> HANDLES =
      Map.of(
          "sampler", Type.Handle.SAMPLER,
          "sampler_comparison", Type.Handle.COMPARISON_SAMPLER,
          "texture_external", Type.Handle.EXTERNAL_TEXTURE);
  private static final Map<String, Type.Dimension> DIMENSIONS =
      Map.of(
          "1d", Type.Dimension.D1,
          "2d", Type.Dimension.D2,
          "2d_array", Type.Dimension.D2_ARRAY,
          "multisampled_2d", Type.Dimension.D2_MULTISAMPLED,
          "3d", Type.Dimension.D3,
          "cube", Type.Dimension.CUBE,
          "cube_array", Type.Dimension.CUBE_ARRAY);

  /** The formats of storage textures that Java has a class for. */
  private static final Pattern STORAGE_FORMAT =
      Pattern.compile(
          "(r|rg|rgba)32(uint|sint|float)|rgba16(uint|sint|float)|rgba8([us](norm|int))|bgra8unorm");

  final Evaluator constants;
  private final WgslSource source;
  private final Map<String, Declaration> declared;
  private final Map<String, WgslType> named = new HashMap<>();

  TypeResolver(WgslSource source, Map<String, Declaration> declared) {
    this.source = source;
    this.declared = declared;
    constants = new Evaluator(source, declared, this);
  }

  /** Defines an alias or a struct, once all that it uses is defined. */
  void define(Declaration declaration, Comments comments) {
    named.put(
        declaration.name(),
        declaration.kind == Declaration.Kind.ALIAS
            ? of(requireNonNull(declaration.type))
            : struct(declaration, comments));
  }

  /** Whether a name is that of a type. */
  boolean isType(String name) {
    return declared.containsKey(name)
        ? named.containsKey(name)
        : SCALARS.containsKey(name)
            || name.equals("array")
            || VECTOR_OR_MATRIX.matcher(name).matches();
  }

  WgslType of(Expression written) {
    if (!(written.bare() instanceof Name name)) {
      throw source.error(written.start(), "expected a type");
    }
    String text = name.text();
    WgslType plain = declared.containsKey(text) ? named.get(text) : SCALARS.get(text);
    if (plain == null && !declared.containsKey(text)) {
      return generated(name);
    }
    if (plain == null) {
      throw source.error(name.start(), text + " is not a type");
    }
    arguments(name, 0, 0);
    return plain;
  }

  private WgslType generated(Name name) {
    String text = name.text();
    Matcher shape = VECTOR_OR_MATRIX.matcher(text);
    if (shape.matches()) {
      return vectorOrMatrix(name, shape);
    }
    if (HANDLES.containsKey(text)) {
      arguments(name, 0, 0);
      return new WgslType.Opaque(text, HANDLES.get(text), Access.INFERRED);
    }
    Matcher texture = TEXTURE.matcher(text);
    if (texture.matches()) {
      return texture(name, texture.group(1), requireNonNull(DIMENSIONS.get(texture.group(2))));
    }
    return switch (text) {
      case "array" -> array(name);
      case "atomic" ->
          new WgslType.Atomic(scalar(name, Scalar.I32, Scalar.U32, Scalar.I64, Scalar.U64));
      case "ptr" -> {
        List<Expression> arguments = arguments(name, 2, 3);
        yield new WgslType.Pointer(((Name) arguments.get(0)).text(), pointee(arguments.get(1)));
      }
      case "buffer", "binding_array" -> new WgslType.Opaque(text, null, Access.INFERRED);
      default -> throw source.error(name.start(), text + " is not a type");
    };
  }

  private WgslType pointee(Expression written) {
    WgslType target = of(written);
    if (target instanceof WgslType.Pointer) {
      throw source.error(written.start(), "a pointer cannot point to a pointer");
    }
    return target;
  }

  private List<Expression> arguments(Name name, int least, int most) {
    int count = name.arguments().size();
    if (count < least || count > most) {
      String wanted = most == 0 ? "no" : least == most ? "" + most : least + " or " + most;
      throw source.error(
          name.start(),
          name.text() + " takes " + wanted + " template argument" + (most == 1 ? "" : "s"));
    }
    return name.arguments();
  }

  private Scalar scalar(Name name, Scalar... allowed) {
    Expression argument = arguments(name, 1, 1).get(0);
    WgslType given = of(argument);
    if (!(given instanceof Scalar scalar) || !List.of(allowed).contains(scalar)) {
      throw source.error(argument.start(), "there is no " + name.text() + " of " + given);
    }
    return scalar;
  }

  private WgslType vectorOrMatrix(Name name, Matcher shape) {
    boolean matrix = shape.group(1) != null;
    Scalar scalar;
    if (shape.group(3).isEmpty()) {
      scalar =
          matrix ? scalar(name, Scalar.F32, Scalar.F16, Scalar.F64) : scalar(name, Scalar.values());
    } else {
      arguments(name, 0, 0);
      scalar =
          List.of(Scalar.F32, Scalar.F16, Scalar.I32, Scalar.U32)
              .get("fhiu".indexOf(shape.group(3)));
    }
    var vector = new WgslType.Vector(scalar, Integer.parseInt(shape.group(2)));
    return matrix ? new WgslType.Matrix(vector, Integer.parseInt(shape.group(1))) : vector;
  }

  private WgslType texture(Name name, String kind, Type.Dimension dimension) {
    if (kind.equals("depth_")) {
      arguments(name, 0, 0);
      Type java = new Type.Texture(dimension, Type.Scalar.FLOAT, true);
      return new WgslType.Opaque(name.text(), java, Access.INFERRED);
    }
    if (kind.isEmpty()) {
      Scalar texel = scalar(name, Scalar.F32, Scalar.I32, Scalar.U32);
      Type.Scalar element =
          texel == Scalar.F32
              ? Type.Scalar.FLOAT
              : texel == Scalar.I32 ? Type.Scalar.INT : Type.Scalar.UINT;
      Type java = new Type.Texture(dimension, element, false);
      return new WgslType.Opaque(name.text() + "<" + texel + ">", java, Access.INFERRED);
    }
    Name format = (Name) arguments(name, 2, 2).get(0);
    Name access = (Name) name.arguments().get(1);
    if (!Words.PREDECLARED.contains(format.text())
        || !format.text().matches(".*(norm|int|float)")) {
      throw source.error(format.start(), "WGSL has no texel format " + format.text());
    }
    Type java =
        Stream.of(TextureFormat.values())
            .filter(known -> known.spelling().equals(format.text()))
            .filter(known -> STORAGE_FORMAT.matcher(known.spelling()).matches())
            .map(known -> new Type.StorageTexture(dimension, known))
            .findFirst()
            .orElse(null);
    return new WgslType.Opaque(
        name.text() + "<" + format.text() + ", " + access.text() + ">",
        java,
        access(access.text(), access.start()));
  }

  Access access(String mode, int position) {
    if (!Set.of("read", "write", "read_write").contains(mode)) {
      throw source.error(position, "an access mode is read, write or read_write, not " + mode);
    }
    return Access.valueOf(mode.toUpperCase(Locale.ROOT));
  }

  private WgslType array(Name name) {
    List<Expression> arguments = arguments(name, 1, 2);
    WgslType element = part(arguments.get(0), false);
    if (arguments.size() == 1) {
      return new WgslType.Array(element, 0, null);
    }
    Expression count = arguments.get(1);
    boolean overridden = constants.readsOverride(count);
    int length = overridden ? constants.byDefault(count) : constants.integer(count, 1, "a length");
    bounded((long) length * element.stride(), name.start());
    return new WgslType.Array(
        element, length, overridden ? source.text().substring(count.start(), count.end()) : null);
  }

  /** The type of an element or a member; only a struct's last member may be {@code open}. */
  private WgslType part(Expression written, boolean open) {
    WgslType type = of(written);
    String fault = null;
    if (type instanceof WgslType.Opaque || type instanceof WgslType.Pointer) {
      fault = "an array or a struct cannot hold a " + type;
    } else if (type.tail() != null && !(open && type instanceof WgslType.Array)) {
      fault = "only the last member of a buffer's own struct may be an array with no length";
    } else if (type instanceof WgslType.Array array && array.overrideLength() != null) {
      fault = "only the whole of a workgroup variable can take its length from an override";
    } else if (type.traits().depth() >= MAX_DEPTH) {
      fault = "types can nest at most " + MAX_DEPTH + " deep";
    }
    if (fault != null) {
      throw source.error(written.start(), fault);
    }
    return type;
  }

  private WgslType struct(Declaration struct, Comments comments) {
    List<WgslType.Member> members = new ArrayList<>();
    Set<String> names = new HashSet<>();
    var traits = new WgslType.Traits(0, false, true);
    int alignment = 1;
    long end = 0;
    for (Declaration.Field field : struct.fields) {
      int at = field.name().start();
      if (!names.add(field.name().text())) {
        throw source.error(at, field.name().text() + " is declared twice here; rename one");
      }
      WgslType type = part(field.type(), members.size() == struct.fields.size() - 1);
      int align = stated(field, "align", type.alignment());
      if (Integer.bitCount(align) != 1) {
        throw source.error(field.start(), "an alignment is a power of two, not " + align);
      }
      if (type.tail() != null && Attribute.find(field.attributes(), "size") != null) {
        throw source.error(field.start(), "an array with no length has no @size");
      }
      int offset = bounded(WgslType.roundUp(end, align), at);
      int size = stated(field, "size", type.size());
      String doc = comments.about(field.start(), field.type().end());
      members.add(new WgslType.Member(field.name().text(), type, offset, size, doc, at));
      end = (long) offset + size;
      alignment = Math.max(alignment, align);
      WgslType.Traits own = type.traits();
      traits =
          new WgslType.Traits(
              Math.max(traits.depth(), own.depth() + 1),
              traits.atomic() || own.atomic(),
              traits.hostShareable() && own.hostShareable());
    }
    boolean open = members.get(members.size() - 1).type().tail() != null;
    int at = struct.name.start();
    return new WgslType.Struct(
        struct.name(),
        List.copyOf(members),
        bounded(open ? end : WgslType.roundUp(end, alignment), at),
        alignment,
        traits,
        comments.about(struct.start, struct.end),
        at);
  }

  /** The number in a member's attribute, which may only raise its type's own. */
  private int stated(Declaration.Field field, String name, int own) {
    @Nullable Attribute attribute = Attribute.find(field.attributes(), name);
    return attribute == null
        ? own
        : constants.integer(attribute.arguments().get(0), own, "this member's @" + name);
  }

  private int bounded(long bytes, int position) {
    if (bytes > MAX_SIZE) {
      throw source.error(position, "this takes " + bytes + " bytes; a type must stay under 2 GiB");
    }
    return (int) bytes;
  }
}
