package dev.shadegrown.processor.emit.binder;

import dev.shadegrown.ComparisonSampler;
import dev.shadegrown.NonFilteringSampler;
import dev.shadegrown.Sampler;
import dev.shadegrown.TexelFormat;
import dev.shadegrown.processor.emit.java.JavaTypes;
import dev.shadegrown.processor.ir.JavaName;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.layout.Slot;
import java.util.Locale;

/** The runtime's classes, and which of them each kind of component takes. */
final class RuntimeTypes {
  static final String PACKAGE = "dev.shadegrown.runtime";
  static final String GPU = named("Gpu");
  static final String BINDER = named("Binder");
  static final String GROUP_BINDER = named("GroupBinder");
  static final String DRAW = named("Draw");
  static final String DRAW_STATE = named("DrawState");
  static final String ANY_BUFFER = named("GpuBuffer") + "<?>";

  private RuntimeTypes() {}

  static String named(String simpleName) {
    return JavaTypes.named(PACKAGE, simpleName);
  }

  /** The simple name of a shader's or a shared group's binder. */
  static String binderName(JavaName java) {
    return java.flat() + "Gpu";
  }

  /** What the host passes for a binding. */
  static String resource(Slot slot) {
    Type type = slot.variable().type();
    if (type instanceof Type.Texture texture) {
      String vector = JavaTypes.of(new Type.Vector(texture.element(), 4));
      return texture(
          texture.dimension(),
          texture.depth()
              ? named("GpuFormat") + ".Depth"
              : "? extends " + JavaTypes.named(TexelFormat.class) + "<" + vector + ">");
    }
    if (type instanceof Type.StorageTexture texture) {
      StringBuilder name = new StringBuilder();
      for (String word : texture.format().name().split("_", -1)) {
        name.append(word.charAt(0)).append(word.substring(1).toLowerCase(Locale.ROOT));
      }
      return texture(texture.dimension(), JavaTypes.named("dev.shadegrown", name.toString()));
    }
    if (type instanceof Type.Handle handle) {
      return JavaTypes.named(
          handle == Type.Handle.SAMPLER
              ? Sampler.class
              : handle == Type.Handle.COMPARISON_SAMPLER
                  ? ComparisonSampler.class
                  : NonFilteringSampler.class);
    }
    if (slot.entry().hasDynamicOffset()) {
      return bufferOfMany(type);
    }
    boolean atomic =
        type instanceof Type.Atomic
            || (type instanceof Type.Array array && array.element() instanceof Type.Atomic);
    return buffer(atomic ? "int[]" : JavaTypes.boxed(type));
  }

  static String bufferOfMany(Type element) {
    return buffer(JavaTypes.of(element) + "[]");
  }

  private static String buffer(String contents) {
    return JavaTypes.isErased(contents) ? ANY_BUFFER : named("GpuBuffer") + "<" + contents + ">";
  }

  private static String texture(Type.Dimension dimension, String format) {
    String name =
        switch (dimension) {
          case D1 -> "GpuTexture1D";
          case D2 -> "GpuTexture2D";
          case D2_ARRAY -> "GpuTexture2DArray";
          case D2_MULTISAMPLED -> "GpuMultisampledTexture2D";
          case D3 -> "GpuTexture3D";
          case CUBE -> "GpuTextureCube";
          case CUBE_ARRAY -> "GpuTextureCubeArray";
        };
    return named(name) + "<" + format + ">";
  }
}
