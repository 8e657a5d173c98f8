package dev.shadegrown.processor;

import static com.google.common.truth.Truth.assertThat;
import static dev.shadegrown.processor.Project.shader;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import javax.annotation.processing.Filer;
import javax.annotation.processing.ProcessingEnvironment;
import javax.annotation.processing.Processor;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.element.TypeElement;
import org.eclipse.jdt.core.compiler.batch.BatchCompiler;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.io.TempDir;

/** The processor in the compilers, options and company that builds give it. */
class HostCompilersTest {
  private static final String HELPER =
      "public class Helper { private Helper() {} public static int größe(int x) { return x + 4711;"
          + " } }";
  private static final String USES_HELPER = shader("util.Helper.größe(i)");
  private static final String REFUSED = shader("(int) (i * Math.random())");

  @TempDir Path root;
  private Project project;

  @BeforeEach
  void makeProject() throws IOException {
    project = new Project(root);
  }

  private void assertHelperWasTranslated() throws IOException {
    assertThat(project.read("app/S.wgsl")).contains("4711");
  }

  @Test
  void hostCodeMayUseWhatIsAboutToBeGenerated() throws IOException {
    String host =
        """
        class Main {
          record Range(int low, int high) { Range { if (low > high) low = high; } }
          @Shader record S(int[] out) {
            @ComputeEntry void run(@Index int i) { out[i] = new Range(i, 4711).low(); }
          }
          static Main_SShader field;
          static Runnable show() {
            var text = Main_SShader.WGSL;
            return () -> System.out.println(text + Main_SShader.REFLECTION);
          }
        }
        """;
    assertThat(project.with("Main", host).build().read("Main_S.wgsl")).contains("4711");
  }

  @Test
  @EnabledForJreRange(minVersion = 25, disabledReason = "the syntax is Java 25's")
  void readsACompactSourceFile() throws IOException {
    project.with(
        "Main",
        shader("plus(i)")
            + "static int plus(int x) { return x + 4711; } void main() {"
            + " IO.println(Main_SShader.WGSL); }");
    assertThat(project.build().read("Main_S.wgsl")).contains("4711");
  }

  @Test
  void readsTheBuildsEncodingAndOlderRelease() throws IOException {
    project.with("app.S", USES_HELPER, ISO_8859_1).with("util.Helper", HELPER, ISO_8859_1);
    project.build("-encoding", "ISO-8859-1", "--release", "17");
    assertHelperWasTranslated();
  }

  @Test
  void readsPreviewSyntax() throws IOException {
    String body = "switch ((Object) new Box(i)) { case Box box -> box.x() + 4711; default -> 0; }";
    project.with("app.S", shader(body) + "record Box(int x) {}");
    project.build("--enable-preview", "--release", "" + Runtime.version().feature());
    assertHelperWasTranslated();
  }

  @Test
  void findsHelpersOnTheSourcePathWhenOnlyTheShaderIsRecompiled() throws IOException {
    project.with("util.Helper", HELPER, ISO_8859_1).build("-encoding", "ISO-8859-1");
    project.files.clear();
    project
        .processedBy(new ShadegrownProcessor())
        .using(project.classes)
        .with("app.S", USES_HELPER, ISO_8859_1);
    project.build("-encoding", "ISO-8859-1", "-sourcepath", project.sources.toString());
    assertHelperWasTranslated();
  }

  @Test
  void findsHelpersBesideTheShaderWhenAnIdeGivesNoSourcePath() throws IOException {
    project.with("util.Helper", HELPER).build();
    project.files.clear();
    project
        .processedBy(new ShadegrownProcessor())
        .using(project.classes)
        .with("app.S", USES_HELPER)
        .build();
    assertHelperWasTranslated();
  }

  @Test
  void buildsOnceAnErrorIsFixedThoughItsPlaceholdersRemain() throws IOException {
    project
        .with("app.Main", "class Main { SShader field; String text = SShader.WGSL; }")
        .with("app.S", REFUSED);
    assertThat(project.compile()).endsWith("1 error\n");
    project.files.remove(1);
    project.processedBy(new ShadegrownProcessor()).with("app.S", shader("4711"));
    assertThat(project.compile("-sourcepath", project.generated.toString()))
        .doesNotContain("error");
    assertHelperWasTranslated();
  }

  @Test
  void recompilesOverItsOwnStaleOutput() throws IOException {
    project.with("app.S", shader("1")).with("util.Helper", HELPER).build();
    project.files.remove(0);
    project
        .processedBy(new ShadegrownProcessor())
        .using(project.classes)
        .with("app.S", USES_HELPER)
        .build("-Xlint:-processing");
    assertHelperWasTranslated();
  }

  @Test
  void placesTheCaretBehindAProxiedEnvironment() throws IOException {
    String printed = project.processedBy(proxied("")).with("app.S", REFUSED).compile();
    assertThat(printed).startsWith("app/S.java:3: error: [no-source]");
    assertThat(printed)
        .contains(
            "    out[i] = (int) (i * Math.random());\n                                   ^\n");
  }

