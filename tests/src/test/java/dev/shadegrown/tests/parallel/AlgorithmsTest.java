package dev.shadegrown.tests.parallel;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.shadegrown.runtime.Feature;
import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.runtime.GpuBuffer;
import dev.shadegrown.runtime.GpuOptions;
import dev.shadegrown.runtime.parallel.Aggregate;
import dev.shadegrown.runtime.parallel.Parallel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.BinaryOperator;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Every algorithm against the JVM. {@code -Dshadegrown.length=N} also runs every type on every kind
 * of device, at more lengths and at N.
 */
class AlgorithmsTest {
  private static final int LONG_RUN = Integer.getInteger("shadegrown.length", 0);
  private static final String BINDING = "maxStorageBufferBindingSize";

  @Test
  void withAllFeatures() throws Exception {
    try (Gpu gpu = Gpu.open()) {
      assertThat(gpu.features()).containsAtLeast(Feature.SUBGROUPS, Feature.SHADER_INT64);
      checkAll(gpu, Numbers.values());
      checkFromSeveralThreads(gpu);
    }
  }

  /** A binding holds two tiles and a part of a third. */
  @Test
  void withoutSubgroupsOrNative64BitsAndWithSmallBindings() {
    GpuOptions plain =
        GpuOptions.DEFAULT
            .without(Feature.SUBGROUPS)
            .without(Feature.SHADER_F64)
            .without(Feature.SHADER_INT64)
            .limit(BINDING, 32_768);
    try (Gpu gpu = Gpu.open(plain)) {
      checkAll(gpu, LONG_RUN > 0 ? Numbers.values() : new Numbers[] {Numbers.INT});
      for (int length : new int[] {4096, 4097, 17_000}) {
        new Case(gpu, Numbers.DOUBLE, length).checkAll();
      }
    }
  }

  /** A reduction then has three levels on an array that is quick to check. */
  @Test
  void withBindingsSmallerThanATile() {
    try (Gpu gpu = Gpu.open(GpuOptions.DEFAULT.limit(BINDING, 1024))) {
      Case wide = new Case(gpu, Numbers.LONG, 128 * 128 + 1);
      wide.reduces();
      wide.scans();
      if (LONG_RUN > 0) {
        new Case(gpu, Numbers.LONG, 700).checkAll();
      }
    }
  }

  private static void checkFromSeveralThreads(Gpu gpu) throws Exception {
    try (ExecutorService threads = Executors.newFixedThreadPool(4)) {
      List<Callable<Object>> jobs =
          IntStream.range(0, 6)
              .mapToObj(i -> Executors.callable(new Case(gpu, Numbers.INT, 4000 + i)::checkAll))
              .toList();
      for (Future<Object> job : threads.invokeAll(jobs)) {
        job.get();
      }
    }
  }

  private static void checkAll(Gpu gpu, Numbers[] types) {
    for (Numbers type : types) {
      // The tiles of a sort or a selection hold 3,840; those of a 64-bit reduction or scan, 1,792.
      for (int tile : new int[] {1792, 3840}) {
        for (int length : new int[] {tile - 1, tile, tile + 1}) {
          Case edge = new Case(gpu, type, length);
          edge.reduces();
          edge.scans();
          if (tile == 3840 || LONG_RUN > 0) {
            edge.checkAll();
          }
        }
      }
      int[] more = {1, 2, 7, 8, 15, 16, 257, 3584, 7680, 8192, 8193, LONG_RUN};
      for (int length : LONG_RUN > 0 ? more : new int[] {1, 8193}) {
        new Case(gpu, type, length).checkAll();
      }
    }
  }

  private record Case(Gpu gpu, Numbers type, int length, SplittableRandom random) {
    Case(Gpu gpu, Numbers type, int length) {
      this(gpu, type, length, new SplittableRandom(length));
    }

    void checkAll() {
      reduces();
      findsExtremes(false);
      findsExtremes(true);
      scans();
      sorts();
      filters();
      findsTheGreatest();
      groups(3);
      groups(length);
    }

    void reduces() {
      List<Number> data = draw(() -> type.summand(random));
      assertReduces("sum", data, type.sum, Parallel::sum);
    }

    void findsExtremes(boolean nans) {
      List<Number> data = draw(() -> type.any(random, nans));
      Number least = assertReduces("min", data, Numbers::min, Parallel::min);
      Number greatest = assertReduces("max", data, Numbers::max, Parallel::max);
      try (GpuBuffer<Object> buffer = upload(type, data)) {
        assertSame(
            "argMin and argMax",
            new int[] {Parallel.argMin(gpu, buffer), Parallel.argMax(gpu, buffer)},
            List.of(data.indexOf(least), data.indexOf(greatest)));
      }
    }

