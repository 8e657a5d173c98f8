package dev.shadegrown.internal.cpu;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BinaryOperator;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Runs the invocations of a workgroup one at a time, in a repeatable order, switching only where
 * one must wait for the others.
 *
 * <p>A waiting invocation needs a stack, so it keeps its thread, and the next one starts on
 * another. Only the thread that holds {@code turn} runs, and handing it on publishes all writes. An
 * entry that never waits runs wholly on the caller's thread.
 */
final class Scheduler implements AutoCloseable {
  static final int SUBGROUP_SIZE = 32;

  /** What the invocations of a subgroup brought to one call; null for those that are inactive. */
  record Exchange<T>(List<@Nullable T> values, int lane) {}

  private static final ThreadLocal<Scheduler> CURRENT = new ThreadLocal<>();
  private static final @Nullable ThreadFactory VIRTUAL = virtualThreads();

  /** How often the thread {@link #onDeck} yields before it parks again. */
  private static final int PATIENCE = 200;

  /** An invocation that has started and had to wait. */
  private static final class Waiter {
    final int lane;
    final Thread thread = Thread.currentThread();
    final @Nullable Object value;
    final int[] site;
    List<@Nullable Object> values = List.of();

    Waiter(int lane, @Nullable Object value, int[] site) {
      this.lane = lane;
      this.value = value;
      this.site = site;
    }
  }

  /** Unwinds the invocations that are waiting when another one fails. */
  private static final class Abandoned extends Error {
    private static final long serialVersionUID = 1;

    Abandoned() {
      super(null, null, false, false);
    }
  }

  private final int size;
  private final Thread caller = Thread.currentThread();
  private final @Nullable Scheduler outer = CURRENT.get();
  private final Deque<Waiter> ready = new ArrayDeque<>();
  private final List<Waiter> atBarrier = new ArrayList<>();
  private final List<Waiter> atExchange = new ArrayList<>();
  private final Deque<Thread> idle = new ArrayDeque<>();
  private final List<Thread> helpers = new ArrayList<>();
  private volatile Thread turn = caller;

  /** Waking a platform thread takes far longer than a turn does, so it is woken one turn early. */
  private volatile @Nullable Thread onDeck;

  private volatile boolean closed;
  private @Nullable Throwable failure;
  private IntConsumer invocation = lane -> {};
  private Permutation order;
  private int started;
  private int lane;
  private int round;

  Scheduler(int size) {
    this.size = size;
    order = new Permutation(size, 0);
    CURRENT.set(this);
  }

  static Scheduler current() {
    Scheduler scheduler = CURRENT.get();
    if (scheduler == null) {
      throw new IllegalStateException(
          "barriers and subgroup functions need the other invocations; run the entry with Cpu.run,"
              + " and give it raw ids such as @LocalId");
    }
    return scheduler;
  }

  /** Runs one workgroup to its end, and throws what any invocation threw. */
  void run(IntConsumer invocation) {
    this.invocation = invocation;
    order = new Permutation(size, round++);
    started = 0;
    work();
    if (failure != null) {
      throw Entry.<RuntimeException>rethrow(failure);
    }
  }

  void barrier() {
    Waiter waiter = new Waiter(lane, null, new int[0]);
    atBarrier.add(waiter);
    suspend(waiter);
  }

  @SuppressWarnings("unchecked") // One call site has one type.
  <T> Exchange<T> exchange(T value) {
    Waiter waiter = new Waiter(lane, value, callSite());
    atExchange.add(waiter);
    suspend(waiter);
    return new Exchange<>((List<@Nullable T>) waiter.values, lane % SUBGROUP_SIZE);
  }

  @Override
  public void close() {
    closed = true;
    helpers.forEach(LockSupport::unpark);
    CURRENT.set(outer);
  }

  /** Runs invocations that have not started, then passes the turn on and waits for the next. */
  private void work() {
    while (failure == null && started < size) {
      lane = (int) order.at(started++);
      try {
        invocation.accept(lane);
      } catch (Throwable thrown) {
        failure = failure == null ? thrown : failure;
      }
    }
    Thread next = next();
    if (!Thread.currentThread().equals(caller)) {
      idle.push(Thread.currentThread());
    }
    handTo(next);
  }

  private void suspend(Waiter waiter) {
    handTo(next());
    if (failure != null) {
      throw new Abandoned();
    }
    lane = waiter.lane;
  }

