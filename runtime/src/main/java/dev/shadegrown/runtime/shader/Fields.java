package dev.shadegrown.runtime.shader;

import dev.shadegrown.runtime.wgpu.Calls;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Reads the fields of a shader and of its data, private ones too, with its binder's rights. */
public final class Fields {
  /** One instance field. */
  public record Getter(String name, Class<?> type, boolean assignable, MethodHandle handle) {
    public @Nullable Object of(Object owner) {
      try {
        return (Object) handle.invokeExact(owner);
      } catch (Throwable failure) {
        throw Calls.unchecked(failure);
      }
    }
  }

  private final MethodHandles.Lookup lookup;
  private final Map<Class<?>, List<Getter>> known = new ConcurrentHashMap<>();

  Fields(MethodHandles.Lookup lookup) {
    this.lookup = lookup;
  }

  public @Nullable Object read(Object owner, String name) {
    return named(owner.getClass(), name).of(owner);
  }

  @Nullable Object readStatic(Class<?> owner, String name) {
    try {
      return getter(owner.getDeclaredField(name)).invoke();
    } catch (NoSuchFieldException e) {
      throw new IllegalArgumentException(owner.getName() + " has no field " + name, e);
    } catch (Throwable failure) {
      throw Calls.unchecked(failure);
    }
  }

  Getter named(Class<?> type, String name) {
    for (Getter getter : of(type)) {
      if (getter.name.equals(name)) {
        return getter;
      }
    }
    throw new IllegalStateException(
        type.getName()
            + " has no field "
            + name
            + ", so its generated code is stale; compile it again");
  }

  public List<Getter> of(Class<?> type) {
    List<Getter> getters = known.get(type);
    if (getters == null) {
      getters = new ArrayList<>();
      for (Class<?> owner = type;
          owner != null && owner != Enum.class;
          owner = owner.getSuperclass()) {
        for (Field field : owner.getDeclaredFields()) {
          if (!Modifier.isStatic(field.getModifiers()) && !field.isSynthetic()) {
            MethodHandle handle = getter(field).asType(MethodType.genericMethodType(1));
            getters.add(
                new Getter(
                    field.getName(),
                    field.getType(),
                    !Modifier.isFinal(field.getModifiers()),
                    handle));
          }
        }
      }
      known.put(type, getters);
    }
    return getters;
  }

  private MethodHandle getter(Field field) {
    Class<?> owner = field.getDeclaringClass();
    try {
      if (owner.getModule().isOpen(owner.getPackageName(), lookup.lookupClass().getModule())) {
        return MethodHandles.privateLookupIn(owner, lookup).unreflectGetter(field);
      }
      return owner.isRecord() && !Modifier.isStatic(field.getModifiers())
          ? lookup.unreflect(owner.getMethod(field.getName()))
          : lookup.unreflectGetter(field);
    } catch (ReflectiveOperationException e) {
      throw new IllegalArgumentException(
          "cannot read " + field + "; open its package to " + lookup.lookupClass().getModule(), e);
    }
  }
}
