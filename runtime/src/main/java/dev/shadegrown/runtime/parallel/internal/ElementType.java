package dev.shadegrown.runtime.parallel.internal;

import dev.shadegrown.internal.Tile;
import dev.shadegrown.internal.Words;

/** The types of element that the algorithms take. Kernels see each as the ints of its bits. */
public enum ElementType {
  INT,
  FLOAT,
  LONG,
  DOUBLE;

  /** The element type of the argument with this name; throws if it is none of these. */
  public static ElementType of(Class<?> array, String name) {
    for (ElementType type : values()) {
      if (type.arrayClass() == array) {
        return type;
      }
    }
    throw new IllegalArgumentException(
        name + " must be an int[], long[], float[] or double[], not " + array.getSimpleName());
  }

  Class<?> arrayClass() {
    return switch (this) {
      case INT -> int[].class;
      case FLOAT -> float[].class;
      case LONG -> long[].class;
      case DOUBLE -> double[].class;
    };
  }

  /** The ints that one element takes. */
  int width() {
    return this == INT || this == FLOAT ? 1 : 2;
  }

  /** The elements that so many words hold. */
  int length(int[] words) {
    return words.length >>> (width() - 1);
  }

  /** The name of the entry for this type, in a shader that has one for each width. */
  String entry() {
    return width() == 1 ? "narrow" : "wide";
  }

  /** A tile of such elements, for a kernel that holds one int for each. */
  Tile<Integer> tileOf(int[] words, int index, int lane) {
    return new Tile<>(new Words.OfInt(), index, lane, length(words));
  }

  Arithmetic.Narrow narrow() {
    return new Arithmetic.Narrow(this == FLOAT);
  }

  Arithmetic.Wide wide() {
    return new Arithmetic.Wide(this == DOUBLE);
  }

  /**
   * A long that orders the elements as {@code Arrays.sort} does, with all NaNs equal. For an
   * element of one word, its low half is zero.
   */
  long rank(int[] words, int index) {
    return width() == 1
        ? (long) narrow().rank(words[index]) << 32
        : wide().rank(new Words.OfLong().get(words, index));
  }

  /** Stores an element that has this {@link #rank}. */
  void setRank(int[] words, int index, long rank) {
    long bits = this == FLOAT || this == DOUBLE ? rank ^ (rank >> 63 >>> 1) : rank;
    if (width() == 1) {
      words[index] = (int) (bits >> 32);
    } else {
      new Words.OfLong().set(words, index, bits);
    }
  }

  /** The integer type of the same width. */
  ElementType integer() {
    return width() == 1 ? INT : LONG;
  }
}
