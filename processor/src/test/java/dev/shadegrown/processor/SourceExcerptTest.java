package dev.shadegrown.processor;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static dev.shadegrown.processor.Project.shader;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Only shader code leaves the compiler. In these sources, all that must stay behind says "secret".
 */
class SourceExcerptTest {
  private static final String LIBRARY =
      """
      // A secret licence header.
      import java.io.File; import java.util.function.IntUnaryOperator; import java.nio.file.*;
      /** Kept class doc. */
      @SuppressWarnings("secret") @ShaderLibrary public class Lib extends Base {
        public static final String SECRET_TOKEN = "secret-1";
        private static final int UNUSED_SECRET = 1, USED = 4711, OTHER_SECRET = 3;
        private static final int FIRST = 5, LAST_SECRET = 6;
        private static final boolean DEBUG = false;
        private static final String WHY = "kept // reason";
        public static int secretCounter;
        public static final int[] SECRET_TABLE = new int[2], TABLE = {815, 816};
        static { SECRET_TABLE[0] = "secret".length(); }
        private final File secretFile = new File("secret");

        /** Kept method doc. */ /* secret */
        public static int f(int x) { // a secret remark
          if (DEBUG) { secretLog(x); }
          if (x < 0) throw new IllegalArgumentException(WHY + x);
          return x/* secret */+ USED + FIRST + Sibling.twice(x);
        }
        /** A secret doc. */
        public static void secretLog(int x) { new File("secret" + x).delete(); }
        public static int secretIndirectly(int x) { secretLog(x); return x; }
        public static String secretName() { return "secret"; }
        public static boolean secretCheck(String text) { return text.isEmpty(); }
        public static long secretTime() { try { return 1; } finally { } }
        public static void main(String[] secret) { System.out.println("secret"); }
        private static int secretFormula(int x) { return x * 31; }
        public int secretSize() { return (int) secretFile.length(); }

        public static int pick(float x) { return 1; }
        public static int pick(int x) { return Paths.get("secret").getNameCount(); }
        public static IntUnaryOperator adder() { return new Adder(); }
        private static final class Adder implements IntUnaryOperator {
          @Override public int applyAsInt(int x) { return x + 7001; }
          @Override public String toString() { return "secret"; }
        }
        public static class Counter {
          private int count = 7002;
          public int next() { return ++count; }
        }
        public static class Loud extends Counter {
          @Override public int next() { return new File("secret").hashCode(); }
        }
        public enum Site { HOME("secret"), AWAY("secret"); final int secret; Site(String s) { secret = 1; } public int secret() { return secret; } }
        public enum Planet { MARS(7009); final int mass; Planet(int m) { mass = m; } public int mass() { return mass; } }
        public enum Op {
          ADD { @Override public int of(int x) { return x + 7003; } @Override public String toString() { return "secret"; } };
          public abstract int of(int x);
        }
        public record Point(int x, int y) {
          public Point { java.util.Objects.requireNonNull(x, "secret"); }
          public int sum() { return x + y; }
        }
        public sealed interface Shape { int area(); }
        public record Square(int side) implements Shape { public int area() { return side + 7005; } }
        public static class SecretClient { File file; void connect() {} }
        private static class SecretHelper { static int g() { return 1; } }
      }
      class Base { public static int inherited(int x) { return x + 7004; } }
      /** A secret doc. */
      class Sibling { static int twice(int x) { return x * 2; } static int secret() { return 9; } }
      class SecretSibling { static int h() { return 2; } }
      """
          .replace("\n", "\r\n");

  @TempDir static Path root;
  private static Path jar;
  private static String stored;

  @BeforeAll
  static void buildLibrary() throws IOException {
    Project library = project().with("lib.Lib", LIBRARY);
    assertThat(library.compile()).isEmpty();
    jar = library.jar();
    stored = library.read("lib/Lib_ShaderSource.java").replace("\\n", "\n");
  }

  private static Project project() throws IOException {
    return new Project(Files.createTempDirectory(root, "project"));
  }

  private static void assertNoSecret(Object what, String text) {
    List<String> found =
        Pattern.compile("(?i).{0,60}secret.{0,60}")
            .matcher(text)
            .results()
            .map(MatchResult::group)
            .toList();
    assertWithMessage("%s", what).that(found).isEmpty();
  }

