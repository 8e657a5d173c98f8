package dev.shadegrown.benchmarks;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.*;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * The least FFM code that runs one saxpy. Every argument and struct member is a 64-bit word, so
 * that it links as few call shapes as it can.
 */
final class BareProgram {
  private static final Linker LINKER = Linker.nativeLinker();
  private static final Arena ARENA = Arena.global();
  private static final MemoryLayout CALLBACK =
      MemoryLayout.structLayout(MemoryLayout.sequenceLayout(5, JAVA_LONG));
  private static final long COPY_SRC = 4;
  private static final long COPY_DST = 8;
  private static final long MAP_READ = 1;
  private static final long UNIFORM_AND_STORAGE = 0xc0;
  private static final long SHADER_SOURCE_WGSL = 2;
  private static long answer;

  private final SymbolLookup library;
  private final long callback;

  private BareProgram(Path path) throws ReflectiveOperationException {
    library = SymbolLookup.libraryLookup(path, ARENA);
    MethodHandle target =
        MethodHandles.lookup()
            .findStatic(
                BareProgram.class,
                "answered",
                MethodType.methodType(void.class, long.class, long.class));
    callback =
        LINKER.upcallStub(target, FunctionDescriptor.ofVoid(JAVA_LONG, JAVA_LONG), ARENA).address();
  }

  static void answered(long status, long handle) {
    answer = (int) status == 1 ? handle : 0;
  }

  public static void main(String[] arguments) throws Throwable {
    new BareProgram(Path.of(arguments[0])).run(Files.readString(Path.of(arguments[1])));
  }

  private void run(String wgsl) throws Throwable {
    long adapter =
        ask("InstanceRequestAdapter", call("CreateInstance", 0), struct(0, 2L << 32, 0, 0));
    long device = ask("AdapterRequestDevice", adapter, 0);
    long queue = call("DeviceGetQueue", device);
    long module =
        call(
            "DeviceCreateShaderModule",
            device,
            struct(struct(0, SHADER_SOURCE_WGSL, text(wgsl), -1), 0, 0));
    long pipeline =
        call(
            "DeviceCreateComputePipeline",
            device,
            struct(0, 0, 0, 0, 0, module, text("main"), -1, 0, 0));
    float[][] data = {{2, 0, 0}, {1, 1, 1}, {1, 2, 3}};
    long[] entries = new long[21];
    for (int i = 0; i < 3; i++) {
      long buffer =
          call(
              "DeviceCreateBuffer",
              device,
              struct(0, 0, 0, UNIFORM_AND_STORAGE | COPY_SRC | COPY_DST, 12, 0));
      call(
          "QueueWriteBuffer",
          queue,
          buffer,
          0,
          ARENA.allocateFrom(JAVA_FLOAT, data[i]).address(),
          12);
      System.arraycopy(new long[] {0, i, buffer, 0, 12}, 0, entries, 7 * i, 5);
    }
    long group =
        call(
            "DeviceCreateBindGroup",
            device,
            struct(
                0,
                0,
                0,
                call("ComputePipelineGetBindGroupLayout", pipeline, 0),
                3,
                struct(entries)));
    long staging = call("DeviceCreateBuffer", device, struct(0, 0, 0, MAP_READ | COPY_DST, 12, 0));
    long encoder = call("DeviceCreateCommandEncoder", device, 0);
    long pass = call("CommandEncoderBeginComputePass", encoder, 0);
    call("ComputePassEncoderSetPipeline", pass, pipeline);
    call("ComputePassEncoderSetBindGroup", pass, 0, group, 0, 0);
    call("ComputePassEncoderDispatchWorkgroups", pass, 1, 1, 1);
    call("ComputePassEncoderEnd", pass);
    call("CommandEncoderCopyBufferToBuffer", encoder, entries[16], 0, staging, 0, 12);
    call("QueueSubmit", queue, 1, struct(call("CommandEncoderFinish", encoder, 0)));
    ask("BufferMapAsync", staging, MAP_READ, 0, 12);
    call("DevicePoll", device, 1, 0);
    System.out.println(
        MemorySegment.ofAddress(call("BufferGetConstMappedRange", staging, 0, 12))
            .reinterpret(12)
            .get(JAVA_FLOAT, 8));
  }

  private long call(String name, long... words) throws Throwable {
    return invoke(name, words, false);
  }

  /** Calls a function whose last argument is a callback, and returns what that was handed. */
  private long ask(String name, long... words) throws Throwable {
    invoke(name, words, true);
    return answer;
  }

  private long invoke(String name, long[] words, boolean asks) throws Throwable {
    MemoryLayout[] layouts = new MemoryLayout[words.length + (asks ? 1 : 0)];
    Object[] arguments = new Object[layouts.length];
    for (int i = 0; i < layouts.length; i++) {
      layouts[i] = i < words.length ? JAVA_LONG : CALLBACK;
      arguments[i] =
          i < words.length
              ? (Object) words[i]
              : ARENA.allocateFrom(JAVA_LONG, 0, 2, callback, 0, 0);
    }
    return (long)
        LINKER
            .downcallHandle(
                library.find("wgpu".concat(name)).orElseThrow(),
                FunctionDescriptor.of(JAVA_LONG, layouts))
            .invokeWithArguments(arguments);
  }

  private static long struct(long... words) {
    return ARENA.allocateFrom(JAVA_LONG, words).address();
  }

  private static long text(String text) {
    return ARENA.allocateFrom(text).address();
  }
}
