package dev.shadegrown.runtime.wgpu;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;

/**
 * The functions of wgpu-native that take at most six integers or pointers; {@link Calls} has the
 * rest. A constant is the C name in snake case, less its prefix.
 *
 * <p>On every supported platform such arguments take one register or stack slot each, and a callee
 * ignores those it does not declare. One method handle therefore serves them all, which saves
 * generating a stub for each at start-up. A result narrower than 64 bits must be cast to {@code
 * int}.
 */
public enum Wgpu {
  ADAPTER_GET_INFO,
  ADAPTER_GET_LIMITS,
  ADAPTER_HAS_FEATURE,
  BIND_GROUP_ADD_REF,
  BIND_GROUP_LAYOUT_RELEASE,
  BIND_GROUP_RELEASE,
  BUFFER_GET_CONST_MAPPED_RANGE,
  BUFFER_GET_MAPPED_RANGE,
  BUFFER_RELEASE,
  BUFFER_UNMAP,
  COMMAND_BUFFER_RELEASE,
  COMMAND_ENCODER_BEGIN_COMPUTE_PASS,
  COMMAND_ENCODER_BEGIN_RENDER_PASS,
  COMMAND_ENCODER_CLEAR_BUFFER,
  COMMAND_ENCODER_COPY_BUFFER_TO_BUFFER,
  COMMAND_ENCODER_COPY_BUFFER_TO_TEXTURE,
  COMMAND_ENCODER_COPY_TEXTURE_TO_BUFFER,
  COMMAND_ENCODER_COPY_TEXTURE_TO_TEXTURE,
  COMMAND_ENCODER_FINISH,
  COMMAND_ENCODER_POP_DEBUG_GROUP,
  COMMAND_ENCODER_RELEASE,
  COMMAND_ENCODER_RESOLVE_QUERY_SET,
  COMPUTE_PASS_ENCODER_DISPATCH_WORKGROUPS,
  COMPUTE_PASS_ENCODER_DISPATCH_WORKGROUPS_INDIRECT,
  COMPUTE_PASS_ENCODER_END,
  COMPUTE_PASS_ENCODER_RELEASE,
  COMPUTE_PASS_ENCODER_SET_BIND_GROUP,
  COMPUTE_PASS_ENCODER_SET_PIPELINE,
  COMPUTE_PIPELINE_ADD_REF,
  COMPUTE_PIPELINE_GET_BIND_GROUP_LAYOUT,
  COMPUTE_PIPELINE_RELEASE,
  CREATE_INSTANCE,
  DEVICE_CREATE_BIND_GROUP,
  DEVICE_CREATE_BIND_GROUP_LAYOUT,
  DEVICE_CREATE_BUFFER,
  DEVICE_CREATE_COMMAND_ENCODER,
  DEVICE_CREATE_COMPUTE_PIPELINE,
  DEVICE_CREATE_PIPELINE_LAYOUT,
  DEVICE_CREATE_QUERY_SET,
  DEVICE_CREATE_RENDER_BUNDLE_ENCODER,
  DEVICE_CREATE_RENDER_PIPELINE,
  DEVICE_CREATE_SAMPLER,
  DEVICE_CREATE_SHADER_MODULE,
  DEVICE_CREATE_TEXTURE,

