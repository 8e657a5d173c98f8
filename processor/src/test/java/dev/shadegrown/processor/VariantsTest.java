package dev.shadegrown.processor;

import static com.google.common.truth.Truth.assertThat;

import dev.shadegrown.generated.Encoded;
import dev.shadegrown.internal.CodePiece;
import dev.shadegrown.internal.RuntimePlan;
import dev.shadegrown.internal.VariantFlag;
import dev.shadegrown.processor.emit.java.Encoder;
import dev.shadegrown.processor.ir.Lists;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class VariantsTest {
  private static final String SHADER =
      """
      @Shader record S(int[] out) {
        static final int FOLDED = pick(1);
        static int everywhere(int x) { int y = x + 1; return y; }
        static int wide(int x) { int y = everywhere(x); return y * 64; }
        static int narrow(int x) { int y = x * 32; return y; }
        static int pick(int x) {
          if (Variants.ieeeF64()) {
            return wide(x);
          }
          if (!Variants.nativeF64()) {
            x = narrow(x);
          }
          return x;
        }
        @ComputeEntry void run() { out[0] = pick(everywhere(out[1])) + FOLDED; }
      }
      """;

  private static final Translated.Lowered CODE = Translated.of(SHADER).lower();

  /** The functions that the runtime would compile, by way of the binder's text. */
  private static List<String> functions(Translated.Lowered code, VariantFlag... flags) {
    Encoder text = new Encoder();
    new RuntimePlan(
            List.of(),
            List.of(),
            List.of(),
            RuntimePlan.Loops.NONE,
            List.of(),
            List.of(),
            List.of(),
            "",
            List.of(),
            code.runtime().pieces())
        .write(text::value);
    String wgsl =
        RuntimePlan.read(new Encoded(text.text()))
            .link(code.runtime().shared(), Set.of(flags), Map.of());
    return names(wgsl);
  }

  private static List<String> names(String wgsl) {
    return Pattern.compile("fn (\\w+)")
        .matcher(wgsl)
        .results()
        .map(found -> found.group(1))
        .filter(name -> !name.equals("reportFailure"))
        .toList();
  }

  @Test
  void aVariantHasOnlyTheFunctionsThatItReaches() {
    assertThat(functions(CODE)).containsExactly("everywhere", "run", "pick", "narrow");
    assertThat(functions(CODE, VariantFlag.NATIVE_F64))
        .containsExactly("everywhere", "run", "pick");
    assertThat(functions(CODE, VariantFlag.values()))
        .containsExactly("everywhere", "run", "pick", "wide");
  }

  @Test
  void onlyTheParametersOfDrawsCanBePushed() {
    String draws = "@Shader record S(%s) { @FragmentEntry Vec4 paint() { return %s; } }";
    assertThat(pushed(draws.formatted("Vec4 c", "c"))).hasSize(1);
    assertThat(pushed(draws.formatted("@Half Vec4 c", "c"))).isEmpty();
    assertThat(pushed("record T(@Length(2) Vec4[] a) {} " + draws.formatted("T t", "t.a()[1]")))
        .isEmpty();
    assertThat(pushed(SHADER)).isEmpty();
  }

  private static List<CodePiece> pushed(String shader) {
    return Lists.filter(
        Translated.of(shader).lower().runtime().pieces(),
        piece -> piece.on().contains(VariantFlag.PUSHED_PARAMS));
  }

  @Test
  void whatVariantsShareIsStoredOnce() {
    assertThat(names(CODE.runtime().shared())).containsExactly("everywhere", "run");
    assertThat(Lists.map(CODE.runtime().pieces(), CodePiece::name))
        .containsExactly("wide", "narrow", "pick", "pick", "pick");
  }

  @Test
  void portableCodeAndStaticsHaveEveryFlagOff() {
    assertThat(names(CODE.portable())).containsExactly("everywhere", "narrow", "pick", "run");
    assertThat(CODE.portable()).contains("32");
    assertThat(CODE.portable()).doesNotContain("128");
  }

  @Test
  void anEntryMayChooseForItself() {
    Translated.Lowered code =
        Translated.of(
                """
                @Shader record S(int[] out) {
                  void first() { out[0] = 1; }
                  void second() { out[0] = 2; }
                  @ComputeEntry void run() { if (Variants.nativeF64()) first(); else second(); }
                }
                """)
            .lower();
    assertThat(functions(code)).containsExactly("run", "second");
    assertThat(functions(code, VariantFlag.NATIVE_F64)).containsExactly("run", "first");
  }
}
