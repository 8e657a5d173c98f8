package dev.shadegrown.runtime.device;

import dev.shadegrown.runtime.wgpu.Device;
import dev.shadegrown.runtime.wgpu.StagingBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Queue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/**
 * Puts work on the device in call order, and waits for it.
 *
 * <p>Mostly a batch is submitted at once. But a long dispatch goes out piece by piece, as a {@link
 * Task}, and whatever follows it waits here for its turn. Any thread that waits for the device
 * advances the tasks; while none does, a {@link QueuePoller} does.
 */
public final class CommandQueue {
  /** Work that is submitted when its turn comes. */
  public interface Task {
    /** Submits what it can without waiting, and returns whether the next task may start. */
    boolean advance();

    /** Gives up what it has not submitted, if it is this caller's; null stands for any. */
    default void cancel(@Nullable Caller caller, CancellationException reason) {}
  }

  private record Cancellation(@Nullable Caller caller, CancellationException reason) {}

  /** How far the host may run ahead of the device, in batches and long dispatches. */
  private static final int MAX_OUTSTANDING = 4;

  /** A sleeping thread wakes some 60 µs late, so it first polls without pause for this long. */
  private static final long SPIN_NANOS = 2_000_000;

  /** Shorter, since a software device needs the core for itself. */
  private static final long SOFTWARE_SPIN_NANOS = 300_000;

  private static final long SHORTEST_PAUSE_NANOS = 20_000;

  /** Longer, since each poll takes a core from the device. */
  private static final long SHORTEST_SOFTWARE_PAUSE_NANOS = 120_000;

  private static final long LONGEST_PAUSE_NANOS = 500_000;

  /** A thread that is woken when work ends also looks this often for another's cancellation. */
  private static final long LONGEST_SLEEP_NANOS = 20_000_000;

  private static final long READY_NANOS = 250_000_000;

  public final Submissions submissions;
  private final Device wgpu;
  private final boolean software;
  private final FailureTracker failures;
  private final QueuePoller poller;
  private final Deque<Task> tasks = new ArrayDeque<>();
  private final Queue<Cancellation> cancellations = new ConcurrentLinkedQueue<>();

  /** The tasks that are work, and not just a mapping that follows it. */
  private int waiting;

  CommandQueue(Device wgpu, DeviceTraits traits, DeviceLock lock, FailureTracker failures) {
    this.wgpu = wgpu;
    this.failures = failures;
    software = traits.isSoftware();
    submissions = new Submissions(wgpu, traits);
    poller = new QueuePoller(this, lock);
  }

  private record Mapping(StagingBuffer buffer, boolean toWrite, Submissions submissions)
      implements Task {
    @Override
    public boolean advance() {
      buffer.submission = submissions.last();
      buffer.map(toWrite);
      return true;
    }
  }

  /**
   * Whether work can be submitted now, and need not become a task. It waits a little for a device
   * that takes one submission at a time, since a task costs memory and a thread's attention.
   */
  boolean acceptsNow() {
    if (tasks.isEmpty() && !submissions.isReady()) {
      submissions.poll();
      long start = System.nanoTime();
      while (!submissions.isReady()
          && !wgpu.lost()
          && System.nanoTime() - start < READY_NANOS
          && pause(start)) {}
    }
    return tasks.isEmpty() && submissions.isReady();
  }

  /** Whether all work is known to have ended. */
  public boolean isIdle() {
    return wgpu.lost() || (tasks.isEmpty() && submissions.inFlight() == 0);
  }

  /** Adds work behind all that came before. */
  public void add(Task task) {
    tasks.addLast(task);
    waiting++;
    advance();
    poller.wake();
  }

  /** Asks for a mapping once the work so far is submitted: wgpu aborts if it is asked earlier. */
  public void map(StagingBuffer buffer, boolean toWrite) {
    if (!tasks.isEmpty()) {
      buffer.submission = Long.MAX_VALUE;
      tasks.addLast(new Mapping(buffer, toWrite, submissions));
    } else if (!wgpu.lost()) {
      buffer.submission = submissions.last();
      buffer.map(toWrite);
    }
  }

