package dev.shadegrown.benchmarks;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.*;
import java.lang.invoke.MethodHandle;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * {@code baseline.c}, built against the runtime's own wgpu-native and loaded into this process. A
 * job is one call, so Java adds nothing to its time.
 */
final class Baseline {
  /** The bytes from one draw's or dispatch's uniforms to the next. */
  static final int SLOT = 256;

  private final SymbolLookup library;
  private final Map<String, MethodHandle> handles = new HashMap<>();

  Baseline() throws IOException {
    String system = System.getProperty("os.name").startsWith("Mac") ? "macos" : "linux";
    String platform = system + "-" + System.getProperty("os.arch").replace("amd64", "x86_64");
    try (InputStream in =
        requireNonNull(
            ClassLoader.getSystemResourceAsStream(
                "dev/shadegrown/runtime/natives/"
                    + platform
                    + "/"
                    + Resources.WGPU.getFileName()))) {
      Files.copy(in, Resources.WGPU, StandardCopyOption.REPLACE_EXISTING);
    }
    Path built = Resources.WORK.resolve(System.mapLibraryName("baseline"));
    Resources.run(
        "cc",
        "-O2",
        "-shared",
        "-fPIC",
        "-I" + Resources.WORK,
        Resources.unpack("baseline.c"),
        "-L" + Resources.WORK,
        "-lwgpu_native",
        "-Wl,-rpath," + Resources.WORK,
        "-o",
        built);
    library = SymbolLookup.libraryLookup(built, Arena.global());
    call("open_device");
  }

  /** Calls a function on ints, sizes (as longs) and pointers. */
  MemorySegment call(String name, Object... arguments) {
    MethodHandle handle =
        handles.computeIfAbsent(
            name,
            _ ->
                Linker.nativeLinker()
                    .downcallHandle(
                        library.find(name).orElseThrow(),
                        FunctionDescriptor.of(
                            ADDRESS,
                            Arrays.stream(arguments)
                                .map(
                                    a ->
                                        a instanceof Integer
                                            ? JAVA_INT
                                            : a instanceof Long ? JAVA_LONG : ADDRESS)
                                .toArray(MemoryLayout[]::new))));
    try {
      return (MemorySegment) handle.invokeWithArguments(arguments);
    } catch (Throwable e) {
      throw new IllegalStateException(name, e);
    }
  }

  static MemorySegment allocate(long bytes) {
    return Arena.ofAuto().allocate(bytes, 16);
  }

  static MemorySegment copy(MemorySegment data) {
    return allocate(data.byteSize()).copyFrom(data);
  }

  static MemorySegment wgsl(String name) {
    return Arena.ofAuto().allocateFrom(Resources.text(name + ".wgsl"));
  }

  static MemorySegment pointers(List<MemorySegment> handles) {
    return copy(
        MemorySegment.ofArray(handles.stream().mapToLong(MemorySegment::address).toArray()));
  }

  MemorySegment buffer(MemorySegment data) {
    return call("make_buffer", copy(data), data.byteSize());
  }

  MemorySegment read(MemorySegment buffer, long bytes) {
    MemorySegment out = allocate(bytes);
    call("download", buffer, out, bytes);
    return out;
  }

  /** A kernel whose first buffer is uniform, and whose last alone is written. */
  MemorySegment kernel(String name, List<MemorySegment> buffers, long dynamicBytes) {
    return call(
        "make_kernel",
        wgsl(name),
        pointers(buffers),
        buffers.size(),
        1 << (buffers.size() - 1),
        dynamicBytes);
  }
}
