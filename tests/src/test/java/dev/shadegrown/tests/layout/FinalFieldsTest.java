package dev.shadegrown.tests.layout;

import static com.google.common.truth.Truth.assertThat;
import static dev.shadegrown.Builtins.vec2;

import dev.shadegrown.BindGroup;
import dev.shadegrown.Length;
import dev.shadegrown.Vec2;
import dev.shadegrown.reflect.Codec;
import dev.shadegrown.reflect.Codecs;
import java.util.IdentityHashMap;
import java.util.List;
import org.junit.jupiter.api.Test;

/**
 * From Java 26 on, setting a final field by reflection prints a warning. Each class here notes what
 * its constructor stored, so a field that was set afterwards shows on any JDK.
 */
final class FinalFieldsTest {
  private static final IdentityHashMap<Object, List<Object>> CONSTRUCTED = new IdentityHashMap<>();

  static final class Shuffled {
    private final float x;
    private final float y;
    private final Vec2 from;
    private final Vec2 to;
    private final boolean on;
    private final boolean lit;

    Shuffled() {
      this(true, vec2(0f), 0, true, vec2(0f), 0);
    }

    Shuffled(boolean lit, Vec2 to, float y, boolean on, Vec2 from, float x) {
      this.x = x;
      this.y = y;
      this.from = from;
      this.to = to;
      this.on = on;
      this.lit = lit;
      CONSTRUCTED.put(this, fields());
    }

    List<Object> fields() {
      return List.of(x, y, from, to, on, lit);
    }
  }

  static final class Owner {
    private static final int[] SHARED = new int[2];

    @Length(2)
    private final int[] own = new int[2];

    @Length(2)
    private final int[] copied;

    Owner(int[] copied) {
      this.copied = copied.clone();
      CONSTRUCTED.put(this, List.of(own, this.copied));
    }
  }

  /** No constructor can give these fields any value. */
  static final class Fixed {
    @Length(2)
    private final int[] shared = Owner.SHARED;

    private final float radius;

    Fixed(float diameter) {
      radius = diameter / 2;
    }
  }

  @BindGroup
  record All(Shuffled[] shuffled, Owner[] owners, Fixed[] fixed) {}

  private static <T> T copy(Class<T> type, T value) {
    Codec<T> codec = Codecs.of(type);
    return codec.read(codec.encode(value), 0);
  }

  @Test
  void parametersMayComeInAnyOrder() {
    // At first, some are equal, and so do not show which is which.
    for (Shuffled value :
        List.of(
            new Shuffled(true, vec2(1f), 5, true, vec2(1f), 3),
            new Shuffled(true, vec2(1f), 2, false, vec2(7f), 9))) {
      Shuffled read = copy(Shuffled.class, value);
      assertThat(read.fields()).isEqualTo(value.fields());
      assertThat(CONSTRUCTED.get(read)).isEqualTo(value.fields());
    }
  }

  @Test
  void anInstancesOwnArraysAreFilledInPlace() {
    Owner value = new Owner(new int[] {1, 2});
    value.own[1] = 7;
    Owner read = copy(Owner.class, value);
    assertThat(read.own).isEqualTo(new int[] {0, 7});
    assertThat(read.copied).isEqualTo(new int[] {1, 2});
    assertThat(CONSTRUCTED.get(read)).containsExactly(read.own, read.copied).inOrder();
  }

  @Test
  void whatNoConstructorCanGiveIsStillRight() {
    Codec<Fixed> codec = Codecs.of(Fixed.class);
    Fixed read = codec.read(codec.encode(new Fixed(6)).put(0, (byte) 9), 0);
    assertThat(read.radius).isEqualTo(3f);
    assertThat(read.shared).isEqualTo(new int[] {9, 0});
    assertThat(new Fixed(0).shared).isEqualTo(new int[2]);
  }
}