  /** Takes note of what has ended, and submits what may follow it. */
  public void poll() {
    applyCancellations();
    submissions.poll();
    advance();
  }

  /** Waits while so much is outstanding that the host would run too far ahead. */
  void awaitRoom() {
    for (long start = 0; outstanding() > MAX_OUTSTANDING && !wgpu.lost(); ) {
      start = awaitProgress(start);
    }
  }

  /** Waits until the mapping of a buffer has been answered. */
  public void await(StagingBuffer buffer) {
    for (long start = 0; !buffer.settled() && !wgpu.lost(); ) {
      start = awaitProgress(start);
    }
  }

  /** Waits for the work ahead of the submission that a buffer's mapping follows. */
  public void awaitTurn(StagingBuffer buffer) {
    for (long start = 0; submissions.completed() < buffer.submission - 1 && !wgpu.lost(); ) {
      start = awaitProgress(start);
    }
  }

  /** Waits until the device has been given all the work so far, and would take more at once. */
  public void awaitSubmitted() {
    for (long start = 0; !(tasks.isEmpty() && submissions.isReady()) && !wgpu.lost(); ) {
      start = awaitProgress(start);
    }
  }

  /** Waits for all the work so far. */
  public void awaitIdle() {
    for (long start = 0; !isIdle(); ) {
      start = awaitProgress(start);
    }
  }

  /**
   * Pauses, for longer as a wait goes on, and polls.
   *
   * @param start when the wait began, by {@link System#nanoTime}
   * @return false, at once, if the thread is interrupted
   */
  @SuppressWarnings("ThreadPriorityCheck") // A software device may need this very core.
  public boolean pause(long start) {
    if (Thread.currentThread().isInterrupted()) {
      return false;
    }
    long waited = System.nanoTime() - start;
    if (waited >= (software ? SOFTWARE_SPIN_NANOS : SPIN_NANOS)) {
      submissions.sleep(pauseAfter(waited), LONGEST_SLEEP_NANOS);
    } else if (software) {
      Thread.yield();
    }
    poll();
    return true;
  }

  /** A pause that adds little to a wait of this length, and costs little of a core. */
  long pauseAfter(long waitedNanos) {
    long shortest = software ? SHORTEST_SOFTWARE_PAUSE_NANOS : SHORTEST_PAUSE_NANOS;
    return Math.clamp(waitedNanos / 128, shortest, LONGEST_PAUSE_NANOS);
  }

  /** Stops the current thread's long dispatches, and returns what it throws. Needs no lock. */
  public CancellationException interrupted() {
    var reason =
        new CancellationException(
            "this thread was interrupted while it waited for the GPU, so its long dispatches were"
                + " stopped");
    cancellations.add(new Cancellation(failures.caller(), reason));
    return reason;
  }

  /** Stops every thread's long dispatches. Needs no lock. */
  public void cancelAll(String reason) {
    cancellations.add(new Cancellation(null, new CancellationException(reason)));
  }

  /** This must come before an interrupted thread's next dispatch, which it would spoil too. */
  void applyCancellations() {
    while (!cancellations.isEmpty()) {
      Cancellation next = cancellations.remove();
      for (Task task : tasks) {
        task.cancel(next.caller, next.reason);
      }
    }
  }

  /** Whether a poll could lead to a submit, or end the timing of a piece. */
  boolean needsPolling() {
    return !wgpu.lost() && (!tasks.isEmpty() || submissions.hasListeners());
  }

  void release() {
    submissions.release();
  }

  private int outstanding() {
    return waiting + submissions.inFlight();
  }

  /** One step of a wait that began at {@code start}, or with 0 begins now. Returns its start. */
  private long awaitProgress(long start) {
    if (start == 0) {
      poll();
      return System.nanoTime() | 1;
    }
    if (!pause(start)) {
      throw interrupted();
    }
    return start;
  }

  private void advance() {
    while (!tasks.isEmpty() && !wgpu.lost() && tasks.getFirst().advance()) {
      waiting -= tasks.removeFirst() instanceof Mapping ? 0 : 1;
    }
  }
}
