package dev.shadegrown.tests.numbers;

import static com.google.common.truth.Truth.assertWithMessage;

import dev.shadegrown.processor.prelude.DoubleAngles;
import dev.shadegrown.processor.prelude.DoubleExponentials;
import dev.shadegrown.processor.prelude.DoubleLogarithms;
import dev.shadegrown.processor.prelude.DoubleMath;
import dev.shadegrown.processor.prelude.DoubleTrigonometry;
import dev.shadegrown.processor.prelude.JavaDouble;
import dev.shadegrown.processor.prelude.PortableDouble;
import dev.shadegrown.processor.prelude.PortableRounding;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Runs the portable form's source on the JVM, where each result must have the JVM's own bits. */
class PortableDoubleTest {
  private static final int ROUNDS = Integer.getInteger("shadegrown.fuzz.operands", 200_000);

  private final Operands operands = new Operands(Long.getLong("shadegrown.fuzz.seed", 1));
  private double a;
  private double b;
  private double c;

  private void draw() {
    a = operands.next();
    b = operands.beside(a);
    c = operands.addend(a, b);
  }

  @Test
  void arithmetic() {
    for (int i = 0; i < ROUNDS; i++) {
      draw();
      same("+", PortableDouble.add(a, b), a + b);
      same("-", PortableDouble.subtract(a, b), a - b);
      same("*", PortableDouble.multiply(a, b), a * b);
      same("/", PortableDouble.divide(a, b), a / b);
      same("%", PortableDouble.remainder(a, b), a % b);
      same("negate", PortableDouble.negate(a), -a);
      same("sqrt", PortableDouble.sqrt(a), Math.sqrt(a));
      same("sqrt of a square", PortableDouble.sqrt(a * a), Math.sqrt(a * a));
      same("fma", PortableDouble.fma(a, b, c), Math.fma(a, b, c));
      same("==", PortableDouble.equal(a, b), a == b);
      same("<", PortableDouble.less(a, b), a < b);
      same("<=", PortableDouble.lessEqual(a, b), a <= b);
    }
  }

  @Test
  void castsAndRounding() {
    for (int i = 0; i < ROUNDS; i++) {
      draw();
      long whole = operands.nextLong();
      float single = operands.nextFloat();
      same("from long", PortableRounding.toDouble(whole), (double) whole);
      same("from int", PortableRounding.toDouble((int) whole), (double) (int) whole);
      same("from float", PortableRounding.toDouble(single), (double) single);
      same("to float", PortableRounding.toFloat(a), (float) a);
      same("to int", PortableRounding.toInt(a), (int) a);
      same("to long", PortableRounding.toLong(a), (long) a);
      same("floor", PortableRounding.floor(a), Math.floor(a));
      same("ceil", PortableRounding.ceil(a), Math.ceil(a));
      same("rint", PortableRounding.rint(a), Math.rint(a));
    }
  }

  @Test
  void exactMethods() {
    for (int i = 0; i < ROUNDS; i++) {
      draw();
      int scale = (int) operands.nextLong() % 2300;
      same("min", DoubleMath.min(a, b), Math.min(a, b));
      same("max", DoubleMath.max(a, b), Math.max(a, b));
      same("signum", DoubleMath.signum(a), Math.signum(a));
      same("round", DoubleMath.round(a), Math.round(a));
      same("toRadians", DoubleMath.toRadians(a), Math.toRadians(a));
      same("toDegrees", DoubleMath.toDegrees(a), Math.toDegrees(a));
      same("getExponent", DoubleMath.getExponent(a), Math.getExponent(a));
      same("ulp", DoubleMath.ulp(a), Math.ulp(a));
      same("nextAfter", DoubleMath.nextAfter(a, b), Math.nextAfter(a, b));
      same("float nextAfter", DoubleMath.nextAfter((float) a, b), Math.nextAfter((float) a, b));
      same("scalb", DoubleMath.scalb(a, scale), Math.scalb(a, scale));
      same("IEEEremainder", DoubleMath.IEEEremainder(a, b), Math.IEEEremainder(a, b));
      same("compare", JavaDouble.compare(a, b), Double.compare(a, b));
      same("hashCode", JavaDouble.hashCode(a), Double.hashCode(a));
    }
  }

  @Test
  void functionsAreWithinTwoUlps() throws ReflectiveOperationException {
    for (Class<?> owner :
        List.of(
            DoubleExponentials.class,
            DoubleLogarithms.class,
            DoubleTrigonometry.class,
            DoubleAngles.class)) {
      for (Method ours : owner.getDeclaredMethods()) {
        if (Modifier.isPublic(ours.getModifiers())) {
          compare(ours, StrictMath.class.getMethod(ours.getName(), ours.getParameterTypes()));
        }
      }
    }
  }

  private void compare(Method ours, Method theirs) throws ReflectiveOperationException {
    for (int i = 0; i < ROUNDS / 10; i++) {
      draw();
      Object[] arguments = Arrays.copyOf(new Object[] {a, b}, ours.getParameterCount());
      double actual = (double) ours.invoke(null, arguments);
      double expected = (double) theirs.invoke(null, arguments);
      boolean near =
          Sweep.ulps(actual, expected) <= 2
              || (ours.getName().equals("pow") && Sweep.ulps(actual, Math.pow(a, b)) <= 2);
      same(ours.getName(), near ? expected : actual, expected);
    }
  }

  /** Boxes are equal when their bits are, and all NaNs are one. */
  private void same(String operation, Object actual, Object expected) {
    if (!actual.equals(expected)) {
      assertWithMessage("%s of %s, %s, %s", operation, a, b, c).that(actual).isEqualTo(expected);
    }
  }
}
