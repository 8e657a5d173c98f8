package dev.shadegrown.processor;

import static com.google.common.truth.Truth.assertThat;
import static dev.shadegrown.processor.Project.shader;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LibrariesTest {
  private static final String BASE =
      """
      @ShaderLibrary public final class Base {
        private Base() {}
        /** Größe \\\\u "x". */
        public static int scale(int x) { return x * Factor.of(x); }
      }
      final class Factor { static int of(int x) { return x + 4711; } }
      """
          .replace("\n", "\r\n");
  private static final String MIDDLE =
      """
      @ShaderLibrary public final class Middle {
        private Middle() {}
        public static final int[] TABLE = {815, 816};
        public static int step(int x) { return base.Base.scale(x) + TABLE[x & 1]; }
        public static int text(int x) { return new int[x].length; }
      }
      """;

  @TempDir Path root;

  private Project project(String name) throws IOException {
    return new Project(root.resolve(name));
  }

  @Test
  void translatesCodeTwoJarsAwayAndDependsOnBothLibraries() throws IOException {
    Project base = project("base").with("base.Base", BASE).build();
    Path middle = project("middle").using(base.jar()).with("mid.Middle", MIDDLE).build().jar();
    Project app =
        project("app")
            .using(middle, base.jar())
            .with("app.S", shader("mid.Middle.step(i)"))
            .build();

    assertThat(app.read("app/S.wgsl")).contains("4711");
    assertThat(app.read("app/S.wgsl")).contains("815");
    assertThat(app.read("app/S.wgsl")).contains("Größe");
    assertThat(app.read("app/SShader.java")).contains("Base_ShaderSource.class");
    assertThat(app.read("app/SShader.java")).contains("Middle_ShaderSource.class");
    assertThat(base.read("base/Base_ShaderSource.java")).doesNotContain("\\r");

    String refused =
        project("bad")
            .using(middle, base.jar())
            .with("app.S", shader("mid.Middle.text(i)"))
            .compile();
    assertThat(refused).startsWith("app/S.java:3: error: [");
    assertThat(refused).contains("Middle.java:5: note: in this library code");
  }

  @Test
  void worksOnTheModulePath() throws IOException {
    Path base =
        project("base")
            .with("module-info", "module b { requires transitive dev.shadegrown; exports base; }")
            .with("base.Base", BASE)
            .build()
            .jar();
    Path middle =
        project("middle")
            .using(base)
            .with(
                "module-info",
                "module m { requires transitive dev.shadegrown; requires b; exports mid; }")
            .with("mid.Middle", MIDDLE)
            .build()
            .jar();
    Project app =
        project("app")
            .using(middle, base)
            .with("module-info", "module a { requires transitive dev.shadegrown; requires m; }")
            .with("app.S", shader("mid.Middle.step(i)"))
            .build();
    assertThat(app.read("app/S.wgsl")).contains("4711");
  }

  @Test
  void storesASourceLongerThanAConstant() throws IOException {
    String padding = "/** " + ("é€".repeat(40) + "\n").repeat(1000) + "*/";
    Path base = project("base").with("base.Base", padding + BASE).build().jar();
    Project app = project("app").using(base).with("app.S", shader("base.Base.scale(i)")).build();
    assertThat(app.read("app/S.wgsl")).contains("4711");
  }

  @Test
  void needsNothingThatOnlyTheLibrarysAnnotationsAndHostCodeUse() throws IOException {
    Path extra =
        project("extra")
            .with("extra.Pure", "public @interface Pure { int LEVEL = 1; }")
            .build()
            .jar();
    String library =
        """
        import extra.Pure;
        @ShaderLibrary public interface Lib {
          @Pure static int f(@Pure int x) { return x + 4711; }
          static Object host() { return Pure.class; }
        }
        """;
    Path jar =
        project("lib").using(extra).with("lib.Lib", library).build("-Xlint:-processing").jar();
    Project app =
        project("app").using(jar).with("app.S", shader("lib.Lib.f(i)")).build("-Xlint:-classfile");
    assertThat(app.read("app/S.wgsl")).contains("4711");
  }

  @Test
  void sharesAGroupWithItsMethods() throws IOException {
    String group =
        "@BindGroup public record View(int[] cells) { public int first() { return cells[0] + 4711;"
            + " } }";
    Path view = project("view").with("lib.View", group).build().jar();
    Project app =
        project("app")
            .using(view)
            .with("app.S", shader("view.first()").replace("S(", "S(lib.View view, "))
            .build();
    assertThat(app.read("app/S.wgsl")).contains("4711");
  }

  @Test
  void aPlainJarsMethodNamesTheAnnotation() throws IOException {
    Path plain =
        project("base").with("base.Base", BASE.replace("@ShaderLibrary", "")).build().jar();
    String printed =
        project("app").using(plain).with("app.S", shader("base.Base.scale(i)")).compile();
    assertThat(printed).startsWith("app/S.java:3: error: [no-source]");
    assertThat(printed).contains("@ShaderLibrary");
  }

  @Test
  void aNewerFormatSaysToUpgrade() throws IOException {
    String stored =
        """
        public class Base_ShaderSource {
          public static final int FORMAT = 99;
          public static final String FILE = "Base.java", CLASSES = "Base";
        }
        """;
    Project base =
        project("base")
            .with("base.Base", BASE)
            .with("base.Base_ShaderSource", stored)
            .build("-proc:none");
    String printed =
        project("app").using(base.jar()).with("app.S", shader("base.Base.scale(i)")).compile();
    assertThat(printed)
        .startsWith("app/S.java:1: error: [library-format] the library Base.java has format 99");
    assertThat(printed).endsWith("1 error\n");
  }
}
