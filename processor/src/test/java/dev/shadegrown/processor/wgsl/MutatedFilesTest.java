package dev.shadegrown.processor.wgsl;

import static com.google.common.truth.Truth.assertThat;

import dev.shadegrown.processor.emit.declaration.WgslImport;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** A damaged file gives a result or a located error, and nothing else, in every use of it. */
class MutatedFilesTest {
  private static final long SEED = Long.getLong("shadegrown.fuzz.seed", 0);
  private static final int FILES = Integer.getInteger("shadegrown.fuzz.wgsl", 2000);

  private static final String CONSTANTS =
      """
      // About the file.

      struct S { a: u32, b: vec2u, c: mat2x2f } // About S.
      const s = S(8, vec2(1, 2), mat2x2(1, 2, 3, 4));
      const n: u32 = max(s.b.y, 3) << (countOneBits(3u) % 5);
      const v = select(vec3f(1.5), -vec3(2), true).zyx * sqrt(4.0);
      override k = i32(v[1]) + bitcast<i32>(n);
      var<workgroup> w: array<array<atomic<i32>, n>, k * 2>;
      @group(n) @binding(array(1, 2)[1]) var<uniform> u: array<S, extractBits(n, 1, 4)>;
      fn g(p: ptr<function, S>, t: texture_2d<u32>) -> f32 { loop { var x: S; g2(&x.a); } }
      fn g2(p: ptr<function, u32>) { }
      @compute @workgroup_size(k, dot(s.b, vec2u(1))) fn f() { _ = &w; _ = u; }
      """;

  private static final Pattern PIECE = Pattern.compile("\\w+|\\s+|.");

  @Test
  void givesAResultOrALocatedError() {
    Random random = new Random(SEED);
    int read = 0;
    for (int i = 0; i < FILES; i++) {
      String text = mutated(i % 2 == 0 ? WgslFileTest.GRAMMAR : CONSTANTS, random);
      try {
        use(text, i % 8 < 2);
        read++;
      } catch (WgslException e) {
        assertThat(e.getMessage()).matches("(?s)[ab]\\.wgsl:\\d+:\\d+: .+\\n.*\\^");
      } catch (RuntimeException e) {
        throw new AssertionError(text, e);
      }
    }
    // Both outcomes must be common, or the later stages would go untried.
    assertThat(read).isGreaterThan(FILES / 50);
    assertThat(read).isLessThan(FILES / 2);
  }

  private static void use(String text, boolean joined) {
    List<WgslSource.File> files = new ArrayList<>(List.of(new WgslSource.File("a.wgsl", text)));
    if (joined) {
      files.add(0, new WgslSource.File("b.wgsl", "const n = 1; fn main() {}"));
    }
    WgslFile file = new WgslFile(files);
    NativeText.of(file, file.entries(), Set.of());
    file.functions().forEach(new IncludedText(file, "A")::declarations);
    WgslImport.write(file, "", "A", true, leftOut -> {});
    WgslImport.write(file, "", "A", false, leftOut -> {});
  }

  private static String mutated(String text, Random random) {
    List<String> pieces =
        new ArrayList<>(PIECE.matcher(text).results().map(MatchResult::group).toList());
    List<String> words = pieces.stream().filter(piece -> piece.matches("\\w+")).toList();
    for (int left = 1 + random.nextInt(2); left > 0; left--) {
      int at = random.nextInt(pieces.size());
      String other = pieces.get(random.nextInt(pieces.size()));
      switch (random.nextInt(8)) {
        case 0 -> pieces.remove(at);
        case 1 -> pieces.add(at, other);
        case 2 -> pieces.set(at, other);
        case 3 -> pieces.add(at, Character.toString(random.nextInt(1 << random.nextInt(7, 21))));
        case 4 ->
            pieces.subList(at + 1, Math.min(pieces.size(), at + 1 + random.nextInt(40))).clear();
        default -> {
          while (at > 0 && !pieces.get(at).matches("\\w+")) {
            at--;
          }
          String number =
              List.of("0", "-1", "4294967295u", "1e39f", "9223372036854775807").get(at % 5);
          pieces.set(at, random.nextInt(4) == 0 ? number : words.get(random.nextInt(words.size())));
        }
      }
    }
    return String.join("", pieces);
  }
}