  @Test
  void aLibraryStoresShaderCodeAndItsJavadocAtTheirLines() {
    assertNoSecret("the stored source", stored);
    assertThat(stored).doesNotContainMatch("java.n?io");
    assertThat(stored).contains("Kept class doc.");
    assertThat(stored).contains("Kept method doc.");
    List<String> lines =
        stored.substring(stored.indexOf("package lib;", stored.indexOf("TEXT_0"))).lines().toList();
    assertThat(lines.get(17)).isEqualTo(LIBRARY.lines().toList().get(17));
  }

  @ParameterizedTest
  @CsvSource({
    "lib.Lib.f(i), 4711",
    "lib.Lib.TABLE[i], 816",
    "lib.Lib.adder().applyAsInt(i), 7001",
    "new lib.Lib.Counter().next(), 700",
    "lib.Lib.Op.ADD.of(i), 7003",
    "lib.Lib.Planet.MARS.mass(), 7009",
    "lib.Lib.inherited(i), 7004",
    "new lib.Lib.Square(i).area(), 7005",
    "lib.Lib.Site.AWAY.ordinal() + 7005, 7006",
    "lib.Lib.SECRET_TOKEN.length() + 7000, 7008"
  })
  void anotherModuleStillTranslates(String call, String expected) throws IOException {
    Project app = project().using(jar).with("app.S", shader(call)).build();
    assertThat(app.read("app/S.wgsl")).contains(expected);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "lib.Lib.secretIndirectly(i)",
        "lib.Lib.SECRET_TABLE[i]",
        "lib.Lib.pick(i)",
        "((lib.Lib.Counter) new lib.Lib.Loud()).next()",
        "new lib.Lib.Point(i, i).sum()"
      })
  void whatWasLeftOutIsAnErrorAndNeverAnotherMethod(String call) throws IOException {
    assertThat(project().using(jar).with("app.S", shader(call)).compile())
        .containsMatch("^app/S.java:\\d: error: \\[host-code]");
  }

  @Test
  void aSharedGroupStoresOnlyItself() throws IOException {
    String group =
        """
        /** @param cells kept doc */
        @BindGroup public record View(int[] cells) {
          static final String KEY = "secret";
          public View { if (System.getenv("secret") != null) throw new Error(KEY); }
          @Override public String toString() { return KEY; }
        }
        class Server { int secretPort = 1; }
        """;
    String text = project().with("lib.View", group).build().read("lib/View_ShaderSource.java");
    assertThat(text).contains("kept doc");
    assertNoSecret("the stored source", text);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void anExportAndGeneratedFilesHoldWhatEntriesReach(boolean minify) throws IOException {
    String source =
        """
        /** Kept class doc. */
        @SuppressWarnings("secret") @Shader final class S {
          static final String TOKEN = "secret";
          /** A secret doc. */
          static final int SECRET = 3;
          static final int OTHER_SECRET = 4, STEP = 4711;
          final int[] out;
          final float gain = "secret".length();
          S(int[] out) { this.out = out; System.out.println("secret"); }
          /** Kept entry doc. */
          @ComputeEntry void run(@Index int i) {
            // A secret remark.
            out[i] = plus(i) + lib.Lib.f(i);
          }
          static int plus(int x) { return x + STEP; }
          static int secretFormula(int x) { return x; }
          record SecretRecord(int x) {}
          public static void main(String[] args) { System.out.println(TOKEN); }
        }
        """;
    Project app = project().using(jar).with("app.S", source);
    Path web = app.classes.resolveSibling("web");
    app.build("-Ashadegrown.export=" + web, "-Ashadegrown.minify=" + minify);
    assertThat(Files.readString(web.resolve("index.html"))).contains("static int plus(int x)");
    assertThat(Files.readString(web.resolve("index.html"))).contains("Kept entry doc.");
    for (Path folder : List.of(web, app.classes, app.generated)) {
      try (Stream<Path> files = Files.walk(folder)) {
        for (Path file : files.filter(Files::isRegularFile).toList()) {
          if (!file.getFileName().toString().matches("S(\\$.*)?\\.class")) {
            assertNoSecret(file, Files.readString(file, ISO_8859_1));
          }
        }
      }
    }
  }
}