  DEVICE_GET_LIMITS,
  DEVICE_GET_QUEUE,
  DEVICE_POLL,
  DEVICE_RELEASE,
  GENERATE_REPORT,
  INSTANCE_CREATE_SURFACE,
  INSTANCE_ENUMERATE_ADAPTERS,
  PIPELINE_LAYOUT_RELEASE,
  QUERY_SET_RELEASE,
  QUEUE_RELEASE,
  QUEUE_SUBMIT,
  QUEUE_WRITE_BUFFER,
  RENDER_BUNDLE_ENCODER_DRAW,
  RENDER_BUNDLE_ENCODER_DRAW_INDEXED,
  RENDER_BUNDLE_ENCODER_DRAW_INDEXED_INDIRECT,
  RENDER_BUNDLE_ENCODER_DRAW_INDIRECT,
  RENDER_BUNDLE_ENCODER_FINISH,
  RENDER_BUNDLE_ENCODER_RELEASE,
  RENDER_BUNDLE_ENCODER_SET_BIND_GROUP,
  RENDER_BUNDLE_ENCODER_SET_INDEX_BUFFER,
  RENDER_BUNDLE_ENCODER_SET_PIPELINE,
  RENDER_BUNDLE_ENCODER_SET_PUSH_CONSTANTS,
  RENDER_BUNDLE_ENCODER_SET_VERTEX_BUFFER,
  RENDER_BUNDLE_RELEASE,
  RENDER_PASS_ENCODER_BEGIN_OCCLUSION_QUERY,
  RENDER_PASS_ENCODER_DRAW,
  RENDER_PASS_ENCODER_DRAW_INDEXED,
  RENDER_PASS_ENCODER_DRAW_INDEXED_INDIRECT,
  RENDER_PASS_ENCODER_DRAW_INDIRECT,
  RENDER_PASS_ENCODER_END,
  RENDER_PASS_ENCODER_END_OCCLUSION_QUERY,
  RENDER_PASS_ENCODER_EXECUTE_BUNDLES,
  RENDER_PASS_ENCODER_POP_DEBUG_GROUP,
  RENDER_PASS_ENCODER_RELEASE,
  RENDER_PASS_ENCODER_SET_BIND_GROUP,
  RENDER_PASS_ENCODER_SET_BLEND_CONSTANT,
  RENDER_PASS_ENCODER_SET_INDEX_BUFFER,
  RENDER_PASS_ENCODER_SET_PIPELINE,
  RENDER_PASS_ENCODER_SET_PUSH_CONSTANTS,
  RENDER_PASS_ENCODER_SET_SCISSOR_RECT,
  RENDER_PASS_ENCODER_SET_STENCIL_REFERENCE,
  RENDER_PASS_ENCODER_SET_VERTEX_BUFFER,
  RENDER_PIPELINE_RELEASE,
  SAMPLER_RELEASE,
  SHADER_MODULE_RELEASE,
  SURFACE_CONFIGURE,
  SURFACE_GET_CAPABILITIES,
  SURFACE_GET_CURRENT_TEXTURE,
  SURFACE_PRESENT,
  SURFACE_RELEASE,
  SURFACE_UNCONFIGURE,
  TEXTURE_ADD_REF,
  TEXTURE_CREATE_VIEW,
  TEXTURE_RELEASE,
  TEXTURE_VIEW_RELEASE;

  @SuppressWarnings("restricted")
  private static final MethodHandle CALL =
      Linker.nativeLinker()
          .downcallHandle(
              FunctionDescriptor.of(
                  JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG));

  @SuppressWarnings("ImmutableEnumChecker") // The address of a function: it has no contents.
  private final MemorySegment function = NativeLibrary.function(symbol());

  private static final class Append {
    @SuppressWarnings("restricted")
    static final MethodHandle HANDLE =
        Linker.nativeLinker()
            .downcallHandle(
                FunctionDescriptor.ofVoid(
                    JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG),
                criticalIfKnown());

    /** Java 21 lacks the option, and its javac must compile this too. */
    private static Linker.Option[] criticalIfKnown() {
      try {
        Object critical =
            Linker.Option.class.getMethod("critical", boolean.class).invoke(null, false);
        return new Linker.Option[] {(Linker.Option) critical};
      } catch (ReflectiveOperationException absent) {
        return new Linker.Option[0];
      }
    }
  }

  /** The C name. */
  String symbol() {
    StringBuilder symbol = new StringBuilder("wgpu");
    boolean wordStart = true;
    for (char c : name().toCharArray()) {
      if (c != '_') {
        symbol.append(wordStart ? c : Character.toLowerCase(c));
      }
      wordStart = c == '_';
    }
    return symbol.toString();
  }

  /** Calls it with one argument. */
  public long call(long a) {
    return call(a, 0, 0, 0, 0, 0);
  }

  /** Calls it with two arguments. */
  public long call(long a, long b) {
    return call(a, b, 0, 0, 0, 0);
  }

  /** Calls it with three arguments. */
  public long call(long a, long b, long c) {
    return call(a, b, c, 0, 0, 0);
  }

  /** Calls it with four arguments. */
  public long call(long a, long b, long c, long d) {
    return call(a, b, c, d, 0, 0);
  }

  /** Calls it with five arguments. */
  public long call(long a, long b, long c, long d, long e) {
    return call(a, b, c, d, e, 0);
  }

  /**
   * Calls it without the JVM's transition to native code, which is a tenth of a draw; Java 21 keeps
   * it. The function must not call back. Those that append a draw, push constants or a valid bind
   * group to an open pass cannot fail until the encoder finishes, so they do not.
   */
  public void append(long a, long b, long c, long d, long e, long f) {
    try {
      Append.HANDLE.invokeExact(function, a, b, c, d, e, f);
    } catch (Throwable failure) {
      throw Calls.unchecked(failure);
    }
  }

  /** Calls it with six arguments. */
  public long call(long a, long b, long c, long d, long e, long f) {
    try {
      return (long) CALL.invokeExact(function, a, b, c, d, e, f);
    } catch (Throwable failure) {
      throw Calls.unchecked(failure);
    }
  }
}