  /** The thread to run next: the caller's, once the workgroup has ended. */
  private Thread next() {
    if (failure == null && started < size) {
      return idle.isEmpty() ? newHelper() : idle.pop();
    }
    if (ready.isEmpty()) {
      release();
    }
    return ready.isEmpty() ? caller : ready.remove().thread;
  }

  /** With every invocation waiting or finished, picks those that may go on. */
  private void release() {
    if (failure == null && !atExchange.isEmpty()) {
      releaseExchanges();
      return;
    }
    if (failure == null && !atBarrier.isEmpty() && atBarrier.size() < size) {
      failure =
          new IllegalStateException(
              "only "
                  + atBarrier.size()
                  + " of the workgroup's "
                  + size
                  + " invocations reached a barrier, and the rest returned; every one must reach"
                  + " each barrier");
    }
    atBarrier.addAll(atExchange);
    Permutation again = new Permutation(atBarrier.size(), round++);
    for (int i = 0; i < atBarrier.size(); i++) {
      ready.add(atBarrier.get((int) again.at(i)));
    }
    atBarrier.clear();
    atExchange.clear();
  }

  /** In each subgroup, those at the earliest call go first, so that branches meet again. */
  private void releaseExchanges() {
    Map<Integer, int[]> earliest = new HashMap<>();
    for (Waiter waiter : atExchange) {
      earliest.merge(
          waiter.lane / SUBGROUP_SIZE, waiter.site, BinaryOperator.minBy(Arrays::compare));
    }
    @Nullable Object[] values = new Object[size];
    List<Waiter> later = new ArrayList<>();
    for (Waiter waiter : atExchange) {
      if (Arrays.equals(waiter.site, earliest.get(waiter.lane / SUBGROUP_SIZE))) {
        int first = waiter.lane - waiter.lane % SUBGROUP_SIZE;
        values[waiter.lane] = waiter.value;
        waiter.values = Arrays.asList(values).subList(first, Math.min(first + SUBGROUP_SIZE, size));
        ready.add(waiter);
      } else {
        later.add(waiter);
      }
    }
    atExchange.clear();
    atExchange.addAll(later);
  }

  /** The bytecode position in each frame of the invocation, outermost first. */
  private static int[] callSite() {
    List<StackWalker.StackFrame> frames =
        StackWalker.getInstance()
            .walk(
                all ->
                    all.takeWhile(frame -> !frame.getClassName().equals(Entry.class.getName()))
                        .toList());
    return IntStream.range(0, frames.size())
        .map(i -> frames.get(frames.size() - 1 - i).getByteCodeIndex())
        .toArray();
  }

  private Thread newHelper() {
    Thread helper =
        Objects.requireNonNullElseGet(VIRTUAL, Executors::defaultThreadFactory)
            .newThread(
                () -> {
                  CURRENT.set(this);
                  awaitTurn();
                  while (!closed) {
                    work();
                  }
                });
    helper.setDaemon(true);
    helpers.add(helper);
    helper.start();
    return helper;
  }

  private void handTo(Thread next) {
    if (!next.equals(Thread.currentThread())) {
      Thread after = VIRTUAL == null ? afterNext() : null;
      onDeck = after;
      turn = next;
      LockSupport.unpark(next);
      LockSupport.unpark(after);
      awaitTurn();
    }
  }

  /** The thread that is likely to follow the one that {@link #next} just picked. */
  private @Nullable Thread afterNext() {
    return started < size ? idle.peek() : ready.isEmpty() ? null : ready.element().thread;
  }

  @SuppressWarnings("ThreadPriorityCheck") // A busy spin would starve a machine of one core.
  private void awaitTurn() {
    boolean interrupted = false;
    int yields = 0;
    while (!turn.equals(Thread.currentThread()) && !closed) {
      if (Thread.currentThread().equals(onDeck) && yields++ < PATIENCE) {
        Thread.yield();
      } else {
        LockSupport.park(this);
      }
      interrupted |= Thread.interrupted();
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  /** Virtual threads switch many times faster, but this module also runs on Java 17. */
  private static @Nullable ThreadFactory virtualThreads() {
    try {
      Object builder = Thread.class.getMethod("ofVirtual").invoke(null);
      return (ThreadFactory)
          Class.forName("java.lang.Thread$Builder").getMethod("factory").invoke(builder);
    } catch (ReflectiveOperationException e) {
      return null;
    }
  }
}
