package example;

import dev.shadegrown.ComputeEntry;
import dev.shadegrown.Index;
import dev.shadegrown.Shader;
import dev.shadegrown.Vec2;

/**
 * Prices call options on a stock that stands at 100.
 *
 * @param market the interest rate and the volatility
 */
@Shader
record Pricing(Vec2 market, float[] strikes, float[] prices) {
  private static final int POINTS = 128;

  @ComputeEntry
  void run(@Index int i) {
    prices[i] = price(market, strikes[i]);
  }

  /** The mean payoff in a year, over evenly spaced points of the normal distribution. */
  static float price(Vec2 market, float strike) {
    float drift = market.x() - market.y() * market.y() / 2;
    float payoff = 0;
    float weights = 0;
    for (int k = 0; k < POINTS; k++) {
      float z = 10f * (k + 0.5f) / POINTS - 5;
      float weight = (float) Math.exp(-z * z / 2);
      float stock = 100 * (float) Math.exp(drift + market.y() * z);
      payoff += weight * Math.max(stock - strike, 0);
      weights += weight;
    }
    return (float) Math.exp(-market.x()) * payoff / weights;
  }
}
