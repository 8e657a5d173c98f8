package dev.shadegrown.runtime.shader;

import dev.shadegrown.internal.Fingerprint;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A static array or object of which a shader holds a copy, made at compile time. It is hashed once,
 * and from then on compared with a snapshot, which for an array costs next to nothing.
 */
public final class StaticTable {
  /** One array or assignable field, as it was when the hash was right. */
  private interface Snapshot {
    boolean holds();
  }

  private final CompiledShader code;
  private final String owner;
  private final String path;
  private final long compiled;
  private final List<Snapshot> snapshots = new ArrayList<>();
  private boolean verified;

  /** Takes a class's binary name, a path of fields and a fingerprint, with spaces between. */
  public StaticTable(CompiledShader code, String description) {
    this.code = code;
    String[] words = description.split(" ", -1);
    owner = words[0];
    path = words[1];
    compiled = Long.parseLong(words[2]);
  }

  /** Throws if the JVM's value is not the shader's. */
  public void check() {
    for (int i = 0; verified && i < snapshots.size(); i++) {
      verified = snapshots.get(i).holds();
    }
    if (!verified && !matches()) {
      throw new IllegalStateException(
          owner.replace('$', '.')
              + '.'
              + path
              + " has changed, but "
              + code.reflection.name()
              + " holds the copy that was made when it was compiled; leave it as its initialiser"
              + " made it, or make it a component of the shader");
    }
  }

  private boolean matches() {
    snapshots.clear();
    try {
      String[] names = path.split("\\.", -1);
      Object value = code.fields.readStatic(code.load(owner), names[0]);
      if (value == null) {
        // Its class is still being initialised.
        return true;
      }
      for (int i = 1; i < names.length && value != null; i++) {
        Fields.Getter field = code.fields.named(value.getClass(), names[i]);
        value = read(field, value);
      }
      verified = fingerprint(value) == compiled;
    } catch (IllegalArgumentException | TypeNotPresentException unreachable) {
      // Its module is closed, or its library was there only for the compiler.
      verified = true;
    }
    return verified;
  }

  private long fingerprint(@Nullable Object value) {
    if (value == null) {
      return 0;
    }
    if (value instanceof Number
        || value instanceof Boolean
        || value instanceof Character
        || value instanceof Enum) {
      return Fingerprint.scalar(value);
    }
    long sum = 0;
    if (value.getClass().isArray()) {
      int length = Array.getLength(value);
      Object copy = Array.newInstance(value.getClass().componentType(), length);
      System.arraycopy(value, 0, copy, 0, length);
      snapshots.add(
          value instanceof Object[] objects
              ? () -> Arrays.equals(objects, (Object[]) copy)
              : () -> Objects.deepEquals(value, copy));
      for (int i = 0; i < length; i++) {
        sum += Fingerprint.part(i, fingerprint(Array.get(copy, i)));
      }
    } else {
      for (Fields.Getter field : code.fields.of(value.getClass())) {
        sum += Fingerprint.part(field.name(), fingerprint(read(field, value)));
      }
    }
    return sum;
  }

  private @Nullable Object read(Fields.Getter field, Object holder) {
    Object value = field.of(holder);
    if (field.assignable()) {
      snapshots.add(() -> Objects.equals(field.of(holder), value));
    }
    return value;
  }
}
