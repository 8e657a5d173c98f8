package dev.shadegrown.tests.builtins;

import static com.google.common.truth.Truth.assertThat;

import dev.shadegrown.Builtins;
import dev.shadegrown.internal.Intrinsic;
import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.std.Colors;
import dev.shadegrown.std.Hashes;
import dev.shadegrown.std.Noise;
import dev.shadegrown.std.Sdf;
import dev.shadegrown.testkit.Compiled;
import dev.shadegrown.testkit.Javac;
import dev.shadegrown.testkit.gl.Gl;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Runs each pure built-in, JDK method and library function on both targets, against the JVM. */
class PureBuiltinsTest {
  private static final int CALLS_IN_A_SHADER = 40;
  private static final List<CallShader> SHADERS = new ArrayList<>();
  private static Compiled compiled;

  @BeforeAll
  static void compile() {
    List<Call> calls =
        Stream.concat(builtins(), others())
            .filter(method -> method.getName().matches(System.getProperty("shadegrown.only", ".*")))
            .map(Call::of)
            .collect(Collectors.toCollection(ArrayList::new));
    SplittableRandom random = new SplittableRandom(Long.getLong("shadegrown.seed", 1));
    for (Call call : List.copyOf(calls)) {
      if (call.parameters().size() > 1
          && random.nextInt(Integer.getInteger("shadegrown.literalsOneIn", 10)) == 0) {
        calls.add(call.withLiterals(random.nextInt(Call.ROWS)));
      }
    }
    for (int i = 0; i < calls.size(); i += CALLS_IN_A_SHADER) {
      SHADERS.add(
          new CallShader(
              "Calls" + SHADERS.size(),
              calls.subList(i, Math.min(i + CALLS_IN_A_SHADER, calls.size()))));
    }
    compiled =
        Javac.compile(SHADERS.stream().map(CallShader::source).toArray(String[]::new)).succeeded();
  }

  @Test
  void browsersAndGlslangAcceptThem() {
    assertThat(compiled.validated().files(".comp")).hasSize(SHADERS.size());
  }

  @Test
  void whatGlslEs300LacksIsSupplied() {
    Compiled bits =
        Javac.compile(
                Javac.IMPORTS
                    + """
                    @Shader record Bits(IVec4 v) {
                      @FragmentEntry Vec4 shade() {
                        IVec4 counts = v.countOneBits().add(v.firstLeadingBit()).add(v.countTrailingZeros());
                        int word = pack4xI8Clamp(counts.reverseBits().extractBits(1, 9).insertBits(v, 2, 3));
                        return unpack4x8snorm(word).quantizeToF16().frexpFract().ldexp(select(v, counts, v.equal(1)));
                      }
                    }
                    """)
            .validated();
    assertThat(bits.text("Bits.shade.frag")).startsWith("#version 300 es");
  }

  @Test
  void wgpuAgreesWithTheJvm() {
    try (Gpu gpu = Gpu.open()) {
      assertAgreement(shader -> gpu.run(shader, Call.ROWS));
    }
  }

  @Test
  void openGlAgreesWithTheJvm() {
    assertAgreement(shader -> Gl.run(shader, Call.ROWS));
  }

  private static void assertAgreement(Consumer<Object> device) {
    assertThat(
            SHADERS.stream()
                .flatMap(shader -> shader.mismatches(compiled, device).stream())
                .collect(Collectors.joining("\n")))
        .isEmpty();
  }

  /** A function and its instance form are one description, so the second is left out. */
  private static Stream<Method> builtins() {
    Stream<Class<?>> types =
        methods(Builtins.class)
            .<Class<?>>map(Method::getReturnType)
            .filter(Class::isRecord)
            .distinct();
    Set<List<Object>> seen = new HashSet<>();
    return Stream.concat(methods(Builtins.class), types.flatMap(PureBuiltinsTest::methods))
        .filter(method -> method.isAnnotationPresent(Intrinsic.class))
        .filter(
            method -> {
              Intrinsic intrinsic = method.getAnnotation(Intrinsic.class);
              // The two thousand swizzles come from one loop.
              boolean swizzle =
                  intrinsic.op().equals("swizzle")
                      && Math.floorMod(method.getName().hashCode(), 29) != 0;
              Stream<Class<?>> receiver =
                  Modifier.isStatic(method.getModifiers())
                      ? Stream.empty()
                      : Stream.of(method.getDeclaringClass());
              return Stream.of(intrinsic.traits()).allMatch(Intrinsic.Trait::targetOnly)
                  && !swizzle
                  && seen.add(
                      List.of(
                          swizzle(method),
                          intrinsic,
                          method.getReturnType(),
                          Stream.concat(receiver, Stream.of(method.getParameterTypes())).toList()));
            });
  }

  private static String swizzle(Method method) {
    return method.getAnnotation(Intrinsic.class).op().equals("swizzle") ? method.getName() : "";
  }

  private static Stream<Method> others() {
    Stream<Method> characters =
        methods(Character.class)
            .filter(method -> method.getName().matches("compare|hashCode|reverseBytes"));
    Stream<Method> all =
        Stream.of(
                Math.class,
                Integer.class,
                Long.class,
                Float.class,
                Short.class,
                Byte.class,
                Boolean.class,
                Operators.class,
                Hashes.class,
                Noise.class,
                Sdf.class,
                Colors.class)
            .flatMap(PureBuiltinsTest::methods);
    // On doubles, these depend on the format itself, so floats cannot stand in.
    return Stream.concat(characters, all)
        .filter(
            method -> Modifier.isStatic(method.getModifiers()) && method.getParameterCount() > 0)
        .filter(
            method ->
                method.getParameterTypes()[0] != double.class
                    || !method.getName().matches("round|getExponent|ulp|next.*|scalb"));
  }

  private static Stream<Method> methods(Class<?> type) {
    return Stream.of(type.getDeclaredMethods())
        .filter(method -> Modifier.isPublic(method.getModifiers()))
        .filter(
            method ->
                Stream.concat(
                        Stream.of(method.getReturnType()), Stream.of(method.getParameterTypes()))
                    .allMatch(
                        part ->
                            Values.isValue(part) || part == double.class || part == Void[].class))
        .sorted(Comparator.comparing(Method::toString));
  }
}
