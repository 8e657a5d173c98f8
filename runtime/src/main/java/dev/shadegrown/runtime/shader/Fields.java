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
  public record Getter(Field field, MethodHandle handle) {
    public String name() {
      return field.getName();
    }

    public Class<?> type() {
      return field.getType();
    }

    public boolean assignable() {
      return !Modifier.isFinal(field.getModifiers());
    }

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
  private final Map<Field, MethodHandle> setters = new ConcurrentHashMap<>();

  Fields(MethodHandles.Lookup lookup) {
    this.lookup = lookup;
  }

  public @Nullable Object read(Object owner, String name) {
    return named(owner.getClass(), name).of(owner);
  }

  /** Sets a field that is not final. */
  public void write(Object owner, String name, @Nullable Object value) {
    Field field = named(owner.getClass(), name).field;
    try {
      MethodHandle setter = setters.get(field);
      if (setter == null) {
        setter = rightsOver(field).unreflectSetter(field);
        setters.put(field, setter);
      }
      setter.invoke(owner, value);
    } catch (Throwable failure) {
      throw Calls.unchecked(failure);
    }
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
      if (getter.name().equals(name)) {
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
            getters.add(new Getter(field, handle));
          }
        }
      }
      known.put(type, getters);
    }
    return getters;
  }

  private boolean isOpen(Class<?> owner) {
    return owner.getModule().isOpen(owner.getPackageName(), lookup.lookupClass().getModule());
  }

  private MethodHandles.Lookup rightsOver(Field field) throws IllegalAccessException {
    Class<?> owner = field.getDeclaringClass();
    return isOpen(owner) ? MethodHandles.privateLookupIn(owner, lookup) : lookup;
  }

  private MethodHandle getter(Field field) {
    Class<?> owner = field.getDeclaringClass();
    try {
      return !isOpen(owner) && owner.isRecord() && !Modifier.isStatic(field.getModifiers())
          ? lookup.unreflect(owner.getMethod(field.getName()))
          : rightsOver(field).unreflectGetter(field);
    } catch (ReflectiveOperationException e) {
      throw new IllegalArgumentException(
          "cannot read " + field + "; open its package to " + lookup.lookupClass().getModule(), e);
    }
  }
}
