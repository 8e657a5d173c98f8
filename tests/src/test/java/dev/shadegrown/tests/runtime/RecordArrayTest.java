package dev.shadegrown.tests.runtime;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static dev.shadegrown.Builtins.*;

import dev.shadegrown.*;
import dev.shadegrown.runtime.GpuBuffer;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Arrays whose elements the runtime's variant moves sixteen bytes at a time, or packs in words. */
final class RecordArrayTest extends OnGpu {
  private static final int COUNT = 5003;

  enum Kind {
    DUST,
    SPARK
  }

  static final class Mote {
    Vec3 at = Vec3.ZERO;
    int age;
    Kind kind = Kind.DUST;
    boolean lit;
    Mat2 turn = Mat2.IDENTITY;

    void step(int by) {
      age += by;
      at = at.add(vec3(1f, 2f, (float) age));
    }

    @Override
    public String toString() {
      return at + " " + age + " " + kind + " " + lit + " " + turn;
    }
  }

  @Shader
  record Own(int n, Mote[] motes) {
    @ComputeEntry
    void run(@Index int i) {
      if (i >= n) {
        return;
      }
      Mote mote = motes[i];
      for (int k = 0; k < i % 3; k++) {
        mote.step(k + 1);
      }
      if (mote.age == 1) {
        mote.lit = !mote.lit;
        return;
      }
      mote.kind = Kind.SPARK;
      mote.turn = mote.turn.mul(mote.at.z() + 1);
    }
  }

  /** Its own element is among those that it reads. */
  @Shader
  record Peek(int n, Mote[] motes) {
    @ComputeEntry
    void run(@Index int i) {
      motes[i].age += 5;
      motes[i].at = vec3((float) motes[Math.min(i, n)].age);
    }
  }

  /** Two invocations set different members of one element. */
  @Shader
  record Halves(Mote[] motes) {
    @ComputeEntry
    void run(@Index int i) {
      if (i % 2 == 0) {
        motes[i / 2].age = i;
      } else {
        motes[i / 2].at = vec3((float) i);
      }
    }
  }

  record Gapped(int first, @Offset(12) int last) {}

  @Shader
  record Pinned(Gapped[] all) {
    @ComputeEntry
    void run(@Index int i) {
      all[i] = new Gapped(all[i].first() + 3, all[i].last() - 3);
    }
  }

  @Shader
  record Narrow(byte[] bytes, short[] shorts, char[] chars, Vec3[] points) {
    @ComputeEntry
    void run(@Index int i) {
      bytes[i] = (byte) (bytes[i] * 3 + i);
      shorts[i] = (short) (bytes[i] * -1000);
      int step = shorts[i];
      if (bytes[i] < 0) {
        int half = step / 2;
        step = half;
        bytes[i] = (byte) half;
      }
      chars[i] += (char) step;
      points[i] = vec3((float) chars[i], points[i].x(), (float) i);
    }
  }

  private static Mote[] motes() {
    return Stream.generate(Mote::new).limit(COUNT).toArray(Mote[]::new);
  }

  private static void compare(
      String name, java.util.function.Function<Mote[], Object> shader, int items) {
    Mote[] expected = motes();
    Mote[] actual = motes();
    for (int round = 0; round < 2; round++) {
      Cpu.run(shader.apply(expected), items);
      gpu.run(shader.apply(actual), items);
    }
    for (int i = 0; i < COUNT; i++) {
      assertWithMessage("%s, element %s", name, i)
          .that(actual[i].toString())
          .isEqualTo(expected[i].toString());
    }
  }

  @Test
  void membersAreSetAsOnTheJvm() {
    compare("Own", motes -> new Own(COUNT, motes), COUNT + 100);
    compare("Peek", motes -> new Peek(COUNT, motes), COUNT);
    compare("Halves", Halves::new, 2 * COUNT);
    refused(
        ArrayIndexOutOfBoundsException.class,
        () -> gpu.run(new Own(COUNT + 1, motes()), COUNT + 1),
        "Index " + COUNT);
  }

  @Test
  void theGapsOfAPinnedLayoutAreKept() {
    int[] words = {1, 2, 3, 4};
    try (GpuBuffer<Gapped[]> all = gpu.buffer(Gapped[].class, MemorySegment.ofArray(words))) {
      RecordArrayTest_PinnedGpu.bind(gpu, all).run(1);
      all.readBytes(0, MemorySegment.ofArray(words));
    }
    assertThat(words).isEqualTo(new int[] {4, 2, 3, 1});
  }

  @Test
  void narrowElementsAreSetUpToTheLastItemAndNoFurther() {
    for (int items : new int[] {7, COUNT - 3, COUNT - 2, COUNT}) {
      Narrow expected = narrow();
      Narrow actual = narrow();
      Cpu.run(expected, items);
      gpu.run(actual, items);
      assertThat(actual.bytes()).isEqualTo(expected.bytes());
      assertThat(actual.shorts()).isEqualTo(expected.shorts());
      assertThat(actual.chars()).isEqualTo(expected.chars());
      assertThat(actual.points()).isEqualTo(expected.points());
    }
  }

  private static Narrow narrow() {
    Narrow shader = new Narrow(new byte[COUNT], new short[COUNT], new char[COUNT], new Vec3[COUNT]);
    new Random(1).nextBytes(shader.bytes());
    Arrays.fill(shader.shorts(), (short) -1);
    Arrays.fill(shader.chars(), 'x');
    Arrays.setAll(shader.points(), i -> vec3((float) -i - 1, 1f, 2f));
    return shader;
  }
}
