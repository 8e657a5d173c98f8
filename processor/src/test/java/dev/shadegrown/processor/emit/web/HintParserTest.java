package dev.shadegrown.processor.emit.web;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.util.stream.Collectors.joining;

import dev.shadegrown.processor.ir.JavaName;
import dev.shadegrown.processor.ir.Type;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HintParserTest {
  private static final Map<String, Type> TYPES =
      Map.of(
          "float", Type.Scalar.FLOAT,
          "int", Type.Scalar.INT,
          "uint", Type.Scalar.UINT,
          "bool", Type.Scalar.BOOL,
          "vec2", new Type.Vector(Type.Scalar.FLOAT, 2),
          "vec3", new Type.Vector(Type.Scalar.FLOAT, 3),
          "vec4", new Type.Vector(Type.Scalar.FLOAT, 4),
          "mat2", new Type.Matrix(2, 2),
          "floats", new Type.Array(Type.Scalar.FLOAT, 3),
          "enum",
              new Type.Enumeration(
                  new JavaName("", List.of("Mode"), List.of(), true), List.of("RED", "BLUE")));

  private static HintParser parse(String type, String javadoc) {
    return new HintParser(Javadoc.plain(javadoc), TYPES.get(type));
  }

  private static String text(List<Double> numbers) {
    return numbers == null
        ? null
        : numbers.stream()
            .map(number -> Float.toString(number.floatValue()).replaceFirst("\\.0$", ""))
            .collect(joining(" "));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          float  | default 12                                   | 12
          float  | The speed. Defaults to -1.5f.                | -1.5
          float  | speed (default: .25)                         | 0.25
          float  | the default is 1e-3, which is slow           | 0.001
          float  | default value = 1_000                        | 1000
          float  | default {@code 0.5}                          | 0.5
          float  | default <code>−2</code>                      | -2
          float  | default 1 / 4f                               | 0.25
          float  | default 2 * Math.PI                          | 6.2831855
          float  | default {@link Builtins#TAU_F}.              | 6.2831855
          float  | 0.5 by default                               | 0.5
          float  | default 2, from 0 to 4                       | 2
          float  | default 2, 0 turns it off                    | 2
          float  | the default colour's weight; default 3       | 3
          int    | default 0xFF                                 | 255
          int    | default 0xffffffff                           | -1
          int    | default 64L                                  | 64
          bool   | default {@code true}                         | 1
          bool   | Default off.                                 | 0
          enum   | default BLUE                                 | 1
          enum   | default Mode.BLUE.                           | 1
          enum   | defaults to {@link Mode#BLUE}                | 1
          enum   | default blue                                 | 1
          vec3   | default (1, 0.5, 0.25)                       | 1 0.5 0.25
          vec3   | default vec3(1, 0.5, 0.25)                   | 1 0.5 0.25
          vec3   | default {@code new Vec3(1f, 0.5f, 0.25f)}    | 1 0.5 0.25
          vec3   | default Builtins.vec3(2)                     | 2 2 2
          vec3   | default [1, 2, 3]                            | 1 2 3
          vec3   | default 1, 2, 3                              | 1 2 3
          vec3   | default 2, which is bright                   | 2 2 2
          vec3   | default Vec3.ONE                             | 1 1 1
          vec3   | default #ff3300                              | 1 0.2 0
          vec4   | default vec4(vec3(0.5), 2)                   | 0.5 0.5 0.5 2
          vec4   | default (0, 0.5, 0)                          | 0 0.5 0 1
          mat2   | default mat2(vec2(1, 2), vec2(3, 4))         | 1 2 3 4
          mat2   | default Mat2.IDENTITY                        | 1 0 0 1
          mat2   | a turn                                       | 1 0 0 1
          floats | default {@code {1, 2, 3}}                    | 1 2 3
          floats | default 4                                    | 4
          float  | from 0 to 3                                  | 1.5
          int    | from 0 to 3                                  | 2
          float  | the default colour's weight                  |
          float  | Default weight of a ray that hits nothing    |
          float  | it fades by default                          |
          float  | counts from 1, so that 0 is empty            |
          float  | runs from left to right                      |
          """)
  void readsTheFirstValue(String type, String javadoc, String initial) {
    HintParser parser = parse(type, javadoc);
    assertThat(parser.complaint(true)).isNull();
    assertThat(text(parser.hint(null, false).initial())).isEqualTo(initial);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          float | from 0.0f to 4.0f                   | 0          | 4
          float | between {@code -1} and {@code 1}.   | -1         | 1
          float | From 4 to 0                         | 0          | 4
          float | from -PI to PI; default 0           | -3.1415927 | 3.1415927
          float | from 0 (cold) to 1 (hot)            | 0          | 1
          float | from 0 degrees to 90 degrees        | 0          | 90
          vec2  | from (0, -1) to vec2(2, 1)          | 0 -1       | 2 1
          vec2  | from 0 to 1                         | 0 0        | 1 1
          """)
  void readsRanges(String type, String javadoc, String min, String max) {
    HintParser parser = parse(type, javadoc);
    assertThat(parser.complaint(true)).isNull();
    InputHint hint = parser.hint(null, false);
    assertThat(List.of(text(hint.min()), text(hint.max()))).containsExactly(min, max).inOrder();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          float | default 0,5                  | write a number
          float | default 50%                  | write a number
          float | default 1 + 2                | write a number
          float | default 2px                  | write a number
          float | default 1e99                 | write a number
          float | default 1/0                  | write a number
          float | default MAX_SPEED            | write a number
          float | default sqrt(2)              | write a number
          float | default (1, 2)               | write a number
          float | defaults to half the width   | write a number
          int   | default 0.5                  | write a whole number
          uint  | default -1                   | write a whole number
          bool  | default yes                  | write true or false
          enum  | default Mode.GREEN           | name one of RED, BLUE
          vec3  | default red                  | or 3 in parentheses
          vec3  | default vec2(1, 2)           | or 3 in parentheses
          vec3  | default (1, 2, 3             | or 3 in parentheses
          vec3  | default vec3(1).mul(2)       | or 3 in parentheses
          vec3  | default vec3(1, 2, 3) * 2    | or 3 in parentheses
          float | from 0 to LIMIT              | is not a range
          float | from -LIMIT to LIMIT         | is not a range
          float | from 1,000 to 2,000          | is not a range
          float | from 0 to 1; default 2       | outside the range
          """)
  void complainsOfWhatItCannotUse(String type, String javadoc, String advice) {
    assertThat(parse(type, javadoc).complaint(true)).contains(advice);
  }

  @Test
  void anyTextGivesAUsableHint() {
    String[] words =
        "default ,from , to ,(,),vec3(,mat2(,1,-,0x,.,e9,/,*,PI,#,{@code ,{@link ,},<b>,</b>,&#,;,BLUE, by default,_"
            .split(",", -1);
    Random random = new Random(1);
    for (int i = 0; i < 2000; i++) {
      String doc =
          random
              .ints(i == 0 ? 20_000 : 9, 0, words.length + 1)
              .mapToObj(n -> n < words.length ? words[n] : ", ")
              .collect(joining());
      for (String type : TYPES.keySet()) {
        List<Double> initial = parse(type, doc).hint(null, false).initial();
        assertWithMessage(doc)
            .that(initial == null || initial.stream().allMatch(Double::isFinite))
            .isTrue();
      }
    }
  }
}
