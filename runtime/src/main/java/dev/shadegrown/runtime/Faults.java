package dev.shadegrown.runtime;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.internal.FailureBuffer;
import dev.shadegrown.runtime.wgpu.Usage;
import dev.shadegrown.runtime.wgpu.Wgpu;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The buffer in which compute entries record their first failed check and what they print. A read
 * fetches and resets it in its own batch, so checks cost no extra wait.
 */
final class Faults {
  // The words of the buffer, as the compiler writes them.
  private static final int SITE = 4 * FailureBuffer.SITE;
  private static final int DISPATCH = 4 * FailureBuffer.DISPATCH;
  private static final int OPERANDS = 4 * FailureBuffer.OPERANDS;
  private static final int INVOCATION = 4 * FailureBuffer.INVOCATION;
  private static final int LOG_WORDS = 4 * FailureBuffer.LOG_WORDS;
  private static final int LOG = 4 * FailureBuffer.LOG;

  private static final int BYTES = 1 << 20;

  /** One fetch of the buffer, with the entries that ran since the one before. It is reused. */
  private final class Fetch implements Downloads.Piece {
    final List<Kernel> ran = new ArrayList<>();

    /** When each of them first ran. */
    long[] since = new long[4];

    @Nullable Read<?> read;
    int size;

    @Override
    public void arrive(ByteBuffer bytes, int offset) {
      if (bytes.getInt(offset + SITE) != 0 || bytes.getInt(offset + LOG_WORDS) != 0) {
        report(bytes.slice(offset, size).order(bytes.order()), this);
      }
      ran.clear();
      read = null;
      spare = this;
    }
  }

  private final Context context;
  private final List<Kernel> kernels = new ArrayList<>();
  private final List<Kernel> unfetched = new ArrayList<>();
  private @Nullable BufferMemory buffer;
  private @Nullable Fetch spare;
  private boolean prints;

  Faults(Context context) {
    this.context = context;
  }

  BufferMemory buffer() {
    if (buffer == null) {
      int usage = Usage.BUFFER_STORAGE | Usage.BUFFER_COPY_SRC | Usage.BUFFER_COPY_DST;
      buffer = new BufferMemory(context, "faults", BYTES, usage);
    }
    return buffer;
  }

  /** Returns the number by which the entry's reports name it. */
  int register(Kernel kernel) {
    kernels.add(kernel);
    return kernels.size();
  }

  /** Notes that an entry which may report is about to run. */
  void running(Kernel kernel) {
    if (kernel.unfetchedSince == 0) {
      kernel.unfetchedSince = context.tick();
      unfetched.add(kernel);
      prints |= kernel.program.prints;
    }
  }

  /** Makes the reports of the work so far the first piece of a read. */
  void collect(Read<?> read) {
    if (unfetched.isEmpty()) {
      return;
    }
    int size = prints ? BYTES : LOG;
    context.downloads.makeRoom(size);
    Fetch fetch = spare == null ? new Fetch() : spare;
    spare = null;
    fetch.read = read;
    fetch.size = size;
    context.downloads.record(read, buffer(), 0, size, fetch, true);
    Wgpu.COMMAND_ENCODER_CLEAR_BUFFER.call(context.batch.encoder(), buffer().handle, 0, size);
    if (fetch.since.length < unfetched.size()) {
      fetch.since = new long[unfetched.size()];
    }
    for (int i = 0; i < unfetched.size(); i++) {
      Kernel kernel = unfetched.get(i);
      fetch.ran.add(kernel);
      fetch.since[i] = kernel.unfetchedSince;
      kernel.unfetchedSince = 0;
    }
    unfetched.clear();
    prints = false;
  }

  private void report(ByteBuffer words, Fetch fetch) {
    if (words.getInt(SITE) != 0) {
      Kernel kernel = kernels.get(words.getInt(DISPATCH) - 1);
      ReportSite site = kernel.program.code.sites.get(words.getInt(SITE) - 1);
      int[] invocation = new int[kernel.dimensions()];
      words.position(INVOCATION).asIntBuffer().get(invocation);
      Throwable failure = site.failure(kernel.program.code, words.position(OPERANDS), invocation);
      // An entry of a batch that was refused is in no fetch; then anything may be spoiled.
      int index = fetch.ran.indexOf(kernel);
      context.downloads.checkFailed(
          failure, index < 0 ? 1 : fetch.since[index], requireNonNull(fetch.read));
    }
    if (words.getInt(LOG_WORDS) != 0) {
      print(words);
    }
  }

  private void print(ByteBuffer words) {
    long end = LOG + 4 * Integer.toUnsignedLong(words.getInt(LOG_WORDS));
    boolean overflowed = end > words.capacity();
    words.limit((int) Math.min(end, words.capacity())).position(LOG);
    StringBuilder text = new StringBuilder();
    while (words.remaining() >= 8) {
      int dispatch = words.getInt();
      // The numbers start at 1, so the zeros that a dropped record leaves end the log.
      if (dispatch == 0) {
        break;
      }
      ShaderCode code = kernels.get(dispatch - 1).program.code;
      ReportSite site = code.sites.get(words.getInt());
      try {
        text.append(site.text(code, words));
      } catch (BufferUnderflowException cutOff) {
        break;
      }
    }
    System.out.print(text);
    if (overflowed) {
      System.err.println(
          "Shadegrown: shaders printed more than "
              + (BYTES >> 10)
              + " KiB of values since the last read or finish; the rest was dropped");
    }
  }
}
