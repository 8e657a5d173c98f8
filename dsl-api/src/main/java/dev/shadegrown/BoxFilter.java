package dev.shadegrown;

/** Along one axis, the texels that a texel of the next mip level covers, and how much of each. */
final class BoxFilter {
  final int first;
  final float[] shares;

  private BoxFilter(int index, int size, int shrunk) {
    double low = (double) index * size / shrunk;
    double high = (index + 1.0) * size / shrunk;
    first = (int) low;
    shares = new float[(int) Math.ceil(high) - first];
    for (int i = 0; i < shares.length; i++) {
      shares[i] =
          (float) ((Math.min(first + i + 1, high) - Math.max(first + i, low)) / (high - low));
    }
  }

  /** The filter of each of {@code shrunk} texels among {@code size}. */
  static BoxFilter[] all(int size, int shrunk) {
    BoxFilter[] all = new BoxFilter[shrunk];
    for (int index = 0; index < shrunk; index++) {
      all[index] = new BoxFilter(index, size, shrunk);
    }
    return all;
  }

  /** Averages one channel of a row of texels. */
  float average(float[] row, int channel, int channels) {
    float sum = 0;
    for (int i = 0; i < shares.length; i++) {
      sum += shares[i] * row[(first + i) * channels + channel];
    }
    return sum;
  }
}
