package dev.shadegrown.runtime.wgpu;

import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.util.Objects.requireNonNull;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.invoke.MethodHandles;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The functions that wgpu-native calls back. Their arguments are taken as plain words, so that a
 * call allocates nothing. A string view is two words, except on Windows for x86-64, where it is a
 * pointer to them; both userdata hold the same value, so one position has it either way.
 */
final class Callbacks {
  /** Takes an error, a lost device or a requested device. */
  static final long DEVICE = stub("onDevice");

  /** Takes the outcome of mapping a buffer. */
  static final long MAP = stub("onMap");

  /** Takes the end of a submission. It is linked only once two are in flight together. */
  static final class WorkDone {
    static final long STUB = stub("onWorkDone");

    private WorkDone() {}
  }

  /** Hears from wgpu-native, on the thread that made the call which caused it. */
  interface Listener {
    /** Gets the callback's first two arguments and its message. */
    void heard(long first, long second, String message);
  }

  private static volatile @Nullable Listener[] listeners = new Listener[16];

  private Callbacks() {}

  /** Returns the userdata under which the listener is called. */
  static synchronized int register(Listener listener) {
    @Nullable Listener[] slots = listeners;
    int free = Arrays.asList(slots).indexOf(null);
    if (free < 0) {
      free = slots.length;
      slots = Arrays.copyOf(slots, free * 2);
    }
    slots[free] = listener;
    listeners = slots;
    return free;
  }

  static synchronized void unregister(int userdata) {
    listeners[userdata] = null;
  }

  @SuppressWarnings("unused") // Called from native code.
  private static void onDevice(long first, long second, long text, long length, long userdata) {
    try {
      String message;
      if (NativeLibrary.PLATFORM.equals("windows-x86_64")) {
        ByteBuffer view = Memory.at(text, 16);
        message = Memory.text(view.getLong(0), view.getLong(8));
      } else {
        message = Memory.text(text, length);
      }
      requireNonNull(listeners[(int) userdata]).heard(first, second, message);
    } catch (Throwable failure) {
      // An exception that left an upcall would end the process.
      System.err.println(failure);
    }
  }

  @SuppressWarnings("unused") // Called from native code.
  private static void onMap(long status, long text, long length, long userdata, long spare) {
    Listener listener = listeners[(int) userdata];
    if (listener != null) {
      listener.heard(status, 0, "");
    }
  }

  @SuppressWarnings("unused") // Called from native code.
  private static void onWorkDone(long status, long userdata, long same, long spare, long other) {
    onMap(status, 0, 0, userdata, userdata);
  }

  @SuppressWarnings("restricted")
  private static long stub(String name) {
    var words = FunctionDescriptor.ofVoid(JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG);
    try {
      var target = MethodHandles.lookup().findStatic(Callbacks.class, name, words.toMethodType());
      return Linker.nativeLinker().upcallStub(target, words, Arena.global()).address();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(name, e);
    }
  }
}
