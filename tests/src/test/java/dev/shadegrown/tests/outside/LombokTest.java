package dev.shadegrown.tests.outside;

import static com.google.common.truth.Truth.assertThat;

import dev.shadegrown.Cpu;
import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.setup.Tools;
import dev.shadegrown.testkit.Command;
import dev.shadegrown.testkit.Compiled;
import dev.shadegrown.testkit.Javac;
import dev.shadegrown.testkit.Scratch;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.ServiceLoader;
import javax.annotation.processing.Processor;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Shaders whose data and helpers get their members from the real Lombok, beside the installed
 * processor.
 */
class LombokTest {
  private static final Path LOMBOK = Tools.jar("org.projectlombok:lombok:1.18.48");
  private static final String IMPORTS =
      Javac.IMPORTS + "import lombok.*; import lombok.experimental.*;";

  private static final String PARTICLE =
      """
      package data;
      import static dev.shadegrown.Builtins.clamp;
      @lombok.Data @lombok.AllArgsConstructor @dev.shadegrown.ShaderLibrary
      public class Particle {
        private int position, speed;
        private boolean alive;
        public int getSpeed() { return clamp(speed, 100, 200) + speed; }
      }
      """;

  private static final String MOVE =
      IMPORTS
          + """
          import data.Particle;
          @Shader @ToString @RequiredArgsConstructor class Move {
            private final Particle[] all;
            Move() { this(new Particle[] {new Particle(1, 2, true), new Particle(3, 4, false)}); }
            @ComputeEntry void run(@Index int i) {
              Particle p = all[i];
              if (p.isAlive()) p.setPosition(p.getPosition() + p.getSpeed());
              else all[i] = new Particle(7, 8, true);
            }
          }
          """;

  private static final String FORMS =
      IMPORTS
          + """
          @Shader @ToString @FieldDefaults(level = AccessLevel.PRIVATE, makeFinal = true)
          class Forms {
            @AllArgsConstructor @ToString static class Open { float a; int b; }
            @Value @With static class Pair { int left, right; }
            @Getter @Setter @Accessors(fluent = true, prefix = "m") @ToString
            static class Fluent { private int mCount; }
            @Builder @Getter static class Options { @Builder.Default int scale = 3; int offset; }
            @RequiredArgsConstructor(staticName = "of") static class Scale { final int by; int uses = 5; }
            @Getter @AllArgsConstructor enum Unit { ONE(1), TEN(10); private final int size; }
            @UtilityClass static class Maths { final int BASE = 4; int twice(int x) { return 2 * x; } }
            @With record Point(int x, int y) {}
            record Segment(@NonNull Point end) {}
            @Data @AllArgsConstructor static class Box { @NonNull Pair pair; }

            Open[] open = {new Open(1, 2), new Open(3, 4)};
            Pair[] pairs = {new Pair(5, 6), new Pair(7, 8)};
            Fluent[] fluent = {new Fluent(), new Fluent()};
            int[] out = new int[16];

            @ComputeEntry void run(@Index int i) {
              open[i] = new Open(open[i].b, i);
              val pair = pairs[i].withLeft(i);
              pairs[i] = pair.withRight(pair.getLeft() + pair.getRight());
              fluent[i].count(i + 1).count(fluent[i].count() * 5);
              Options options = Options.builder().offset(i).build();
              out[8 * i] = options.getScale() * 10 + options.getOffset();
              out[8 * i + 1] = Scale.of(i).by + Scale.of(i).uses;
              out[8 * i + 2] = (i == 0 ? Unit.ONE : Unit.TEN).getSize();
              out[8 * i + 3] = Maths.twice(i + Maths.BASE);
              out[8 * i + 4] = new Segment(new Point(1, 2).withY(i + 9)).end().y();
              out[8 * i + 5] = new Box(pair).getPair().getRight();
              out[8 * i + 6] = pair.equals(new Pair(1, 8)) ? 1 : 2;
            }
          }
          """;

  private static final String UNSEEN =
      """
      package data;
      import lombok.*; import lombok.experimental.*;
      @dev.shadegrown.ShaderLibrary @ExtensionMethod(Unseen.More.class) public class Unseen {
        public interface Sized { default int size() { return 1; } }
        public static class Two implements Sized {
          public int n = 2;
          public int size() { return n; }
          public int twice() { return 2 * n; }
          public void close() { n++; }
        }
        public static class Wrapper implements Sized { @lombok.experimental.Delegate public final Two two = new Two(); }
        public static class More { public static int twice(Two two) { return 7; } public static int half(Two two) { return 1; } }
        public static int closed() { Two two = new Two(); { @Cleanup Two same = two; } return two.n; }
        public static int replaced() { return new Two().twice(); }
        public static int added() { return new Two().half(); }
        public static int plain() { return new Wrapper().two.size() + More.twice(new Two()); }
      }
      """;

  private static final String CALLER =
      Javac.IMPORTS
          + """
          import data.Unseen;
          @Shader record Caller(int[] out) {
            Caller() { this(new int[2]); }
            @ComputeEntry void run(@Index int i) { out[i] = %s; }
            @Override public String toString() { return Arrays.toString(out); }
          }
          """;

  /** Holds both processors, as a build's processor path does. */
  private static ClassLoader processorPath;

  @BeforeAll
  static void loadProcessors() throws MalformedURLException {
    URL[] jars = {
      LOMBOK.toUri().toURL(), Installation.get().jar("processor", "-all").toUri().toURL()
    };
    processorPath = new URLClassLoader(jars, ClassLoader.getPlatformClassLoader());
  }

