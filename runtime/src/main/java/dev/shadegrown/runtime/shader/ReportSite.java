package dev.shadegrown.runtime.shader;

import dev.shadegrown.generated.Encoded;
import dev.shadegrown.runtime.GpuException;
import java.lang.reflect.Constructor;
import java.lang.reflect.RecordComponent;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.StringTokenizer;
import java.util.stream.Stream;

/** A place where an entry throws or prints. */
public final class ReportSite {
  /** The binary name of what it throws; empty for a print. */
  private final String exception;

  /** The message or the text, as {@link String#format} takes it. */
  private final String format;

  /** The format's argument types, with spaces between; a record's components follow it. */
  private final String arguments;

  /** Where it is, innermost first. */
  private final List<StackTraceElement> frames = new ArrayList<>();

  ReportSite(Encoded text) {
    exception = text.string();
    format = text.string();
    arguments = text.string();
    while (!text.absent()) {
      frames.add(new StackTraceElement(text.string(), text.string(), text.string(), text.number()));
    }
  }

  public boolean prints() {
    return exception.isEmpty();
  }

  /** Formats the arguments at the buffer's position, and moves past them. */
  public String text(CompiledShader code, ByteBuffer words) {
    List<Object> values = new ArrayList<>();
    for (var types = new StringTokenizer(arguments); types.hasMoreTokens(); ) {
      values.add(value(code, types, words));
    }
    return prints()
        ? String.format(Locale.getDefault(Locale.Category.FORMAT), format, values.toArray())
        : String.format(Locale.ROOT, format, values.toArray());
  }

  /**
   * The exception that the JVM would throw, with the shader's frames on top of the host's.
   *
   * @param invocation as the message names it, such as {@code pixel (3, 4)}
   */
  public Throwable failure(CompiledShader code, ByteBuffer operands, String invocation) {
    StackTraceElement place = frames.getLast();
    String where = "at " + place.getFileName() + ":" + place.getLineNumber() + ", " + invocation;
    String message = format.isEmpty() ? where : text(code, operands) + " (" + where + ")";
    Throwable failure = create(code.load(exception), message);
    failure.setStackTrace(
        Stream.concat(
                frames.stream(),
                Arrays.stream(failure.getStackTrace()).dropWhile(ReportSite::isPlumbing))
            .toArray(StackTraceElement[]::new));
    return failure;
  }

  /** Whether a frame is above the call that fetched the failure. */
  private static boolean isPlumbing(StackTraceElement frame) {
    return !frame.getClassName().startsWith("dev.shadegrown.runtime.transfer.Readback");
  }

  private static Throwable create(Class<?> type, String message) {
    if (type == AssertionError.class) {
      return new AssertionError(message);
    }
    try {
      return (Throwable) type.getConstructor(String.class).newInstance(message);
    } catch (ReflectiveOperationException e) {
      return new GpuException(type.getName() + ": " + message, e);
    }
  }

  private static Object value(CompiledShader code, StringTokenizer types, ByteBuffer words) {
    String type = types.nextToken();
    return switch (type) {
      case "boolean" -> words.getInt() != 0;
      case "byte" -> (byte) words.getInt();
      case "short" -> (short) words.getInt();
      case "char" -> (char) words.getInt();
      case "int" -> words.getInt();
      case "long" -> words.getLong();
      case "float" -> words.getFloat();
      case "double" -> words.getDouble();
      default -> object(code, code.load(type), types, words);
    };
  }

  private static Object object(
      CompiledShader code, Class<?> type, StringTokenizer types, ByteBuffer words) {
    // A union brings all its cases, and those that its tag does not name hold any bits.
    if (type.isEnum()) {
      Object[] constants = type.getEnumConstants();
      return constants[Math.floorMod(words.getInt(), constants.length)];
    }
    if (type.isSealed()) {
      int tag = words.getInt();
      Object[] cases = new Object[Integer.parseInt(types.nextToken())];
      for (int i = 0; i < cases.length; i++) {
        cases[i] = value(code, types, words);
      }
      return cases[Math.floorMod(tag, cases.length)];
    }
    RecordComponent[] components = type.getRecordComponents();
    Object[] values = new Object[components.length];
    Class<?>[] parameters = new Class<?>[components.length];
    List<String> shown = new ArrayList<>();
    for (int i = 0; i < values.length; i++) {
      values[i] = value(code, types, words);
      parameters[i] = components[i].getType();
      shown.add(components[i].getName() + "=" + values[i]);
    }
    try {
      // The record itself, since it may have a toString of its own.
      Constructor<?> constructor = type.getDeclaredConstructor(parameters);
      constructor.trySetAccessible();
      return constructor.newInstance(values);
    } catch (ReflectiveOperationException closedOrRefused) {
      return type.getSimpleName() + shown;
    }
  }
}
