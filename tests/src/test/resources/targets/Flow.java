import static dev.shadegrown.Builtins.*;

import dev.shadegrown.*;

/** Jumps and loops that neither target has. */
@Shader
public record Flow(int[] in, int[] out) {
  enum Turn {
    LEFT,
    RIGHT,
    AHEAD
  }

  static final class Counter {
    int count;

    int next() {
      return count = count * 3 + 1;
    }
  }

  @ComputeEntry
  public void run(@Index int i) {
    int n = in[i];
    int at = i * 12;
    out[at] = labelled(n);
    out[at + 1] = throughSwitch(n);
    out[at + 2] = block(n);
    out[at + 3] = twoUpdates(n);
    out[at + 4] = doWhile(n);
    out[at + 5] = endless(n);
    out[at + 6] = effectsInTest(n);
    out[at + 7] = turn(Turn.values()[Math.floorMod(n, 3)], n);
    out[at + 8] = order(n);
    out[at + 9] = grid(n);
    out[at + 10] = (n << 4) + n ^ n >> 2 | n & 7;
    out[at + 11] = select(n < 3 ? 1 : 2, max(n / 3, n % -5), n > -2) + (n < 0 ? n >>> n : n << n);
  }

  static int labelled(int n) {
    int sum = 0;
    rows:
    for (int i = 0; i < 6; i++) {
      for (int j = 0; j < 6; j++) {
        for (int k = 0; k < 3; k++) {
          if (i + j + k == (n & 7)) continue rows;
          if (i * j > (n & 15) + k) break rows;
          sum += i * j + k;
        }
        sum ^= 5;
      }
      sum *= 3;
    }
    return sum;
  }

  static int throughSwitch(int n) {
    int sum = 0;
    outer:
    for (int i = 0; i < 5; i++) {
      inner:
      for (int j = 0; j < 5; j++) {
        switch ((n + i + j) & 7) {
          case 0:
            continue;
          case 1:
            break inner;
          case 2:
            if (sum > 9) continue outer;
          case 3:
            sum += 2;
            break;
          case 7:
            if (i > 2) break outer;
          default:
            sum++;
        }
        sum += 3;
      }
      sum *= 2;
    }
    return sum;
  }

  static int block(int n) {
    int result = 1;
    found:
    {
      if (n == 0) break found;
      for (int i = 0; i < 4; i++) {
        if (i == n) break found;
        result += i;
      }
      result = -result;
    }
    return result;
  }

  static int twoUpdates(int n) {
    int sum = 0;
    for (int i = 0, j = 9; i < j; i++, j--) {
      if (((i + n) & 1) == 0) continue;
      sum += i * j;
    }
    return sum;
  }

  static int doWhile(int n) {
    Counter counter = new Counter();
    int sum = 0;
    do {
      if ((sum + n & 1) == 0) continue;
      sum += 7;
    } while (counter.next() < 100 && sum++ < 20);
    return sum;
  }

  static int endless(int n) {
    n &= 63;
    while (true) {
      if (n % 7 == 0) return n;
      n++;
    }
  }

  static int effectsInTest(int n) {
    Counter counter = new Counter();
    int rounds = 0;
    while (counter.next() < (n & 255)) rounds++;
    return rounds;
  }

  static int turn(Turn turn, int n) {
    return switch (turn) {
      case LEFT -> n - 1;
      case RIGHT -> {
        for (int i = 0; i < 3; i++) if (i == n) yield 77;
        yield n + 1;
      }
      case AHEAD -> n;
    };
  }

  static int order(int n) {
    Counter counter = new Counter();
    counter.count = n;
    int[] seen = new int[20];
    counter.count += counter.next();
    seen[counter.count & 3] = counter.next() - counter.next();
    seen[counter.next() & 3] += counter.count;
    return seen[0] + 2 * seen[1] + 3 * seen[2] + 4 * seen[3] + seen[19];
  }

  static int grid(int n) {
    int[][] cells = new int[3][12];
    cells[n & 1][n & 7] = n;
    int[][] table = {{1, 2}, {3, n}};
    return cells[1][1] + cells[0][n & 7] + table[n & 1][1];
  }
}
