package dev.shadegrown.processor.prelude;

import dev.shadegrown.internal.Intrinsic;
import dev.shadegrown.internal.Intrinsic.Trait;
import dev.shadegrown.internal.Operation;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntBinaryOperator;
import java.util.function.IntUnaryOperator;

/** {@link AtomicInteger}. Each operation is atomic, but on a GPU none orders other memory. */
public final class JavaAtomicInteger {
  private JavaAtomicInteger() {}

  @Intrinsic(
      operation = Operation.ATOMIC,
      wgsl = "atomicLoad(&$0)",
      glsl = "atomicOr($0, 0)",
      traits = {Trait.READS_MEMORY, Trait.NON_UNIFORM, Trait.GLSL_310})
  public static int get(AtomicInteger cell) {
    return cell.get();
  }

  @Intrinsic(
      wgsl = "atomicStore(&$0, $1)",
      glsl = "atomicExchange($0, $1)",
      traits = {Trait.EFFECT, Trait.WRITES, Trait.GLSL_310})
  public static void set(AtomicInteger cell, int value) {
    cell.set(value);
  }

  @Intrinsic(
      operation = Operation.ATOMIC,
      wgsl = "atomicExchange(&$0, $1)",
      glsl = "atomicExchange($0, $1)",
      traits = {Trait.EFFECT, Trait.WRITES, Trait.READS_MEMORY, Trait.NON_UNIFORM, Trait.GLSL_310})
  public static int getAndSet(AtomicInteger cell, int value) {
    return cell.getAndSet(value);
  }

  @Intrinsic(
      operation = Operation.ATOMIC,
      wgsl = "atomicAdd(&$0, $1)",
      glsl = "atomicAdd($0, $1)",
      traits = {Trait.EFFECT, Trait.WRITES, Trait.READS_MEMORY, Trait.NON_UNIFORM, Trait.GLSL_310})
  public static int getAndAdd(AtomicInteger cell, int delta) {
    return cell.getAndAdd(delta);
  }

  @Intrinsic(
      operation = Operation.ATOMIC_ADD_AND_GET,
      wgsl = "(atomicAdd(&$0, $1) + ($1))",
      glsl = "(atomicAdd($0, $1) + ($1))",
      traits = {Trait.EFFECT, Trait.WRITES, Trait.READS_MEMORY, Trait.NON_UNIFORM, Trait.GLSL_310})
  public static int addAndGet(AtomicInteger cell, int delta) {
    return cell.addAndGet(delta);
  }

  @Intrinsic(
      operation = Operation.ATOMIC,
      wgsl = "atomicAdd(&$0, 1)",
      glsl = "atomicAdd($0, 1)",
      traits = {Trait.EFFECT, Trait.WRITES, Trait.READS_MEMORY, Trait.NON_UNIFORM, Trait.GLSL_310})
  public static int getAndIncrement(AtomicInteger cell) {
    return cell.getAndIncrement();
  }

  @Intrinsic(
      operation = Operation.ATOMIC,
      wgsl = "atomicAdd(&$0, -1)",
      glsl = "atomicAdd($0, -1)",
      traits = {Trait.EFFECT, Trait.WRITES, Trait.READS_MEMORY, Trait.NON_UNIFORM, Trait.GLSL_310})
  public static int getAndDecrement(AtomicInteger cell) {
    return cell.getAndDecrement();
  }

  @Intrinsic(
      operation = Operation.ATOMIC_INCREMENT_AND_GET,
      wgsl = "(atomicAdd(&$0, 1) + 1)",
      glsl = "(atomicAdd($0, 1) + 1)",
      traits = {Trait.EFFECT, Trait.WRITES, Trait.READS_MEMORY, Trait.NON_UNIFORM, Trait.GLSL_310})
  public static int incrementAndGet(AtomicInteger cell) {
    return cell.incrementAndGet();
  }

