package dev.shadegrown.runtime.wgpu;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** Finds what each method of a {@link Struct} touches by calling it, and states that in C. */
final class StructProbe {
  private static final byte UNTOUCHED = 0x55;

  private final Scratch scratch = new Scratch();
  private final Struct<?> struct;
  private final String name;
  private final List<String> conditions = new ArrayList<>();

  @SuppressWarnings({"unchecked", "rawtypes"}) // The type is known only at run time.
  private StructProbe(Class<?> type, String name) {
    struct = scratch.begin((Class) type);
    this.name = name;
  }

  /** Conditions that hold in C if the class is right. */
  static List<String> conditions(Class<?> type) throws Exception {
    List<String> all = new ArrayList<>();
    List<String> names =
        type == PassStructs.PassTimestampWrites.class
            ? List.of("WGPUComputePassTimestampWrites", "WGPURenderPassTimestampWrites")
            : List.of(nameInC(type));
    for (String name : names) {
      all.addAll(new StructProbe(type, name).probe());
    }
    return all;
  }

  private static String nameInC(Class<?> type) {
    return "WGPU" + type.getSimpleName().replace("Wgsl", "WGSL").replace("Hwnd", "HWND");
  }

  private List<String> probe() throws Exception {
    conditions.add("sizeof(" + name + ") == " + struct.size);
    if (struct.chainType != 0) {
      conditions.add("WGPUSType_" + name.substring(4) + " == " + struct.chainType);
      conditions.add("offsetof(" + name + ", chain.sType) == 8");
    }
    for (Method method : struct.getClass().getDeclaredMethods()) {
      if (!Modifier.isPublic(method.getModifiers())) {
        continue;
      }
      Class<?> result = method.getReturnType();
      if (result == struct.getClass() || method.getName().startsWith("new")) {
        setter(method);
      } else if (Struct.class.isAssignableFrom(result)) {
        long offset = ((Struct<?>) method.invoke(struct)).address() - struct.address();
        isAt(method.getName(), (int) offset);
        hasType(method.getName(), nameInC(result));
      } else {
        getter(method);
      }
    }
    return conditions;
  }

  private void setter(Method method) throws Exception {
    Class<?> parameter =
        method.getParameterCount() == 0 ? void.class : method.getParameterTypes()[0];
    IntStream.range(0, struct.size).forEach(i -> scratch.bytes.put(i, UNTOUCHED));
    method.invoke(
        struct, parameter == void.class ? new Object[0] : new Object[] {sample(parameter)});
    int[] touched =
        IntStream.range(0, struct.size).filter(i -> scratch.bytes.get(i) != UNTOUCHED).toArray();
    int start = touched[0];
    int size = touched[touched.length - 1] + 1 - start;
    String field = method.getName();
    boolean points = field.startsWith("new");
    if (points) {
      field = Character.toLowerCase(field.charAt(3)) + field.substring(4);
    }
    if (field.equals("userdata")) {
      isAt("userdata1", start);
      field = "userdata2";
      start += 8;
      size -= 8;
    } else if (parameter.isArray() || (points && parameter == int.class)) {
      isAt(countOf(field), start);
      start += 8;
      size -= 8;
    }
    isAt(field, start);
    conditions.add("sizeof(" + member(field) + ") == " + size);
    if (parameter.isEnum()) {
      hasType(field, nameInC(parameter));
    } else if (parameter == String.class) {
      hasType(field, "WGPUStringView");
    } else if (parameter == float.class || parameter == double.class) {
      hasType(field, parameter.getName());
    } else if (points && parameter != Class.class && !field.equals("timestampWrites")) {
      hasType(field, "const " + nameInC(method.getReturnType()) + "*");
    } else {
      conditions.add("_Generic(" + member(field) + ", float: 0, double: 0, default: 1)");
    }
  }

  /** Plants a value at each place in turn, until the getter's answer changes. */
  private void getter(Method method) throws Exception {
    Class<?> result = method.getReturnType();
    long target = scratch.address(scratch.allocate(8));
    int step = result.isEnum() ? 4 : 8;
    // From the end, so that a planted pointer is never taken for a count.
    for (int offset = struct.size - step; offset >= 0; offset -= step) {
      IntStream.range(0, struct.size + 16).forEach(i -> scratch.bytes.put(i, (byte) 0));
      Object blank = method.invoke(struct);
      if (result.isEnum() || result == long.class) {
        scratch.bytes.putInt(offset, 1);
      } else if (result == String.class) {
        scratch.bytes.putLong(offset, target).putLong(offset + 8, 1);
      } else if (offset > 0) {
        scratch.bytes.putLong(offset - 8, 1).putLong(offset, target);
      }
      if (!Objects.deepEquals(blank, method.invoke(struct))) {
        isAt(method.getName(), offset);
        if (result.isArray()) {
          isAt(countOf(method.getName()), offset - 8);
        }
        return;
      }
    }
    throw new AssertionError(method + " reads nothing");
  }

  private static Object sample(Class<?> type) {
    if (type.isEnum()) {
      return type.getEnumConstants()[0];
    }
    return switch (type.getSimpleName()) {
      case "boolean" -> false;
      case "String" -> "";
      case "int[]" -> new int[0];
      case "long[]" -> new long[0];
      case "ByteBuffer" -> ByteBuffer.allocateDirect(8);
      case "Class" -> Limits.class;
      default -> 0;
    };
  }

  private static String countOf(String field) {
    return field.replaceFirst("ies$", "ys").replaceFirst("s$", "Count");
  }

  private void isAt(String field, int offset) {
    conditions.add("offsetof(" + name + ", " + field + ") == " + offset);
  }

  private void hasType(String field, String type) {
    conditions.add("_Generic(" + member(field) + ", " + type + ": 1, default: 0)");
  }

  private String member(String field) {
    return "((" + name + "*) 0)->" + field;
  }
}