  /** Eclipse's filer deadlocks on any other. */
  @Test
  void callsTheFilerOnlyOnTheCompilersThread() throws IOException {
    project.with("util.Helper", HELPER).build();
    project.files.clear();
    project.processedBy(proxied("")).using(project.classes).with("app.S", USES_HELPER).build();
    assertHelperWasTranslated();
  }

  @Test
  void anInternalFailureIsALocatedError() throws IOException {
    String printed =
        project.processedBy(proxied("createResource")).with("app.S", shader("1")).compile();
    assertThat(printed)
        .startsWith("app/S.java:1: error: [internal] Shadegrown failed on this class");
    assertThat(printed).doesNotContain("\tat ");
  }

  /**
   * The processor as an IDE runs it, with a filer whose method of this name throws, as do all on
   * other threads.
   */
  private static Processor proxied(String broken) {
    Processor real = new ShadegrownProcessor();
    return proxy(
        Processor.class,
        (self, method, arguments) ->
            method.getName().equals("init")
                ? method.invoke(real, proxied((ProcessingEnvironment) arguments[0], broken))
                : method.invoke(real, arguments));
  }

  private static ProcessingEnvironment proxied(ProcessingEnvironment environment, String broken) {
    Thread compiler = Thread.currentThread();
    Filer filer =
        proxy(
            Filer.class,
            (self, method, arguments) -> {
              assertThat(Thread.currentThread()).isSameInstanceAs(compiler);
              if (method.getName().equals(broken)) {
                throw new IllegalStateException("broken");
              }
              return method.invoke(environment.getFiler(), arguments);
            });
    return proxy(
        ProcessingEnvironment.class,
        (self, method, arguments) -> {
          assertThat(Thread.currentThread()).isSameInstanceAs(compiler);
          return method.getName().equals("getFiler")
              ? filer
              : method.invoke(environment, arguments);
        });
  }

  private static <T> T proxy(Class<T> type, InvocationHandler handler) {
    return type.cast(
        Proxy.newProxyInstance(
            HostCompilersTest.class.getClassLoader(), new Class<?>[] {type}, handler));
  }

  @Test
  void saysWhenItIsGivenOnlyAClassFile() throws IOException {
    project.with("app.S", shader("1")).build("-proc:none");
    project.files.clear();
    project.classNames.add("app.S");
    assertThat(project.using(project.classes).compile("-proc:only"))
        .contains("error: [class-file-only] the compiler gave no source for app.S");
  }

  @Test
  void refusesTheEmptyStubsThatKaptMakesOfKotlin() throws IOException {
    String printed =
        project
            .with("kotlin.Metadata", "public @interface Metadata {}")
            .with("app.K", "@kotlin.Metadata class K { static int f() { return 0; } }")
            .with("app.T", "@kotlin.Metadata @dev.shadegrown.Shader final class T {}")
            .with("app.S", shader("K.f()"))
            .compile();
    assertThat(printed).containsMatch("S.java:\\d+: error: .no-source. K.f is Kotlin");
    assertThat(printed).contains("T.java:1: error: [kotlin] T is Kotlin");
  }

  @Test
  void refusesAnOptionsUnknownValue() throws IOException {
    String printed =
        project
            .with("app.S", shader("1"))
            .compile("-Ashadegrown.glsl=vulkan", "-Ashadegrown.minify=maybe");
    assertThat(printed).contains("error: -Ashadegrown.glsl takes es, ");
    assertThat(printed).contains("error: -Ashadegrown.minify takes true or false, not maybe");
  }

  @Test
  void waitsForAHelperThatAnotherProcessorGenerates() throws IOException {
    project.processedBy(
        new Generator("util.Helper", "package util; " + HELPER), new ShadegrownProcessor());
    project.with("app.S", USES_HELPER).build();
    assertHelperWasTranslated();
  }

  @Test
  void compilesAShaderThatAnotherProcessorGenerates() throws IOException {
    Generator generator = new Generator("app.S", "package app; " + Project.IMPORTS + USES_HELPER);
    project.processedBy(generator, new ShadegrownProcessor()).with("util.Helper", HELPER).build();
    assertHelperWasTranslated();
  }

  @Test
  void reportsAJavaErrorOnceAndNotTheClassesThatItLeftUngenerated() throws IOException {
    project.with("app.S", shader("missing + 1"));
    project.with("app.Main", "class Main { SShader field; String text = SShader.WGSL; }");
    String printed = project.compile();
    assertThat(printed).startsWith("app/S.java:3: error: [javac] cannot find symbol");
    assertThat(printed).endsWith("1 error\n");
  }

  @Test
  void reportsAnUnknownComponentTypeOnce() throws IOException {
    project.with("app.S", shader("1").replace("S(", "S(Missing m, "));
    String printed = project.compile();
    assertThat(printed).containsMatch("^app/S.java:1: error: .*cannot find symbol");
    assertThat(printed).endsWith("1 error\n");
  }

  @Test
  void leavesAMissingReturnToJavac() throws IOException {
    project.with(
        "app.S",
        shader("H.f(i)") + "class H { static int f(int x) { int y; if (x > 0) return y; } }");
    String printed = project.compile();
    assertThat(printed).contains("missing return statement");
    assertThat(printed).doesNotContain("[internal]");
  }