  @ParameterizedTest
  @ValueSource(strings = {"$LOMBOK:$PROCESSOR", "$PROCESSOR:$LOMBOK"})
  void gettersSettersAndConstructorsWorkWhicheverProcessorRunsFirst(String processors) {
    Path project = Scratch.folder();
    Scratch.write(project.resolve("Particle.java"), PARTICLE);
    Scratch.write(
        project.resolve("Move.java"),
        MOVE
            + """
            class Main {
              public static void main(String[] args) {
                Move actual = new Move(), expected = new Move();
                try (var gpu = dev.shadegrown.runtime.Gpu.open()) { gpu.run(actual, 2); }
                Cpu.run(expected, 2);
                System.out.print(actual.toString().equals(expected.toString()) + " " + actual);
              }
            }
            """);
    String script =
        """
        javac -Werror -cp "$LIBS:$LOMBOK" --processor-path "%s" -d out *.java
        java -cp "$LIBS:out" Main
        """
            .formatted(processors);
    Command build =
        Installation.get().shell(project, Manual.block(Demo.PAGE, "PROCESSOR=") + script);
    assertThat(build.env("LOMBOK", LOMBOK).run().succeeded().out())
        .containsMatch("^true .*position=103");
  }

  @ParameterizedTest
  @CsvSource({
    "Unseen.closed(), Unseen.java:13, [lombok] Lombok's @Cleanup",
    "Unseen.replaced(), Unseen.java:14, call More.twice as a static method",
    "Unseen.added(), Unseen.java:15, call More.half as a static method",
    "new Unseen.Wrapper().size(), Caller.java:4, @Delegate may override size",
    "new Unseen.Wrapper().twice(), Caller.java:4, @Delegate adds"
  })
  void whatShadersCannotSeeIsRefusedAtItsLine(String call, String place, String reason) {
    Compiled compiled = javac().source(UNSEEN).source(CALLER.formatted(call)).run();
    assertThat(compiled.errors().get(0).toString()).startsWith(place + ":");
    assertThat(compiled.errors().get(0).text()).contains(reason);
  }

  @Test
  void theSameIsRefusedInALibraryWhoseOtherCodeWorks() {
    Path library = javac().source(UNSEEN).run().succeeded().output();
    for (String call :
        List.of("Unseen.closed()", "Unseen.replaced()", "new Unseen.Wrapper().size()")) {
      Compiled refused = new Javac().library(library).source(CALLER.formatted(call)).run();
      assertThat(refused.errors().get(0).text()).containsMatch("\\[(host-code|lombok)]");
    }
    Compiled plain = new Javac().library(library).source(CALLER.formatted("Unseen.plain()")).run();
    assertThat(runBothWays(plain, "Caller")).isEqualTo("[9, 9]");
  }

  @Test
  void otherAnnotationsMeanWhatTheyMeanOnTheJvm() {
    runBothWays(javac().source(FORMS).run().succeeded(), "Forms");
  }

  @Test
  void aLibraryKeepsLomboksMembersForUsersWhoLackLombok() {
    Path library = javac().source(PARTICLE).run().succeeded().output();
    String plain =
        Javac.IMPORTS
            + """
            @Shader record Step(data.Particle[] all) {
              Step() { this(new data.Particle[] {new data.Particle(1, 2, true), new data.Particle(3, 4, true)}); }
              @ComputeEntry void run(@Index int i) { all[i].setPosition(all[i].getPosition() * 9); }
              @Override public String toString() { return Arrays.toString(all); }
            }
            """;
    Compiled compiled = new Javac().library(library).source(plain).run();
    assertThat(runBothWays(compiled, "Step")).contains("position=27");
  }

  @Test
  void anErrorAfterLomboksMembersIsAtItsColumn() {
    String source =
        IMPORTS
            + """

            @Shader record Bad(int[] out) {
              @Value static class Pair { int left, right; }
              @ComputeEntry void run(@Index int i) { out[i] = %s; }
            }
            """
                .formatted("new Pair(1, 2).getLeft() + (int) System.nanoTime()");
    Compiled.Message error = javac().source(source.replace("\n", "\r\n")).run().errors().get(0);
    assertThat(error.line()).isEqualTo(4);
    assertThat(source.lines().toList().get(3).substring((int) error.column() - 1))
        .startsWith("(); }");
  }

  @Test
  void lomboksConfigurationApplies() {
    String source =
        IMPORTS
            + """
            @Shader @ToString class Count {
              @Data static class Cell { private int n; }
              final Cell[] cells = {new Cell(), new Cell()};
              @ComputeEntry void run(@Index int i) { cells[i].n(cells[i].n() + i + 4); }
            }
            """;
    Compiled compiled =
        javac().source("lombok.config", "lombok.accessors.fluent = true").source(source).run();
    assertThat(runBothWays(compiled, "Count")).contains("n=5");
  }

  /** Runs two items on the device and on the JVM, and returns the data that both leave. */
  private static String runBothWays(Compiled compiled, String shader) {
    Object expected = compiled.create(shader);
    Cpu.run(expected, 2);
    Object actual = compiled.create(shader);
    try (Gpu gpu = Gpu.open()) {
      gpu.run(actual, 2);
    }
    assertThat(actual.toString()).isEqualTo(expected.toString());
    return actual.toString();
  }

  private static Javac javac() {
    List<Processor> processors =
        ServiceLoader.load(Processor.class, processorPath).stream()
            .filter(provider -> provider.type().getName().matches("(lombok|dev.shadegrown)\\..*"))
            .map(ServiceLoader.Provider::get)
            .toList();
    return new Javac().library(LOMBOK).processors(processors);
  }
}
