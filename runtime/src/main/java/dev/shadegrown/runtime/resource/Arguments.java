package dev.shadegrown.runtime.resource;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.runtime.device.LogicalDevice;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Checks of arguments that more than one call makes, and their exceptions. */
public final class Arguments {
  private static final int MAX_LABEL = 256;

  private Arguments() {}

  /** Returns a label that a driver can take, which makes a C string of it. */
  public static String label(String label) {
    if (requireNonNull(label, "label").length() > MAX_LABEL || label.indexOf(0) >= 0) {
      throw new IllegalArgumentException(
          "a label has at most " + MAX_LABEL + " characters, none of them NUL; shorten it");
    }
    return label;
  }

  public static IllegalArgumentException aliased(String written, String other, String kind) {
    return new IllegalArgumentException(
        written
            + " and "
            + other
            + " are the same "
            + kind
            + ", and the shader writes "
            + written
            + "; give each its own");
  }

  /** A codec's refusal, with the component that it was about. */
  public static RuntimeException naming(String component, RuntimeException refusal) {
    String message = component + ": " + refusal.getMessage();
    if (refusal instanceof NullPointerException) {
      RuntimeException named = new NullPointerException(message);
      named.initCause(refusal);
      return named;
    }
    return refusal instanceof IllegalArgumentException
        ? new IllegalArgumentException(message, refusal)
        : refusal;
  }

  /**
   * The bytes between position and limit; {@code wide} if they hold numbers of more than one byte.
   */
  public static MemorySegment remaining(ByteBuffer bytes, boolean wide) {
    if (wide && bytes.order() != ByteOrder.LITTLE_ENDIAN) {
      throw new IllegalArgumentException(
          "this ByteBuffer is big-endian, and a GPU is not; call order(ByteOrder.LITTLE_ENDIAN)"
              + " before filling it. If it only claims to be, as Arrow's nioBuffer() does, pass the"
              + " order that its bytes really have as a further argument of gpu.buffer or"
              + " memory.array");
    }
    if (bytes.position() > 0 && !bytes.hasRemaining()) {
      throw new IllegalArgumentException(
          "this ByteBuffer is at its limit; flip() it after filling it");
    }
    return MemorySegment.ofBuffer(bytes);
  }

  public static int notNegative(int value, String what) {
    if (value < 0) {
      throw new IllegalArgumentException(what + " cannot be negative, but is " + value);
    }
    return value;
  }

  /** The byte offset of the arguments of an indirect command, which are {@code words} long. */
  public static long indirectOffset(
      LogicalDevice device, BufferView<?> arguments, int element, int words) {
    arguments.allocation().check(device, "the buffer of indirect arguments");
    long offset = (long) element * Math.max(1, arguments.data.codec.tailStride());
    if (arguments.data.codec.type() == float[].class || (arguments.offset() + offset) % 4 != 0) {
      throw new IllegalArgumentException(
          "indirect arguments are ints, which " + arguments + " does not hold there");
    }
    if (element < 0 || offset + 4L * words > arguments.bytes()) {
      throw new IndexOutOfBoundsException(
          "this command takes "
              + words
              + " ints from element "
              + element
              + " on, which "
              + arguments
              + " does not have");
    }
    arguments.data.fix("an indirect command");
    arguments.data.memory.allowIndirect();
    return arguments.offset() + offset;
  }
}