  @Test
  void aBrokenShaderDoesNotBlameHostCodeThatAwaitsAGeneratedClass() throws IOException {
    String source =
        """
        class Main {
          record Good(float x) {}
          @BindGroup record Data(Good[] goods) {}
          static void take(Class<?> type) {}
          static void take(Iterable<?> all) {}
          static void host() { take(java.util.List.of(Main_GoodCodec.SIZE)); }
          static class Box { %s }
          @Shader record S(int[] out) { @ComputeEntry void run(@Index int i) { out[i] = %s; } }
        }
        """;
    String unassigned = source.formatted("static int f(int x) { int y; return y; }", "Box.f(i)");
    String noClass = source.formatted("static Missing get() { return null; }", "Box.get().n");
    for (String broken : List.of(unassigned, noClass)) {
      String printed =
          new Project(Files.createTempDirectory(root, "case")).with("Main", broken).compile();
      assertThat(printed).contains("Main.java:7: error:");
      assertThat(printed).doesNotContain("Main.java:6");
    }
  }

  @Test
  void refusesAShaderInsideAMethod() throws IOException {
    String printed =
        project
            .with(
                "app.Main",
                "class Main { void main() {\n" + shader("1") + "Object text = SShader.WGSL; } }")
            .compile();
    assertThat(printed)
        .contains("app/Main.java:2: error: [local-shader] annotation processors cannot see");
  }

  @Test
  void saysWhenAClassWithAnEntryLacksItsAnnotation() throws IOException {
    String printed = project.with("app.S", shader("1").replace("@Shader", "")).compile();
    assertThat(printed)
        .startsWith("app/S.java:1: error: [not-a-shader] run is an entry, but S is not a shader");
  }

  @Test
  void leavesNoGlslOfARenamedEntry() throws IOException {
    project.with("app.S", shader("1")).build();
    assertThat(project.read("app/S.run.comp")).contains("void main");
    project
        .processedBy(new ShadegrownProcessor())
        .with("app.S", shader("1").replace("run", "go"))
        .build();
    assertThat(project.read("app/S.go.comp")).contains("void main");
    assertThat(Files.exists(project.classes.resolve("app/S.run.comp"))).isFalse();
  }

  @Test
  void saysWhenAGeneratedNameIsTaken() throws IOException {
    String printed =
        project.with("app.S", shader("1")).with("app.SShader", "class SShader {}").compile();
    assertThat(printed)
        .contains("app/S.java:1: error: [output] a generated file cannot be written");
  }

  @Test
  void compilesUnderEcjWithALibrary() throws IOException {
    Path library =
        new Project(root.resolve("library"))
            .with(
                "lib.Lib",
                "@ShaderLibrary public class Lib { private Lib() {} public static int f(int x) {"
                    + " return x * 815; } }")
            .build()
            .jar();
    project
        .using(library)
        .with("app.S", shader("util.Helper.größe(lib.Lib.f(i))"), ISO_8859_1)
        .with("util.Helper", HELPER, ISO_8859_1);
    assertThat(ecj("ISO-8859-1")).doesNotContain("ERROR");
    assertHelperWasTranslated();
    assertThat(project.read("app/S.wgsl")).contains("815");
  }

  @Test
  void namesTheLineUnderEcj() throws IOException {
    project.with("app.S", REFUSED);
    assertThat(ecj("UTF-8")).containsMatch("S.java \\(at line 3\\)\\s+out.*\\s+\\^+\\s+\\[");
  }

  @Test
  void placesAnErrorOfAWholeRecordUnderEcj() throws IOException {
    project.with("app.S", "\n" + shader("1").replace("@Shader", ""));
    assertThat(ecj("UTF-8")).containsMatch("(?s)S.java \\(at line 2\\).*\\[not-a-shader]");
  }

  private String ecj(String encoding) {
    List<String> arguments =
        new ArrayList<>(
            List.of(
                "-17",
                "-encoding",
                encoding,
                "-cp",
                project.path(),
                "-d",
                project.classes.toString(),
                "-s",
                project.classes.toString(),
                "-processorpath",
                System.getProperty("java.class.path"),
                "-processor",
                ShadegrownProcessor.class.getName()));
    project.files.forEach(file -> arguments.add(file.toString()));
    StringWriter printed = new StringWriter();
    PrintWriter out = new PrintWriter(printed, true);
    BatchCompiler.compile(arguments.toArray(String[]::new), out, out, null);
    return printed.toString();
  }

  /** Writes one class in the first round. */
  private static final class Generator extends AnyProcessor {
    private final String name;
    private final String source;
    private boolean done;

    Generator(String name, String source) {
      this.name = name;
      this.source = source;
    }

    @Override
    public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
      if (!done) {
        done = true;
        try (Writer out = processingEnv.getFiler().createSourceFile(name).openWriter()) {
          out.write(source);
        } catch (IOException e) {
          throw new UncheckedIOException(e);
        }
      }
      return false;
    }
  }
}