    void scans() {
      List<Number> data = draw(() -> type.summand(random));
      List<Number> sums = new ArrayList<>(List.of(type.of(0)));
      data.forEach(element -> sums.add(type.sum.apply(sums.getLast(), element)));
      try (GpuBuffer<Object> inclusive = upload(type, data);
          GpuBuffer<Object> exclusive = upload(type, data)) {
        Parallel.prefixSum(gpu, inclusive);
        Parallel.exclusivePrefixSum(gpu, exclusive);
        assertSame("prefixSum", inclusive.read(), sums.subList(1, length + 1));
        assertSame("exclusivePrefixSum", exclusive.read(), sums.subList(0, length));
      }
    }

    void sorts() {
      List<Number> data = draw(() -> type.any(random, true));
      List<Integer> order = order(data, Numbers::compare);
      List<Number> cargo = draw(() -> valueType().any(random, false));
      try (GpuBuffer<Object> alone = upload(type, data);
          GpuBuffer<Object> keys = upload(type, data);
          GpuBuffer<Object> values = upload(valueType(), cargo)) {
        Parallel.sort(gpu, alone);
        Parallel.sort(gpu, keys, values);
        assertSame("sort", alone.read(), pick(data, order));
        assertSame("sorted keys", keys.read(), pick(data, order));
        assertSame("sorted values", values.read(), pick(cargo, order));
      }
    }

    void filters() {
      List<Number> data = draw(() -> type.any(random, true));
      for (double share : new double[] {0, 0.001, 0.6, 1}) {
        boolean[] keep = new boolean[length];
        List<Number> kept = new ArrayList<>();
        for (int i = 0; i < length; i++) {
          keep[i] = random.nextDouble() < share;
          if (keep[i]) {
            kept.add(data.get(i));
          }
        }
        assertSame("filter", Parallel.filter(gpu, type.array(data), keep), kept);
      }
    }

    void findsTheGreatest() {
      List<Number> data = draw(() -> type.any(random, true));
      List<Integer> order = order(data, (a, b) -> Numbers.compare(b, a));
      for (int k : new int[] {1, random.nextInt(length + 1), length + 1}) {
        var top = Parallel.topK(gpu, type.array(data), k);
        List<Integer> first = order.subList(0, Math.min(k, length));
        assertSame("indices of topK", top.indices(), first);
        assertSame("topK", top.values(), pick(data, first));
      }
    }

    void groups(int most) {
      List<Number> choices = draw(() -> type.any(random, true));
      List<Number> keys = draw(() -> choices.get(random.nextInt(Math.min(most, length))));
      List<Number> values = draw(() -> valueType().summand(random));
      Aggregate aggregate =
          most == 3 || length % 3 == 0
              ? Aggregate.SUM
              : length % 3 == 1 ? Aggregate.MIN : Aggregate.MAX;
      BinaryOperator<Number> combine =
          switch (aggregate) {
            case SUM -> valueType().sum;
            case MIN -> Numbers::min;
            case MAX -> Numbers::max;
          };
      Map<Number, Number> expected = new TreeMap<>(Numbers::compare);
      for (int i = 0; i < length; i++) {
        expected.merge(keys.get(i), values.get(i), combine);
      }
      var groups =
          Parallel.reduceByKey(gpu, type.array(keys), valueType().array(values), aggregate);
      assertSame("keys of groups", groups.keys(), List.copyOf(expected.keySet()));
      assertSame(aggregate + " of groups", groups.values(), List.copyOf(expected.values()));
    }

    private interface Reduction {
      void run(Gpu gpu, GpuBuffer<Object> data, GpuBuffer<Object> result);
    }

    private Number assertReduces(
        String name, List<Number> data, BinaryOperator<Number> operator, Reduction reduction) {
      Number expected = data.stream().reduce(operator).orElseThrow();
      try (GpuBuffer<Object> buffer = upload(type, data);
          GpuBuffer<Object> result = upload(type, List.of(type.of(77)))) {
        reduction.run(gpu, buffer, result);
        assertSame(name, result.read(), List.of(expected));
      }
      return expected;
    }

    /** The four key types then meet each pair of widths. */
    private Numbers valueType() {
      return switch (type) {
        case INT -> Numbers.DOUBLE;
        case DOUBLE -> Numbers.INT;
        case LONG, FLOAT -> type;
      };
    }

    private List<Number> draw(Supplier<Number> element) {
      return Stream.generate(element).limit(length).toList();
    }

    private GpuBuffer<Object> upload(Numbers of, List<Number> elements) {
      return gpu.buffer(of.array(elements));
    }

    private List<Integer> order(List<Number> data, Comparator<Number> by) {
      return IntStream.range(0, length)
          .boxed()
          .sorted(Comparator.comparing(data::get, by))
          .toList();
    }

    private static List<Number> pick(List<Number> data, List<Integer> indices) {
      return indices.stream().map(data::get).toList();
    }

    private void assertSame(String what, Object array, List<? extends Number> expected) {
      assertWithMessage("first difference in %s of %s %ss", what, length, type)
          .that(Arrays.mismatch(Numbers.list(array).toArray(), expected.toArray()))
          .isEqualTo(-1);
    }
  }
}
