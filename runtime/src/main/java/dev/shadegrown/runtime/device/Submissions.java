package dev.shadegrown.runtime.device;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.runtime.GpuException;
import dev.shadegrown.runtime.wgpu.Device;
import dev.shadegrown.runtime.wgpu.Memory;
import dev.shadegrown.runtime.wgpu.Wgpu;
import dev.shadegrown.runtime.wgpu.WorkDoneSignal;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The command buffers that the device has been given and has not finished. Only {@link #poll}
 * learns of their end: wgpu's own wait cannot be interrupted, holds up every submit, and on Metal
 * never returns from a command buffer that the system has killed.
 */
public final class Submissions {
  /** Hears, during a poll, that a submission has ended. */
  public interface Listener {
    /** Gets a time that is never less than what the device spent on it. */
    void completed(long nanos);
  }

  private static final class Submission {
    long earliestStart;

    /** What to ask the signal about; 0 for the latest, whose end leaves the queue empty. */
    long request;

    @Nullable Listener listener;
  }

  private final Device wgpu;

  /** Null unless it is a software device. */
  private final @Nullable BlockingPoll softwareWait;

  private final @Nullable CompletionProof proof;
  private final ByteBuffer words = Memory.allocate(16);
  private final long wordsAddress = Memory.address(words);
  private final Deque<Submission> inFlight = new ArrayDeque<>();
  private final Deque<Submission> spare = new ArrayDeque<>();
  private @Nullable WorkDoneSignal signal;
  private long last;
  private int listeners;

  Submissions(Device wgpu, DeviceTraits traits) {
    this.wgpu = wgpu;
    softwareWait = traits.isSoftware() ? new BlockingPoll(wgpu) : null;
    proof = traits.reportsKilledWork() ? null : new CompletionProof(wgpu);
  }

  /** Ends a compute pass; {@link #submit} must be told how many its commands hold. */
  public void endComputePass(long pass) {
    if (proof != null) {
      proof.countEnd(pass);
    }
    Wgpu.COMPUTE_PASS_ENCODER_END.call(pass);
    Wgpu.COMPUTE_PASS_ENCODER_RELEASE.call(pass);
  }

  /**
   * Whether a submit would return at once. lavapipe runs each submission inside the call that
   * signals its semaphore, and the next submit waits for that in native code, where no interrupt
   * reaches.
   */
  public boolean isReady() {
    return softwareWait == null || inFlight.isEmpty();
  }

  /** Hands the device a command buffer that was finished with no error, and releases it. */
  public void submit(long commands, int computePasses, @Nullable Listener listener) {
    try {
      // Any error at submit aborts the process, and only a failed upload can be pending here.
      wgpu.check();
      track(listener);
      words.putLong(0, commands);
      if (proof == null) {
        Wgpu.QUEUE_SUBMIT.call(wgpu.queue, 1, wordsAddress);
      } else {
        words.putLong(8, proof.demand(computePasses));
        Wgpu.QUEUE_SUBMIT.call(wgpu.queue, 2, wordsAddress);
        proof.submitted(words.getLong(8));
      }
    } catch (GpuException failure) {
      wgpu.lose(String.valueOf(failure.getMessage()));
    } finally {
      Wgpu.COMMAND_BUFFER_RELEASE.call(commands);
    }
  }

  /** How many have been submitted. */
  public long last() {
    return last;
  }

  /** How many are known to have ended. */
  long completed() {
    return last - inFlight.size();
  }

  public int inFlight() {
    return inFlight.size();
  }

  boolean hasListeners() {
    return listeners > 0;
  }

  /** Sleeps for {@code pause}, or on a software device until its work ends or for {@code most}. */
  void sleep(long pause, long most) {
    if (softwareWait == null || inFlight.isEmpty() || wgpu.lost()) {
      LockSupport.parkNanos(pause);
    } else {
      softwareWait.await(most);
    }
  }

  /** Learns which have ended, and grants the mappings that waited for them. */
  void poll() {
    if (wgpu.lost() || (softwareWait != null && softwareWait.isUnderWay())) {
      return;
    }
    long before = System.nanoTime();
    // It returns a Rust bool, which leaves the other bytes of the register undefined.
    boolean empty = (byte) Wgpu.DEVICE_POLL.call(wgpu.handle, 0, 0) != 0;
    if (proof != null) {
      proof.verify();
    }
    while (!inFlight.isEmpty() && (empty || hasEnded(inFlight.getFirst()))) {
      Submission ended = inFlight.removeFirst();
      Listener listener = ended.listener;
      ended.listener = null;
      if (!inFlight.isEmpty()) {
        startsNoEarlier(inFlight.getFirst(), ended.earliestStart);
      }
      spare.addLast(ended);
      if (listener != null) {
        listeners--;
        listener.completed(System.nanoTime() - ended.earliestStart);
      }
    }
    if (inFlight.size() > 1) {
      Submission running = inFlight.removeFirst();
      startsNoEarlier(inFlight.getFirst(), before);
      inFlight.addFirst(running);
    }
  }

  void release() {
    if (signal != null) {
      signal.release();
    }
    if (proof != null) {
      proof.release();
    }
  }

  private void track(@Nullable Listener listener) {
    if (!inFlight.isEmpty()) {
      if (signal == null) {
        signal = new WorkDoneSignal(wgpu);
      }
      inFlight.getLast().request = signal.request();
    }
    Submission submission = spare.isEmpty() ? new Submission() : spare.removeLast();
    submission.earliestStart = System.nanoTime();
    submission.request = 0;
    submission.listener = listener;
    inFlight.addLast(submission);
    last++;
    listeners += listener == null ? 0 : 1;
  }

  private boolean hasEnded(Submission submission) {
    return submission.request != 0 && requireNonNull(signal).isAnswered(submission.request);
  }

  private static void startsNoEarlier(Submission submission, long time) {
    if (time - submission.earliestStart > 0) {
      submission.earliestStart = time;
    }
  }
}
