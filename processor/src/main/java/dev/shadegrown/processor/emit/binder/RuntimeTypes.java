package dev.shadegrown.processor.emit.binder;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.WildcardTypeName;
import dev.shadegrown.ComparisonSampler;
import dev.shadegrown.NonFilteringSampler;
import dev.shadegrown.Sampler;
import dev.shadegrown.TexelFormat;
import dev.shadegrown.processor.emit.java.JavaTypes;
import dev.shadegrown.processor.ir.JavaName;
import dev.shadegrown.processor.ir.ShaderDecl;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Variable;
import java.util.Locale;

/** The runtime's classes, and which of them each kind of component takes. */
final class RuntimeTypes {
  static final ClassName GPU = named("Gpu");
  static final ClassName BINDER = named("Binder");
  static final ClassName GROUP_BINDER = named("GroupBinder");
  static final ClassName DRAW = named("Draw");
  static final ClassName DRAW_STATE = named("DrawState");
  static final TypeName ANY_BUFFER =
      ParameterizedTypeName.get(named("GpuBuffer"), WildcardTypeName.subtypeOf(Object.class));

  private RuntimeTypes() {}

  static ClassName named(String simpleName) {
    return ClassName.get("dev.shadegrown.runtime", simpleName);
  }

  static ClassName binderOf(JavaName java) {
    return ClassName.get(java.packageName(), java.flat() + "Gpu");
  }

  /**
   * Whether the host passes a value, and no resource. In a shared group, only materials have some.
   */
  static boolean takesValue(ShaderDecl.Binding binding) {
    return binding.variable().kind() != Variable.Kind.BINDING
        || (binding.plain() && !binding.materials().isEmpty());
  }

  /** What the host passes for a binding. */
  static TypeName argument(ShaderDecl.Binding binding) {
    Type type = binding.variable().type();
    if (takesValue(binding)) {
      return JavaTypes.of(type);
    }
    if (type instanceof Type.Texture texture) {
      TypeName vector = JavaTypes.of(new Type.Vector(texture.element(), 4));
      return texture(
          texture.dimension(),
          texture.depth()
              ? named("GpuFormat").nestedClass("Depth")
              : WildcardTypeName.subtypeOf(
                  ParameterizedTypeName.get(ClassName.get(TexelFormat.class), vector)));
    }
    if (type instanceof Type.StorageTexture texture) {
      StringBuilder name = new StringBuilder();
      for (String word : texture.format().name().split("_", -1)) {
        name.append(word.charAt(0)).append(word.substring(1).toLowerCase(Locale.ROOT));
      }
      return texture(texture.dimension(), ClassName.get("dev.shadegrown", name.toString()));
    }
    if (type instanceof Type.Handle handle) {
      return ClassName.get(
          handle == Type.Handle.SAMPLER
              ? Sampler.class
              : handle == Type.Handle.COMPARISON_SAMPLER
                  ? ComparisonSampler.class
                  : NonFilteringSampler.class);
    }
    if (binding.options().dynamic()) {
      return bufferOfMany(type);
    }
    boolean atomic =
        type instanceof Type.Atomic
            || (type instanceof Type.Array array && array.element() instanceof Type.Atomic);
    return buffer(atomic ? ArrayTypeName.of(int.class) : JavaTypes.of(type).box());
  }

  static TypeName bufferOfMany(Type element) {
    return buffer(ArrayTypeName.of(JavaTypes.of(element)));
  }

  private static TypeName buffer(TypeName contents) {
    TypeName innermost = contents;
    while (innermost instanceof ArrayTypeName array) {
      innermost = array.componentType();
    }
    return innermost.equals(ClassName.OBJECT)
        ? ANY_BUFFER
        : ParameterizedTypeName.get(named("GpuBuffer"), contents);
  }

  private static TypeName texture(Type.Dimension dimension, TypeName format) {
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
    return ParameterizedTypeName.get(named(name), format);
  }
}