  @Intrinsic(
      operation = Operation.ATOMIC_DECREMENT_AND_GET,
      wgsl = "(atomicAdd(&$0, -1) - 1)",
      glsl = "(atomicAdd($0, -1) - 1)",
      traits = {Trait.EFFECT, Trait.WRITES, Trait.READS_MEMORY, Trait.NON_UNIFORM, Trait.GLSL_310})
  public static int decrementAndGet(AtomicInteger cell) {
    return cell.decrementAndGet();
  }

  @Intrinsic(
      wgsl = "atomicCompareExchangeWeak(&$0, $1, $2).exchanged",
      glsl = "(atomicCompSwap($0, $1, $2) == ($1))",
      traits = {Trait.EFFECT, Trait.WRITES, Trait.READS_MEMORY, Trait.NON_UNIFORM, Trait.GLSL_310})
  public static boolean weakCompareAndSetVolatile(AtomicInteger cell, int expected, int value) {
    return cell.weakCompareAndSetVolatile(expected, value);
  }

  public static int compareAndExchange(AtomicInteger cell, int expected, int value) {
    // WGSL has only the weak form, which may fail though the cell holds what was expected.
    int seen = get(cell);
    while (seen == expected && !weakCompareAndSetVolatile(cell, expected, value)) {
      seen = get(cell);
    }
    return seen;
  }

  public static boolean compareAndSet(AtomicInteger cell, int expected, int value) {
    return compareAndExchange(cell, expected, value) == expected;
  }

  public static int getAndUpdate(AtomicInteger cell, IntUnaryOperator update) {
    int before;
    int after;
    do {
      before = get(cell);
      after = update.applyAsInt(before);
    } while (after != before && !weakCompareAndSetVolatile(cell, before, after));
    return before;
  }

  public static int updateAndGet(AtomicInteger cell, IntUnaryOperator update) {
    int before;
    int after;
    do {
      before = get(cell);
      after = update.applyAsInt(before);
    } while (after != before && !weakCompareAndSetVolatile(cell, before, after));
    return after;
  }

  public static int getAndAccumulate(AtomicInteger cell, int value, IntBinaryOperator operator) {
    return getAndUpdate(cell, before -> operator.applyAsInt(before, value));
  }

  public static int accumulateAndGet(AtomicInteger cell, int value, IntBinaryOperator operator) {
    return updateAndGet(cell, before -> operator.applyAsInt(before, value));
  }

  public static int getPlain(AtomicInteger cell) {
    return get(cell);
  }

  public static int getOpaque(AtomicInteger cell) {
    return get(cell);
  }

  public static int getAcquire(AtomicInteger cell) {
    return get(cell);
  }

  public static int intValue(AtomicInteger cell) {
    return get(cell);
  }

  public static long longValue(AtomicInteger cell) {
    return (long) get(cell);
  }

  public static float floatValue(AtomicInteger cell) {
    return (float) get(cell);
  }

  public static void lazySet(AtomicInteger cell, int value) {
    set(cell, value);
  }

  public static void setPlain(AtomicInteger cell, int value) {
    set(cell, value);
  }

  public static void setOpaque(AtomicInteger cell, int value) {
    set(cell, value);
  }

  public static void setRelease(AtomicInteger cell, int value) {
    set(cell, value);
  }

  public static boolean weakCompareAndSet(AtomicInteger cell, int expected, int value) {
    return weakCompareAndSetVolatile(cell, expected, value);
  }

  public static boolean weakCompareAndSetPlain(AtomicInteger cell, int expected, int value) {
    return weakCompareAndSetVolatile(cell, expected, value);
  }

  public static boolean weakCompareAndSetAcquire(AtomicInteger cell, int expected, int value) {
    return weakCompareAndSetVolatile(cell, expected, value);
  }

  public static boolean weakCompareAndSetRelease(AtomicInteger cell, int expected, int value) {
    return weakCompareAndSetVolatile(cell, expected, value);
  }

  public static int compareAndExchangeAcquire(AtomicInteger cell, int expected, int value) {
    return compareAndExchange(cell, expected, value);
  }

  public static int compareAndExchangeRelease(AtomicInteger cell, int expected, int value) {
    return compareAndExchange(cell, expected, value);
  }

  public static double doubleValue(AtomicInteger cell) {
    return get(cell);
  }
}
