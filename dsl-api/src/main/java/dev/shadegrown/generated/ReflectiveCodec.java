package dev.shadegrown.generated;

import dev.shadegrown.internal.Instantiator;
import dev.shadegrown.reflect.Codec;
import dev.shadegrown.reflect.Packing;
import dev.shadegrown.reflect.StructCodec;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A struct that generated code cannot take apart, at the offsets that the compiler gives. */
final class ReflectiveCodec<T> extends StructCodec<T> {
  /** Reaches the protected methods of {@link StructCodec}. */
  static final MethodHandles.Lookup LOOKUP = MethodHandles.lookup();

  /** A member as the compiler describes it, by the name of its field. */
  record Part(String name, int offset, Codec<?> codec) {}

  private record Member(Field field, int offset, Codec<Object> codec, String what) {}

  private final Member[] members;
  private final Instantiator instantiator;
  private final MethodHandle writer;

  @SuppressWarnings("unchecked") // each codec is that of its field
  ReflectiveCodec(Class<T> type, String name, Packing packing, int size, int stride, Part[] parts) {
    super(type, name, packing, size, stride, parts[parts.length - 1].codec().tailStride());
    members = new Member[parts.length];
    for (int i = 0; i < parts.length; i++) {
      Part part = parts[i];
      members[i] =
          new Member(
              open(field(part.name())),
              part.offset(),
              (Codec<Object>) part.codec(),
              name + "." + part.name());
    }
    instantiator =
        new Instantiator(type, Stream.of(members).map(Member::field).toArray(Field[]::new));
    open(instantiator.constructor);
    List<MethodHandle> writers = new ArrayList<>();
    try {
      for (Member member : members) {
        writers.add(
            FieldWriters.of(member.field(), member.offset(), member.codec(), member.what()));
      }
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("cannot read " + name, e);
    }
    writer = FieldWriters.all(writers);
  }

  private Field field(String name) {
    for (Class<?> owner = type(); owner != null; owner = owner.getSuperclass()) {
      for (Field field : owner.getDeclaredFields()) {
        if (field.getName().equals(name) && !Modifier.isStatic(field.getModifiers())) {
          return field;
        }
      }
    }
    throw new LinkageError(
        this + " has lost its field " + name + " since its codec was generated; compile again");
  }

  private <A extends AccessibleObject> A open(A member) {
    if (!member.trySetAccessible()) {
      throw new IllegalArgumentException(
          this
              + " is generic or has private parts, so its codec needs reflection; add `opens "
              + type().getPackageName()
              + ";` to its module");
    }
    return member;
  }

  @Override
  public int tailLength(T value) {
    Member last = members[members.length - 1];
    return tailStride() == 0
        ? 0
        : last.codec().tailLength(required(valueOf(last, value), last.what()));
  }

  @Override
  protected void put(ByteBuffer buffer, int offset, T value) {
    requireExact(value);
    try {
      writer.invokeExact(buffer, offset, (Object) value);
    } catch (RuntimeException | Error e) {
      throw e;
    } catch (Throwable checked) {
      throw new LinkageError("cannot write " + this, checked);
    }
  }

  @Override
  protected T get(ByteBuffer buffer, int offset, @Nullable T into) {
    Object[] values = new Object[members.length];
    boolean reusable = into != null && !type().isRecord();
    for (int i = 0; i < values.length; i++) {
      Member member = members[i];
      Object old = into == null ? null : valueOf(member, into);
      values[i] = getMember(member.codec(), buffer, offset + member.offset(), old, member.what());
      reusable &= !isFinal(member) || values[i].equals(old);
    }
    try {
      Object result = reusable && into != null ? into : instantiator.create(values);
      for (int i = 0; i < values.length && !type().isRecord(); i++) {
        if (!isFinal(members[i])) {
          members[i].field().set(result, values[i]);
        } else if (!values[i].equals(valueOf(members[i], result))) {
          setFinal(members[i], result, values, i, buffer, offset + members[i].offset());
        }
      }
      return type().cast(result);
    } catch (InvocationTargetException e) {
      throw new IllegalArgumentException(
          "the constructor of " + this + " refused what was read: " + e.getCause(), e.getCause());
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("cannot make " + this, e);
    }
  }

  /**
   * Gives a final field what its constructor did not. An array or an atomic that the instance made
   * for itself is filled in place.
   */
  private void setFinal(
      Member member, Object owner, Object[] values, int index, ByteBuffer buffer, int offset)
      throws ReflectiveOperationException {
    Object made = valueOf(member, owner);
    boolean own = !Objects.equals(made, valueOf(member, instantiator.create(values)));
    Codec<Object> any = member.codec().anyLength();
    if (made != null
        && own
        && any.sizeOf(made) == any.sizeOf(values[index])
        && getMember(member.codec(), buffer, offset, made, member.what()).equals(made)) {
      return;
    }
    try {
      member.field().set(owner, values[index]);
    } catch (IllegalAccessException e) {
      throw new IllegalArgumentException(
          member.what()
              + " is final, and no constructor takes its value; add such a constructor, or remove"
              + " `final`",
          e);
    }
  }

  private static boolean isFinal(Member member) {
    return Instantiator.isFinal(member.field());
  }

  private static @Nullable Object valueOf(Member member, Object owner) {
    try {
      return member.field().get(owner);
    } catch (IllegalAccessException e) {
      throw new LinkageError("cannot read " + member.what(), e);
    }
  }
}
