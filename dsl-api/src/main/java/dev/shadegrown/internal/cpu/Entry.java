package dev.shadegrown.internal.cpu;

import dev.shadegrown.ComputeEntry;
import dev.shadegrown.GlobalId;
import dev.shadegrown.IVec2;
import dev.shadegrown.IVec3;
import dev.shadegrown.Index;
import dev.shadegrown.LocalId;
import dev.shadegrown.LocalIndex;
import dev.shadegrown.NumWorkgroups;
import dev.shadegrown.Shader;
import dev.shadegrown.SubgroupIndex;
import dev.shadegrown.SubgroupSize;
import dev.shadegrown.UVec2;
import dev.shadegrown.UVec3;
import dev.shadegrown.Workgroup;
import dev.shadegrown.WorkgroupId;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A compute entry, as a method handle that takes each argument from an {@link Invocation}. */
final class Entry {
  private static final ClassValue<Map<String, Entry>> ENTRIES =
      new ClassValue<>() {
        @Override
        protected Map<String, Entry> computeValue(Class<?> shader) {
          Map<String, Entry> entries = new TreeMap<>();
          ancestry(shader)
              .flatMap(type -> Stream.of(type.getDeclaredMethods()))
              .filter(
                  method -> method.isAnnotationPresent(ComputeEntry.class) && !method.isBridge())
              .forEach(
                  method -> entries.computeIfAbsent(method.getName(), name -> new Entry(method)));
          return entries;
        }
      };

  final Method method;

  /** The dimensions of the widest index, or 0 if the entry has none. */
  final int indexed;

  /** Whether anything but an index is asked for, so that workgroups can be told apart. */
  final boolean seesWorkgroups;

  private final MethodHandle handle;
  private volatile @Nullable ItemLoop loop;

  private Entry(Method method) {
    this.method = method;
    List<Parameter> indices =
        Arrays.stream(method.getParameters())
            .filter(parameter -> parameter.isAnnotationPresent(Index.class))
            .toList();
    indexed =
        indices.stream().mapToInt(parameter -> dimensions(parameter.getType())).max().orElse(0);
    seesWorkgroups = indexed == 0 || indices.size() < method.getParameterCount();
    try {
      handle = adapt();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("cannot call " + method, e);
    }
  }

  /** Finds the named entry, or the default one for a null name. */
  static Entry of(Class<?> shader, @Nullable String name, boolean byWorkgroups) {
    Map<String, Entry> entries = ENTRIES.get(shader);
    if (entries.isEmpty()) {
      Shader marked = shader.getAnnotation(Shader.class);
      if (marked != null && marked.wgsl().length > 0) {
        throw new UnsupportedOperationException(
            shader.getName()
                + " has its code in "
                + String.join(" and ", marked.wgsl())
                + ", and the JVM cannot run WGSL; run it on a Gpu, or write the shader in Java");
      }
      throw new IllegalArgumentException(shader.getName() + " has no @ComputeEntry method");
    }
    if (name == null && entries.size() == 1) {
      return entries.values().iterator().next();
    }
    Entry entry = entries.get(name == null ? defaultName(entries, byWorkgroups) : name);
    if (entry == null) {
      throw new IllegalArgumentException(
          shader.getName()
              + " has the compute entries "
              + entries.keySet()
              + (name == null
                  ? "; name one, as in Cpu.run(shader, \""
                      + entries.keySet().iterator().next()
                      + "\", count)"
                  : ", but none named " + name));
    }
    return entry;
  }

  private static String defaultName(Map<String, Entry> entries, boolean byWorkgroups) {
    List<Entry> fitting =
        entries.values().stream().filter(entry -> (entry.indexed == 0) == byWorkgroups).toList();
    return fitting.size() == 1 ? fitting.get(0).method.getName() : "run";
  }

  void invoke(Invocation invocation) {
    try {
      handle.invokeExact(invocation);
    } catch (Throwable thrown) {
      throw Entry.<RuntimeException>rethrow(thrown);
    }
  }

  /** Runs the item at each {@linkplain ItemLoop#offset offset} from a corner. */
  void invoke(Object shader, IVec3 corner, int[] offsets) {
    try {
      loop().run(shader, corner, offsets);
    } catch (Throwable thrown) {
      throw Entry.<RuntimeException>rethrow(thrown);
    }
  }

  /** Runs a row of items, in order. */
  void invoke(Object shader, IVec3 first, int length) {
    try {
      loop().row(shader, first.x(), first.x() + length, first.y(), first.z());
    } catch (Throwable thrown) {
      throw Entry.<RuntimeException>rethrow(thrown);
    }
  }

  private ItemLoop loop() {
    ItemLoop items = loop;
    if (items == null) {
      items = ItemLoop.of(handle);
      loop = items;
    }
    return items;
  }

  /** Throws what the shader threw, unwrapped even if it is checked. */
  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
  static <T extends Throwable> T rethrow(Throwable thrown) throws T {
    throw (T) thrown;
  }

