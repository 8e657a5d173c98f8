package dev.shadegrown.runtime.transfer;

import dev.shadegrown.internal.FailureBuffer;
import dev.shadegrown.runtime.device.BufferMemory;
import dev.shadegrown.runtime.device.Caller;
import dev.shadegrown.runtime.device.FailureTracker;
import dev.shadegrown.runtime.device.LogicalDevice;
import dev.shadegrown.runtime.wgpu.Limit;
import dev.shadegrown.runtime.wgpu.Usage;
import dev.shadegrown.runtime.wgpu.Wgpu;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The buffer in which entries record a failed check and what they print. A read fetches and resets
 * it in its own batch, so checks cost no extra wait. It holds only the first failure, so it is also
 * fetched between the dispatches of different threads.
 */
public final class FailureReports {
  /** An entry whose records can be decoded. */
  public interface Source {
    /** The exception for a site, from its operands and the three numbers of its invocation. */
    Throwable failure(int site, ByteBuffer operands, int[] invocation);

    /** The text that a site prints; it moves the buffer past the arguments. */
    String text(int site, ByteBuffer arguments);
  }

  // Offsets in bytes. SITE is 0 until a check fails.
  public static final int SITE = 4 * FailureBuffer.SITE;
  private static final int DISPATCH = 4 * FailureBuffer.DISPATCH;
  private static final int OPERANDS = 4 * FailureBuffer.OPERANDS;
  private static final int INVOCATION = 4 * FailureBuffer.INVOCATION;
  private static final int LOG_WORDS = 4 * FailureBuffer.LOG_WORDS;
  private static final int LOG = 4 * FailureBuffer.LOG;

  private static final int MAX_BYTES = 1 << 20;

  /** Bounds what is remembered for a program that never reads. */
  private static final int MAX_UNFETCHED = 16 << 10;

  /** One fetch of the buffer. It is reused. */
  private final class Fetch implements Downloads.Piece {
    long lastDispatch;
    int size;

    @Override
    public void arrive(ByteBuffer bytes, int offset) {
      if (bytes.getInt(offset + SITE) != 0 || bytes.getInt(offset + LOG_WORDS) != 0) {
        report(bytes.slice(offset, size).order(bytes.order()));
      }
      for (long done = failures.verified(); done < lastDispatch; done++) {
        sources.removeFirst();
        callers.removeFirst();
      }
      failures.verify(lastDispatch);
      spare = this;
    }
  }

  private final LogicalDevice device;
  private final FailureTracker failures;
  private final Downloads downloads;

  /** The entry and the thread of each dispatch whose outcome is not known yet. */
  private final Deque<Source> sources = new ArrayDeque<>();

  private final Deque<Caller> callers = new ArrayDeque<>();
  private @Nullable BufferMemory buffer;
  private @Nullable Fetch spare;
  private long fetched;
  private boolean prints;

  FailureReports(LogicalDevice device, Downloads downloads) {
    this.device = device;
    this.downloads = downloads;
    failures = device.failures;
  }

  public BufferMemory memory() {
    if (buffer == null) {
      int usage = Usage.BUFFER_STORAGE | Usage.BUFFER_COPY_SRC | Usage.BUFFER_COPY_DST;
      buffer = new BufferMemory(device, "failures", bytes(), usage);
    }
    return buffer;
  }

  /** The word by which a dispatch's records name it; never 0, which ends the log. */
  public static int wordOf(long dispatch) {
    return (int) (dispatch % Integer.MAX_VALUE) + 1;
  }

  /** Numbers a dispatch that is about to be recorded, and that may fail, print or be stopped. */
  public long register(Source source, Caller caller, boolean printing) {
    if (failures.lastDispatch() - fetched >= MAX_UNFETCHED) {
      fetch();
      downloads.poll();
    } else if (callers.peekLast() != caller) {
      fetch();
    }
    sources.addLast(source);
    callers.addLast(caller);
    prints |= printing;
    return failures.nextDispatch();
  }

  /**
   * Whether a dispatch is the latest, and its reports have not been fetched, so more may join it.
   */
  public boolean isOpen(long dispatch) {
    return dispatch == failures.lastDispatch() && dispatch > fetched;
  }

  /** Records the fetch of what the dispatches so far have reported. */
  void fetch() {
    if (fetched == failures.lastDispatch()) {
      return;
    }
    int size = prints ? bytes() : LOG;
    downloads.makeRoom(size);
    Fetch fetch = spare == null ? new Fetch() : spare;
    spare = null;
    fetch.lastDispatch = failures.lastDispatch();
    fetch.size = size;
    downloads.record(null, memory(), 0, size, fetch);
    Wgpu.COMMAND_ENCODER_CLEAR_BUFFER.call(device.batch.encoder(), memory().handle, 0, size);
    fetched = fetch.lastDispatch;
    prints = false;
  }

  /** The batch may have held a fetch, which must then be made again. */
  void batchRefused() {
    fetched = failures.verified();
    prints = true;
  }

  private void report(ByteBuffer words) {
    List<Source> ran = List.copyOf(sources);
    int site = words.getInt(SITE);
    if (site != 0) {
      int index = indexOf(words.getInt(DISPATCH));
      ByteBuffer operands = ByteBuffer.allocate(INVOCATION - OPERANDS).order(words.order());
      operands.put(0, words, OPERANDS, operands.capacity());
      int[] invocation = new int[3];
      words.position(INVOCATION).asIntBuffer().get(invocation);
      Source source = ran.get(index);
      failures.failed(
          List.copyOf(callers).get(index),
          failures.verified() + 1 + index,
          () -> source.failure(site - 1, operands.position(0), invocation));
    }
    if (words.getInt(LOG_WORDS) != 0) {
      print(words, ran);
    }
  }

  private int indexOf(int word) {
    return Math.floorMod(word - wordOf(failures.verified() + 1), Integer.MAX_VALUE);
  }

  private void print(ByteBuffer words, List<Source> ran) {
    long end = LOG + 4 * Integer.toUnsignedLong(words.getInt(LOG_WORDS));
    boolean overflowed = end > words.capacity();
    words.limit((int) Math.min(end, words.capacity())).position(LOG);
    StringBuilder text = new StringBuilder();
    while (words.remaining() >= 8) {
      int dispatch = words.getInt();
      // The zeros that a dropped record leaves end the log.
      if (dispatch == 0) {
        break;
      }
      try {
        text.append(ran.get(indexOf(dispatch)).text(words.getInt(), words));
      } catch (BufferUnderflowException cutOff) {
        break;
      } catch (RuntimeException unprintable) {
        // A record's own toString has thrown. The rest of the log cannot be found.
        text.append(unprintable).append(System.lineSeparator());
        break;
      }
    }
    System.out.print(text);
    if (overflowed) {
      System.err.println(
          "Shadegrown: shaders printed more than "
              + (bytes() >> 10)
              + " KiB of values since the last read or finish; the rest was dropped");
    }
  }

  /** The buffer's size, which one binding must hold. */
  private int bytes() {
    return (int) Math.min(MAX_BYTES, device.limit(Limit.MAX_STORAGE_BUFFER_BINDING_SIZE) & -16);
  }
}
