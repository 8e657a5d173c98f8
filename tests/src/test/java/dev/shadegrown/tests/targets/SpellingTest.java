package dev.shadegrown.tests.targets;

import static com.google.common.truth.Truth.assertThat;

import dev.shadegrown.reflect.Reflection;
import dev.shadegrown.reflect.TypeLayout;
import org.junit.jupiter.api.Test;

/** The emitted text reads as a person would have written it. Other tests run the same files. */
class SpellingTest {
  @Test
  void namesStayWhereTheyCanAndAreDistinct() {
    Reflection reflection = Build.reflection(Build.ES.compiled(), "Awkward");
    TypeLayout.Struct params = (TypeLayout.Struct) reflection.binding("params").layout();
    assertThat(params.members().stream().map(TypeLayout.Member::name).toList())
        .containsAtLeast("sin", "target_", "loop_1", "loop_", "xgl_x");
    String wgsl = Build.ES.compiled().text("Awkward.wgsl");
    assertThat(wgsl).contains("let distance = ");
    assertThat(wgsl).contains("for (var i = 7; i < 12; i++) {");
  }

  @Test
  void onlyJumpsThatCrossALoopCostAFlag() {
    String wgsl = Build.ES.compiled().text("Flow.wgsl");
    assertThat(wgsl).contains("if continue_rows || break_rows {");
    assertThat(wgsl.substring(wgsl.indexOf("fn twoUpdates"), wgsl.indexOf("fn doWhile")))
        .doesNotContain("false");
    assertThat(wgsl).contains("while Counter_next(&counter) < (n & 0xff) {");
    assertThat(wgsl).contains("case Turn_LEFT: {");
  }

  @Test
  void aStageDeclaresOnlyWhatItReaches() {
    String vertex = Build.ES.compiled().text("Scene.vertex.vert");
    assertThat(vertex).contains("in vec4 a_position;");
    assertThat(vertex).contains("flat out int ");
    assertThat(vertex).doesNotContain("sampler");
    assertThat(Build.ES.compiled().text("Scene.wgsl")).contains("@interpolate(flat) id: i32");
  }

  @Test
  void minifiedCodeHasNoCommentsAndIsMuchShorter() {
    String minified = Build.MINIFIED.compiled().text("Flow.wgsl");
    assertThat(minified).doesNotContain("//");
    assertThat(minified.length()).isLessThan(Build.ES.compiled().text("Flow.wgsl").length() / 2);
  }
}