  IVec3 workgroupSize(Object shader) {
    ComputeEntry entry = method.getAnnotation(ComputeEntry.class);
    int[] sizes = entry.value().length > 0 ? entry.value() : entry.workgroupSize();
    if (entry.workgroupSizeFrom().length > 0) {
      sizes =
          Arrays.stream(entry.workgroupSizeFrom())
              .mapToInt(name -> constant(shader, name))
              .toArray();
    }
    if (sizes.length == 0) {
      return indexed == 3
          ? new IVec3(4, 4, 4)
          : indexed == 2 ? new IVec3(8, 8, 1) : new IVec3(64, 1, 1);
    }
    IVec3 size =
        new IVec3(sizes[0], sizes.length > 1 ? sizes[1] : 1, sizes.length > 2 ? sizes[2] : 1);
    if (size.lessThan(1).any()) {
      throw new IllegalArgumentException(
          "each side of a workgroup is at least 1, but "
              + method.getName()
              + " has "
              + Arrays.toString(sizes));
    }
    return size;
  }

  /** A type, then its superclasses, then its interfaces. */
  private static Stream<Class<?>> ancestry(Class<?> type) {
    Stream<Class<?>> parents =
        Stream.concat(Stream.ofNullable(type.getSuperclass()), Stream.of(type.getInterfaces()));
    return Stream.concat(Stream.of(type), parents.flatMap(Entry::ancestry));
  }

  private static int constant(Object shader, String name) {
    try {
      Field field =
          ancestry(shader.getClass())
              .flatMap(type -> Stream.of(type.getDeclaredFields()))
              .filter(candidate -> candidate.getName().equals(name))
              .findFirst()
              .orElseThrow(NoSuchFieldException::new);
      field.setAccessible(true);
      return field.getInt(shader);
    } catch (ReflectiveOperationException e) {
      throw new IllegalArgumentException(
          "workgroupSizeFrom names " + name + ", which is no int component of the shader", e);
    }
  }

  private MethodHandle adapt() throws ReflectiveOperationException {
    if (!method.trySetAccessible()) {
      throw new IllegalArgumentException(
          "cannot call "
              + method
              + "; add \"opens "
              + method.getDeclaringClass().getPackageName()
              + " to dev.shadegrown;\" to module-info.java");
    }
    MethodHandle call = MethodHandles.lookup().unreflect(method);
    if (Modifier.isStatic(method.getModifiers())) {
      call = MethodHandles.dropArguments(call, 0, Object.class);
    }
    Parameter[] parameters = method.getParameters();
    MethodHandle[] arguments = new MethodHandle[parameters.length + 1];
    for (int i = 0; i < arguments.length; i++) {
      MethodHandle argument =
          i == 0 ? getter("shader", Object.class) : argument(parameters[i - 1], i - 1);
      arguments[i] =
          argument.asType(argument.type().changeReturnType(call.type().parameterType(i)));
    }
    call =
        MethodHandles.filterArguments(
            call.asType(call.type().changeReturnType(void.class)), 0, arguments);
    return MethodHandles.permuteArguments(
        call, MethodType.methodType(void.class, Invocation.class), new int[arguments.length]);
  }

  private static MethodHandle argument(Parameter parameter, int position)
      throws ReflectiveOperationException {
    if (parameter.isAnnotationPresent(Workgroup.class)) {
      MethodHandle shared =
          MethodHandles.lookup()
              .findVirtual(
                  Invocation.class, "shared", MethodType.methodType(Object.class, int.class));
      return MethodHandles.insertArguments(shared, 1, position);
    }
    for (var scalar :
        Map.of(
                LocalIndex.class,
                "lane",
                SubgroupIndex.class,
                "subgroupIndex",
                SubgroupSize.class,
                "subgroupSize")
            .entrySet()) {
      if (parameter.isAnnotationPresent(scalar.getKey())) {
        return getter(scalar.getValue(), int.class);
      }
    }
    for (var id :
        Map.of(
                Index.class,
                "global",
                GlobalId.class,
                "global",
                LocalId.class,
                "local",
                WorkgroupId.class,
                "group",
                NumWorkgroups.class,
                "groups")
            .entrySet()) {
      if (parameter.isAnnotationPresent(id.getKey())) {
        return narrow(getter(id.getValue(), IVec3.class), parameter.getType());
      }
    }
    throw new IllegalArgumentException(
        "parameter "
            + (position + 1)
            + " of "
            + parameter.getDeclaringExecutable().getName()
            + " needs @Index, @Workgroup or a built-in such as @GlobalId");
  }

  private static MethodHandle narrow(MethodHandle id, Class<?> type)
      throws ReflectiveOperationException {
    MethodHandle result = id;
    if (dimensions(type) == 1) {
      result = then(result, "x", int.class);
    } else if (dimensions(type) == 2) {
      result = then(result, "xy", IVec2.class);
    }
    return type == UVec2.class || type == UVec3.class
        ? then(result, "to" + type.getSimpleName(), type)
        : result;
  }

  private static MethodHandle then(MethodHandle first, String name, Class<?> result)
      throws ReflectiveOperationException {
    return MethodHandles.filterReturnValue(
        first,
        MethodHandles.lookup()
            .findVirtual(first.type().returnType(), name, MethodType.methodType(result)));
  }

  private static MethodHandle getter(String name, Class<?> type)
      throws ReflectiveOperationException {
    return then(MethodHandles.identity(Invocation.class), name, type);
  }

  private static int dimensions(Class<?> type) {
    return type == IVec3.class || type == UVec3.class
        ? 3
        : type == IVec2.class || type == UVec2.class ? 2 : 1;
  }
}
