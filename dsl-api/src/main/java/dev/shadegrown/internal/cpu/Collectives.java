package dev.shadegrown.internal.cpu;

import dev.shadegrown.UVec4;
import java.util.List;
import java.util.Objects;
import java.util.function.BinaryOperator;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** The JVM bodies of barriers and subgroup functions. */
public final class Collectives {
  private Collectives() {}

  public static void barrier() {
    Scheduler.current().barrier();
  }

  public static <T> T reduce(T value, BinaryOperator<T> operator) {
    return Scheduler.current().exchange(value).values().stream()
        .filter(Objects::nonNull)
        .reduce(operator)
        .orElseThrow();
  }

  public static <T> T scan(T value, T identity, BinaryOperator<T> operator, boolean inclusive) {
    Scheduler.Exchange<T> exchange = Scheduler.current().exchange(value);
    T result = identity;
    for (T other : exchange.values().subList(0, exchange.lane() + (inclusive ? 1 : 0))) {
      result = other == null ? result : operator.apply(result, other);
    }
    return result;
  }

  /** An inactive or missing source gives any value on a GPU, and the caller's own here. */
  public static <T> T shuffle(T value, IntUnaryOperator source) {
    Scheduler.Exchange<T> exchange = Scheduler.current().exchange(value);
    int lane = source.applyAsInt(exchange.lane());
    return lane < 0 || lane >= exchange.values().size()
        ? value
        : Objects.requireNonNullElse(exchange.values().get(lane), value);
  }

  public static UVec4 ballot(boolean condition) {
    List<@Nullable Boolean> votes = Scheduler.current().exchange(condition).values();
    int bits = 0;
    for (int lane = 0; lane < votes.size(); lane++) {
      bits |= Objects.equals(votes.get(lane), true) ? 1 << lane : 0;
    }
    return new UVec4(bits, 0, 0, 0);
  }

  public static boolean elect() {
    return scan(1, 0, Integer::sum, false) == 0;
  }
}
