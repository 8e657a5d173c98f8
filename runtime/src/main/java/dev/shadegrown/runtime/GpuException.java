package dev.shadegrown.runtime;

/**
 * A failure of the device or its driver. Arguments is an {@link IllegalArgumentException}, an
 * {@link IllegalStateException} or an {@link IndexOutOfBoundsException} instead.
 */
public final class GpuException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** What a program can do about it. */
  public enum Kind {
    /** The device has too little memory. Close something and try again. */
    OUT_OF_MEMORY,
    /** The device is gone. Close the {@link Gpu} and open another. */
    DEVICE_LOST,
    /** Anything else. The {@link Gpu} still works. */
    OTHER
  }

  private final Kind kind;

  /** Creates one of kind {@code OTHER}. */
  public GpuException(String message) {
    this(Kind.OTHER, message);
  }

  /** Creates one of kind {@code OTHER}, with a cause. */
  public GpuException(String message, Throwable cause) {
    this(message);
    initCause(cause);
  }

  /** Creates one of any kind. */
  public GpuException(Kind kind, String message) {
    super(message);
    this.kind = kind;
  }

  /** Returns what a program can do about it. */
  public Kind kind() {
    return kind;
  }
}
