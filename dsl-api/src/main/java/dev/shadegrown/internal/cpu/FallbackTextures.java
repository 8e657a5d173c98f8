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
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives the JVM the texture that a GPU binds for one that was left out. */
final class FallbackTextures {
  private static final float[] WHITE = {1, 1, 1, 1};

  /** The components of a record of the user's; none for any other class. */
  private static final ClassValue<List<Field>> COMPONENTS =
      new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
          List<Field> components = new ArrayList<>();
          if (type.isRecord() && !type.getPackageName().equals(Texture.class.getPackageName())) {
            for (Field field : type.getDeclaredFields()) {
              if (!Modifier.isStatic(field.getModifiers()) && field.trySetAccessible()) {
                components.add(field);
              }
            }
          }
          return components;
        }
      };

  private FallbackTextures() {}

  /** Returns the shader, or if it leaves a texture out, a copy that has them all. */
  static Object fill(Object shader) {
    try {
      return fill(shader, null);
    } catch (ReflectiveOperationException e) {
      throw new IllegalArgumentException(
          "cannot copy " + shader.getClass() + " to fill in the textures that are null", e);
    }
  }

  /** Fills a record, which is a material if there is a {@code colour} for its textures. */
  @SuppressWarnings("ReferenceEquality") // Only a copy is another object.
  private static Object fill(Object owner, float @Nullable [] colour)
      throws ReflectiveOperationException {
    List<Field> fields = COMPONENTS.get(owner.getClass());
    @Nullable Object[] values = new Object[fields.size()];
    boolean changed = false;
    for (int i = 0; i < values.length; i++) {
      Field field = fields.get(i);
      Object value = field.get(owner);
      Fallback stated = field.getAnnotation(Fallback.class);
      float[] texel = stated != null ? stated.value() : colour;
      if (value instanceof Record) {
        boolean group = value.getClass().isAnnotationPresent(BindGroup.class);
        values[i] = fill(value, group ? null : requireNonNullElse(texel, WHITE));
      } else if (value == null && texel != null) {
        values[i] = textureFor(field, texel);
      } else {
        values[i] = value;
      }
      changed |= values[i] != value;
    }
    if (!changed) {
      return owner;
    }
    Class<?>[] types = fields.stream().map(Field::getType).toArray(Class<?>[]::new);
    Constructor<?> canonical = owner.getClass().getDeclaredConstructor(types);
    canonical.setAccessible(true);
    return canonical.newInstance(values);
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
