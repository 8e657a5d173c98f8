package dev.shadegrown.examples;

import dev.shadegrown.ComputeEntry;
import dev.shadegrown.Index;
import dev.shadegrown.Shader;
import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.std.Rng;
import java.util.Arrays;

/** Prices European calls in doubles, by the Black-Scholes formula and by simulation. */
public final class OptionPricing {
  private OptionPricing() {}

  /** The right to buy at {@code strike}, after some years, a share that costs {@code spot} now. */
  record Call(double spot, double strike, double years, double rate, double volatility) {
    double spread() {
      return volatility * Math.sqrt(years);
    }

    double discount() {
      return Math.exp(-rate * years);
    }
  }

  @Shader
  record Formula(Call[] calls, double[] prices) {
    @ComputeEntry
    void run(@Index int i) {
      Call call = calls[i];
      double spread = call.spread();
      double strike = call.strike() * call.discount();
      double d = Math.log(call.spot() / strike) / spread + spread / 2;
      prices[i] = call.spot() * normal(d) - strike * normal(d - spread);
    }
  }

  /** The normal distribution function, by a series whose terms all have one sign. */
  static double normal(double x) {
    double bounded = Math.clamp(x, -9.0, 9.0);
    double term = bounded;
    double sum = 0;
    for (int n = 3; Math.abs(term) > 1e-17 * Math.abs(sum); n += 2) {
      sum += term;
      term *= bounded * bounded / n;
    }
    return 0.5 + sum * Math.exp(-bounded * bounded / 2) / Math.sqrt(2 * Math.PI);
  }

  /** Each item draws {@code paths} final prices, and keeps their mean payoff. */
  @Shader
  record Simulation(Call call, int paths, double[] means) {
    @ComputeEntry
    void run(@Index int i) {
      Rng rng = new Rng(i);
      double spread = call.spread();
      double strike = call.strike() * call.discount();
      double sum = 0;
      for (int path = 0; path < paths; path++) {
        double growth = Math.exp(spread * (rng.nextGaussian() - spread / 2));
        sum += Math.max(call.spot() * growth - strike, 0);
      }
      means[i] = sum / paths;
    }
  }

  static double[] byFormula(Gpu gpu, Call... calls) {
    double[] prices = new double[calls.length];
    gpu.run(new Formula(calls, prices), calls.length);
    return prices;
  }

  static double bySimulation(Gpu gpu, Call call) {
    double[] means = new double[4096];
    gpu.run(new Simulation(call, 256, means), means.length);
    return Arrays.stream(means).average().orElseThrow();
  }

  public static void main(String[] args) {
    Call[] calls = new Call[5];
    Arrays.setAll(calls, i -> new Call(100, 80 + 10 * i, 1, 0.05, 0.2));
    try (Gpu gpu = Gpu.open()) {
      double[] prices = byFormula(gpu, calls);
      System.out.println("strike          formula  simulation");
      for (int i = 0; i < calls.length; i++) {
        System.out.printf(
            "%6.0f %16.12f %11.3f%n", calls[i].strike(), prices[i], bySimulation(gpu, calls[i]));
      }
    }
  }
}
