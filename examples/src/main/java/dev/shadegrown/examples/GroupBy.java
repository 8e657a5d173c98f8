package dev.shadegrown.examples;

import dev.shadegrown.ComputeEntry;
import dev.shadegrown.Index;
import dev.shadegrown.Shader;
import dev.shadegrown.runtime.Gpu;
import java.util.Arrays;
import java.util.SplittableRandom;

/** Totals of sales by shop, over a table that is held as columns. */
public final class GroupBy {
  private GroupBy() {}

  /** What one shop has sold. */
  public static final class Totals {
    public int sales;
    public long items;
    public double revenue;
    public float dearest;

    public void add(int quantity, float price) {
      sales++;
      items += quantity;
      revenue += (double) quantity * price;
      dearest = Math.max(dearest, price);
    }
  }

  /** Its entry is the body of the loop over the rows, so the JVM can run it too. */
  @Shader
  public record Query(int[] shop, int[] quantity, float[] price, Totals[] totals) {
    @ComputeEntry
    public void run(@Index int row) {
      if (quantity[row] > 0) {
        totals[shop[row]].add(quantity[row], price[row]);
      }
    }

    /** The same table, with totals of zero. */
    public Query cleared() {
      Totals[] zeros = new Totals[totals.length];
      Arrays.setAll(zeros, unused -> new Totals());
      return new Query(shop, quantity, price, zeros);
    }
  }

  /** A table in which some rows are returns, with a quantity below zero. */
  public static Query sample(int rows, int shops) {
    SplittableRandom random = new SplittableRandom(1);
    float[] price = new float[rows];
    for (int row = 0; row < rows; row++) {
      price[row] = random.nextInt(10_000) / 100f;
    }
    int[] shop = random.ints(rows, 0, shops).toArray();
    return new Query(shop, random.ints(rows, -1, 9).toArray(), price, new Totals[shops]).cleared();
  }

  public static void main(String[] args) {
    Query query = sample(1_000_000, 5);
    try (Gpu gpu = Gpu.open()) {
      gpu.run(query, query.shop().length);
    }
    for (Totals shop : query.totals()) {
      System.out.printf(
          "%d sales, %d items, %.2f in all, dearest %.2f%n",
          shop.sales, shop.items, shop.revenue, shop.dearest);
    }
  }
}
