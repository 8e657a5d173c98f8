package dev.shadegrown.internal.cpu;

import static java.util.Objects.requireNonNullElse;

import dev.shadegrown.BindGroup;
import dev.shadegrown.DepthTexture2D;
import dev.shadegrown.DepthTexture2DArray;
import dev.shadegrown.DepthTextureCube;
import dev.shadegrown.DepthTextureCubeArray;
import dev.shadegrown.Fallback;
import dev.shadegrown.Texture;
import dev.shadegrown.Texture1D;
import dev.shadegrown.Texture2D;
import dev.shadegrown.Texture2DArray;
import dev.shadegrown.Texture3D;
import dev.shadegrown.TextureCube;
import dev.shadegrown.TextureCubeArray;
import dev.shadegrown.TextureFormat;
import dev.shadegrown.Vec4;
import java.lang.reflect.Field;
import java.lang.reflect.ParameterizedType;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gives the JVM the texture that a GPU binds for one that was left out. */
final class FallbackTextures {
  private static final float[] WHITE = {1, 1, 1, 1};

  /** A shared group, and the most materials that the compiler lets nest. */
  private static final int MAX_DEPTH = 17;

  /** The fields of a class of the user's that may be a texture or hold one. */
  private static final ClassValue<List<Field>> FIELDS =
      new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
          return HalfRounding.fields(type).stream()
              .filter(field -> mayHoldTextures(field.getType(), new HashSet<>()))
              .toList();
        }
      };

  private FallbackTextures() {}

  /** Returns the shader, or if it leaves a texture out, a copy that has them all. */
  static Object fill(Object shader) {
    if (FIELDS.get(shader.getClass()).isEmpty()) {
      return shader;
    }
    try {
      return fill(shader, null, MAX_DEPTH);
    } catch (IllegalAccessException e) {
      throw new LinkageError("cannot reach the fields of " + shader.getClass() + " again", e);
    }
  }

  /** Fills an object, which is a material if there is a {@code colour} for its textures. */
  @SuppressWarnings("ReferenceEquality") // Only a copy is another object.
  private static Object fill(Object owner, float @Nullable [] colour, int depth)
      throws IllegalAccessException {
    Map<String, Object> changes = new HashMap<>();
    for (Field field : FIELDS.get(owner.getClass())) {
      Object value = field.get(owner);
      Fallback stated = field.getAnnotation(Fallback.class);
      float[] texel = stated != null ? stated.value() : colour;
      Object filled = value;
      if (value == null && texel != null) {
        filled = textureFor(field, texel);
      } else if (value != null && !(value instanceof Texture) && depth > 0) {
        boolean group = value.getClass().isAnnotationPresent(BindGroup.class);
        filled = fill(value, group ? null : requireNonNullElse(texel, WHITE), depth - 1);
      }
      if (filled != null && filled != value) {
        changes.put(field.getName(), filled);
      }
    }
    return changes.isEmpty() ? owner : Copier.with(owner, changes);
  }

  /** {@code Object} is the erasure of a type argument. */
  private static boolean mayHoldTextures(Class<?> type, Set<Class<?>> seen) {
    return Texture.class.isAssignableFrom(type)
        || type == Object.class
        || (!type.getPackageName().equals(Texture.class.getPackageName())
            && seen.add(type)
            && HalfRounding.fields(type).stream()
                .anyMatch(field -> mayHoldTextures(field.getType(), seen)));
  }

  private static @Nullable Texture textureFor(Field field, float[] texel) {
    if (field.getGenericType() instanceof ParameterizedType generic
        && generic.getActualTypeArguments()[0] != Vec4.class) {
      return null;
    }

    TextureFormat format = TextureFormat.RGBA8_UNORM;
    List<Texture> kinds =
        List.of(
            Texture1D.of(format, 1, texel),
            Texture2D.of(format, 1, 1, texel),
            Texture2DArray.of(format, 1, 1, 1, texel),
            Texture3D.of(format, 1, 1, 1, texel),
            TextureCube.of(format, 1, faces(texel)),
            TextureCubeArray.of(format, 1, 1, faces(texel)),
            DepthTexture2D.of(1, 1, new float[] {1}),
            DepthTexture2DArray.of(1, 1, 1, new float[] {1}),
            DepthTextureCube.of(1, faces(1)),
            DepthTextureCubeArray.of(1, 1, faces(1)));
    return kinds.stream().filter(kind -> kind.getClass() == field.getType()).findAny().orElse(null);
  }

  private static float[] faces(float... texel) {
    float[] all = new float[6 * texel.length];
    for (int i = 0; i < all.length; i++) {
      all[i] = texel[i % texel.length];
    }
    return all;
  }
}
