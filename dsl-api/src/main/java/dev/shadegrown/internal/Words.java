package dev.shadegrown.internal;

/**
 * How values lie in an array of ints. It lets {@link Tile} be written once for all element types,
 * since Java has no generic arrays of primitives.
 *
 * @param <T> the boxed type, which a shader holds as the primitive
 */
public interface Words<T> {
  /** The ints that one value takes: 1 or 2. */
  int width();

  T get(int[] words, int index);

  void set(int[] words, int index, T value);

  /** The values that an array holds. */
  default int length(int[] words) {
    return words.length >>> (width() - 1);
  }

  /** One word each. */
  record OfInt() implements Words<Integer> {
    @Override
    public int width() {
      return 1;
    }

    @Override
    public Integer get(int[] words, int index) {
      return words[index];
    }

    @Override
    public void set(int[] words, int index, Integer value) {
      words[index] = value;
    }
  }

  /** Two words each, the low one first. */
  record OfLong() implements Words<Long> {
    @Override
    public int width() {
      return 2;
    }

    @Override
    public Long get(int[] words, int index) {
      return (long) words[2 * index + 1] << 32 | (words[2 * index] & 0xFFFFFFFFL);
    }

    @Override
    public void set(int[] words, int index, Long value) {
      long bits = value;
      words[2 * index] = (int) bits;
      words[2 * index + 1] = (int) (bits >> 32);
    }
  }

  /** As the bits of an int. */
  record OfFloat() implements Words<Float> {
    @Override
    public int width() {
      return 1;
    }

    @Override
    public Float get(int[] words, int index) {
      return Float.intBitsToFloat(new OfInt().get(words, index));
    }

    @Override
    public void set(int[] words, int index, Float value) {
      new OfInt().set(words, index, Float.floatToRawIntBits(value));
    }
  }

  /** As the bits of a long. */
  record OfDouble() implements Words<Double> {
    @Override
    public int width() {
      return 2;
    }

    @Override
    public Double get(int[] words, int index) {
      return Double.longBitsToDouble(new OfLong().get(words, index));
    }

    @Override
    public void set(int[] words, int index, Double value) {
      new OfLong().set(words, index, Double.doubleToRawLongBits(value));
    }
  }
}
