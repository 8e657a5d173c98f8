package example;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.sum;
import static org.apache.spark.sql.functions.udf;

import dev.shadegrown.Vec2;
import dev.shadegrown.runtime.Compute;
import java.io.IOException;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.NoSuchElementException;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.function.MapPartitionsFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataTypes;

/** Prices a DataFrame of options with a shader, and with the same method as a plain UDF. */
public final class PricingJob {
  private static final int PARTITIONS = 8;
  private static final int ROUNDS = 5;

  private PricingJob() {}

  /** Takes the number of rows, and optionally the adapter id of a GPU for Spark to assign. */
  public static void main(String[] args) throws IOException {
    Vec2 market = new Vec2(0.03f, 0.25f);
    try (SparkSession spark = LocalCluster.start(args.length > 1 ? args[1] : "")) {
      Dataset<Row> options =
          spark
              .range(0, Long.parseLong(args[0]), 1, PARTITIONS)
              .selectExpr("cast(50 + id % 10000 / 100 as float) as strike");
      MapPartitionsFunction<Row, Float> inBatches = rows -> new Prices(market, rows);
      UDF1<Float, Float> byRow = strike -> Pricing.price(market, strike);

      surviveAFailure(options, market);
      race(
          options.mapPartitions(inBatches, Encoders.FLOAT()).toDF("price"),
          options.select(udf(byRow, DataTypes.FloatType).apply(col("strike")).as("price")));
    }
  }

  /** Reads a partition in batches, so that one of any size fits in memory. */
  private static final class Prices implements Iterator<Float> {
    private static final int BATCH = 1 << 16;

    private final Iterator<Row> rows;
    private final Pricing batch;
    private int count;
    private int next;

    Prices(Vec2 market, Iterator<Row> rows) {
      this.rows = rows;
      batch = new Pricing(market, new float[BATCH], new float[BATCH]);
    }

    @Override
    public boolean hasNext() {
      return next < count || rows.hasNext();
    }

    @Override
    public Float next() {
      if (!hasNext()) {
        throw new NoSuchElementException();
      }
      if (next == count) {
        for (count = next = 0; count < BATCH && rows.hasNext(); count++) {
          batch.strikes()[count] = rows.next().getFloat(0);
        }
        Devices.run(batch, count);
      }
      return batch.prices()[next++];
    }
  }

  /**
   * One task's first attempt runs past its arrays. Spark tries it again, on a device that works.
   */
  private static void surviveAFailure(Dataset<Row> options, Vec2 market) {
    MapPartitionsFunction<Row, String> report =
        rows -> {
          TaskContext task = TaskContext.get();
          boolean fails = task.partitionId() == 0 && task.attemptNumber() == 0;
          Devices.run(new Pricing(market, new float[1], new float[1]), fails ? 2 : 1);
          Compute compute = Devices.ofTask();
          String line =
              String.format(
                  Locale.ROOT,
                  "partition %d, attempt %d: executor %s, device %08x, %s",
                  task.partitionId(),
                  task.attemptNumber(),
                  SparkEnv.get().executorId(),
                  System.identityHashCode(compute),
                  compute);
          return List.of(line).iterator();
        };
    options.mapPartitions(report, Encoders.STRING()).collectAsList().forEach(System.out::println);
  }

  /** The two take turns, and the median of each counts. */
  private static void race(Dataset<Row> shader, Dataset<Row> udf) {
    double[][] seconds = new double[2][ROUNDS];
    double[] totals = new double[2];
    for (int round = 0; round < ROUNDS; round++) {
      for (int side = 0; side < 2; side++) {
        long start = System.nanoTime();
        totals[side] = (side == 0 ? shader : udf).agg(sum("price")).first().getDouble(0);
        seconds[side][round] = (System.nanoTime() - start) / 1e9;
      }
    }
    for (int side = 0; side < 2; side++) {
      Arrays.sort(seconds[side]);
      System.out.printf(
          Locale.ROOT,
          "%s: total %.1f in %.2f s%n",
          side == 0 ? "shader" : "UDF",
          totals[side],
          seconds[side][ROUNDS / 2]);
    }
  }
}
