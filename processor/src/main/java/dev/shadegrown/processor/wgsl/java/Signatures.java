package dev.shadegrown.processor.wgsl.java;

import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.wgsl.WgslFile;
import dev.shadegrown.processor.wgsl.WgslSource;
import dev.shadegrown.processor.wgsl.WgslType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The Java methods that stand for WGSL functions. A pointer is to an array of one. */
public final class Signatures {
  private Signatures() {}

  /** The type of the Java value that is passed for a parameter. */
  public static WgslType passed(WgslType parameter) {
    if (!(parameter instanceof WgslType.Pointer pointer)) {
      return parameter;
    }
    return pointer.target() instanceof WgslType.Array
        ? pointer.target()
        : new WgslType.Array(pointer.target(), 1, null);
  }

  /** Throws unless Java code can pass each parameter of a function and take its result. */
  public static void requireCallable(WgslFile.Function function, WgslSource source) {
    List<WgslType> types =
        new ArrayList<>(Lists.map(function.parameters(), WgslFile.Parameter::type));
    if (function.result() != null) {
      types.add(function.result());
    }
    for (WgslType type : types) {
      if (!isPassable(type, new HashSet<>())) {
        throw source.error(
            function.position(),
            "Java code cannot pass or take a "
                + type
                + "; wrap "
                + function.name()
                + " in a function of 32-bit values, sampled textures, samplers and ptr<function>");
      }
    }
  }

  private static boolean isPassable(WgslType type, Set<WgslType> seen) {
    if (type instanceof WgslType.Pointer pointer) {
      return pointer.space().equals("function") && isPassable(pointer.target(), seen);
    } else if (type instanceof WgslType.Opaque opaque) {
      return opaque.java() instanceof Type.Texture || opaque.java() instanceof Type.Handle;
    } else if (type instanceof WgslType.Array array) {
      return array.length() > 0
          && array.overrideLength() == null
          && isPassable(array.element(), seen);
    } else if (type instanceof WgslType.Struct struct) {
      return !seen.add(struct) || Lists.all(struct.members(), one -> isPassable(one.type(), seen));
    }
    WgslType.Scalar scalar = type.scalar();
    return scalar != null && scalar.size() == 4 && !(type instanceof WgslType.Atomic);
  }

  /** Each parameter, with its type. */
  public static List<String> parameters(WgslFile.Function function, JavaSpelling spelling) {
    List<String> declared = new ArrayList<>();
    for (String name :
        JavaNames.variables(Lists.map(function.parameters(), WgslFile.Parameter::name))) {
      WgslFile.Parameter parameter = function.parameters().get(declared.size());
      declared.add(spelling.type(passed(parameter.type()), parameter.position()) + " " + name);
    }
    return declared;
  }

  /** What comes before the parameters. */
  public static String head(WgslFile.Function function, String name, JavaSpelling spelling) {
    WgslType result = function.result();
    return "static native "
        + (result == null ? "void" : spelling.type(result, function.position()))
        + " "
        + name;
  }
}
