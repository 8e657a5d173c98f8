package dev.shadegrown.tests.layout;

import static com.google.common.truth.Truth.assertThat;
import static com.google.testing.compile.CompilationSubject.assertThat;

import dev.shadegrown.testkit.Compiled;
import dev.shadegrown.testkit.Javac;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Where codecs are generated, and that what is generated compiles cleanly for odd programs. */
class GeneratedCodeTest {
  private static Javac strict() {
    return new Javac().options("-Xlint:all,-processing,-path", "-Werror");
  }

  private static String in(String packageName, String code) {
    return "package "
        + packageName
        + "; "
        + Javac.IMPORTS
        + "import dev.shadegrown.reflect.*; "
        + code;
  }

  @Test
  void eachStructHasOneCodecAndNoPackageIsSplit() {
    Compiled library =
        strict()
            .source(in("lib", "public record Used(Vec3 p) {}"))
            .source(
                in(
                    "lib",
                    "public record Spare(Vec2 p, Spare.Mode mode, Spare.Secret secret) { public"
                        + " static Spare one() { return new Spare(vec2(1f), Mode.ON, new"
                        + " Secret(7)); } enum Mode { OFF, ON } record Secret(int n) {} }"))
            .source(in("lib", "@BindGroup public record Group(Used used) {}"))
            .run()
            .succeeded();
    Compiled application =
        strict()
            .library(library.output())
            .source(in("data", "public record Own(lib.Used used, lib.Spare spare) {}"))
            .source(
                in(
                    "a",
                    """
                    @Shader public record First(lib.Group group, data.Own[] own, lib.Spare[] spare) {
                      public static void main(String[] args) {
                        Codec<lib.Spare> codec = Codecs.of(lib.Spare.class);
                        System.out.print(codec.read(codec.encode(lib.Spare.one()), 0).equals(lib.Spare.one()) + " " + codec.size());
                      }
                    }\
                    """))
            .source(
                in(
                    "b",
                    "@Shader public record Second(data.Own own, lib.Spare spare, lib.Used used)"
                        + " {}"))
            .run()
            .succeeded();
    assertThat(library.files("Codec.java")).containsExactly("lib/UsedCodec.java");
    assertThat(application.files("Codec.java"))
        .containsExactly("a/SpareCodec.java", "a/Spare_SecretCodec.java", "data/OwnCodec.java");
    assertThat(application.files("").stream().filter(file -> file.startsWith("lib/")).toList())
        .isEmpty();
    assertThat(application.java("a.First").run().succeeded().out()).isEqualTo("true 16");
  }

  @Test
  void oddNamesAndHiddenTypesCompileCleanly() {
    String constants =
        IntStream.range(0, 2000)
            .mapToObj(i -> "CONSTANT_WITH_A_LONG_NAME_" + i)
            .collect(Collectors.joining(", "));
    Compiled compiled =
        strict()
            .source(
                Javac.IMPORTS
                    + """
                    public class Odd {
                      /** Hostile: $L $S {@code "quoted"} \\ and größe. */
                      record Names(float a$b, float größe, int buffer, int offset, int value, float aB, float a_b, float loop, float loop_) {}
                      @Deprecated record Old(float x) {}
                      record Codec(float x) {}
                      record Packing(Codec codec, ByteBuffer buffer) {}
                      record ByteBuffer(@Length(2) Codec[] all) {}
                      private enum Mode { A, B { @Override public String toString() { return "b"; } } }
                      private record Secret(Mode mode, @Length({2, 2}) Mode[][] grid) {}
                      record Holds(Secret secret) {}
                      enum Many { %s }
                      record Box<T>(T value, @Length(2) T[] more) {}
                      record Loose(Vec3 a, Vec2 b) {}

                      @SuppressWarnings("deprecation")
                      @Shader record Main(Names names, Old old, @Uniform Packing packing, Holds[] holds, Secret secret, Many many,
                          Box<Vec2>[] boxes, Box<Box<Names>> nested, Mode[] modes, float[] out) {
                        @ComputeEntry void run(@Index int i) {
                          out[i] = names.a$b() + names.größe() + names.loop() + names.loop_() + packing.buffer().all()[i].x() + many.ordinal()
                              + holds[i].secret().grid()[i][0].ordinal() + nested.more()[i].value().aB() + boxes[i].value().x();
                        }
                        @VertexEntry Vec4 vertex(@Packed Loose in) { return vec4(in.a(), in.b().x()); }
                      }

                      static String check() {
                        var codec = dev.shadegrown.reflect.Codecs.of(Holds.class);
                        Holds holds = new Holds(new Secret(Mode.B, new Mode[][] {{Mode.A, Mode.B}, {Mode.B, Mode.A}}));
                        return Arrays.deepToString(codec.read(codec.encode(holds), 0).secret().grid())
                            + Odd_LoosePackedCodec.SIZE + " " + Odd_NamesCodec.GRÖSSE_OFFSET + " " + Odd_MainShader.REFLECTION.entries().size();
                      }
                    }
                    """
                        .formatted(constants))
            .run()
            .validated();
    assertThat(compiled.call("Odd", "check")).isEqualTo("[[A, b], [b, A]]20 4 2");
  }

  @Test
  void aClassOfTheUsersKeepsTheNameThatACodecWants() {
    Compiled library =
        strict()
            .source(in("lib", "public record Body(Vec3 p, float m) {}"))
            .source(
                in(
                    "lib",
                    "public class BodyCodec { public static final String STORAGE = \"mine\"; }"))
            .source(in("lib", "@Shader public record Own(Body[] bodies) {}"))
            .run()
            .succeeded();
    Compiled application =
        strict()
            .library(library.output())
            .source(
                in(
                    "app",
                    """
                    @Shader public record User(lib.Body[] bodies) {
                      public static void main(String[] args) {
                        System.out.print(lib.BodyCodec.STORAGE + Codecs.of(lib.Body.class).size() + " " + lib.Body2Codec.M_OFFSET);
                      }
                    }
                    """))
            .run()
            .succeeded();
    assertThat(application.java("app.User").run().succeeded().out()).isEqualTo("mine16 12");
  }

  @Test
  void aSecondTopLevelStructThatFailsAStrictBuildGetsTheFixAtItsLine() {
    String source =
        Javac.IMPORTS
            + """
            @Shader public record First(Second[] items) {}
            record Second(float x) {}
            """;
    assertThat(strict().source(source).compileInMemory())
        .hadNoteContainingMatch("generated code must name Second.*pass -Xlint:-auxiliaryclass")
        .inFile(Javac.file(source))
        .onLineContaining("record Second");
    assertThat(strict().options("-Xlint:-auxiliaryclass").source(source).compileInMemory())
        .succeededWithoutWarnings();
  }

  @Test
  void shadersThatAreReadWhileOthersAreWrittenShareCodecsAndKeepErrorsInOrder() {
    String item =
        "public record Item(float x) { public static final float[] STEPS = {2f, 3f}; public float"
            + " stepped(int i) { return x * STEPS[i & 1]; } }";
    String shader =
        "@Shader record S%d(data.Item[] items, float[] out) { @ComputeEntry void run(@Index int i)"
            + " { out[i] = %s; } }";
    Javac good = strict().source(in("data", item));
    Javac bad = strict().source(in("data", item));
    for (int i = 0; i < 120; i++) {
      good = good.source(in("app", shader.formatted(i, "items[i].stepped(i)")));
      bad =
          bad.source(
              in("app", shader.formatted(i, i % 41 == 0 ? "System.nanoTime()" : "items[i].x()")));
    }
    Compiled compiled = good.run().succeeded();
    assertThat(compiled.files("Codec.java")).containsExactly("data/ItemCodec.java");
    assertThat(compiled.files("Gpu.class")).hasSize(120);
    assertThat(compiled.text("app/S119.wgsl")).isEqualTo(compiled.text("app/S0.wgsl"));
    assertThat(bad.run().messages().stream().map(Compiled.Message::file))
        .containsExactly("S0.java", "S41.java", "S82.java")
        .inOrder();
  }

  @Test
  void theReportShowsPaddingAndABetterOrder() {
    Compiled compiled =
        new Javac()
            .options("-Ashadegrown.layouts")
            .source(
                Javac.IMPORTS
                    + """
                    @Shader record Report(Wasteful[] items, @Uniform @Length(2) float[] pair) {
                      record Wasteful(float a, Vec4 b, float c, Vec3 d) {}
                    }
                    """)
            .run()
            .succeeded();
    assertThat(
            compiled
                .messages()
                .getFirst()
                .text()
                .lines()
                .map(line -> line.strip().replaceAll(" +", " ")))
        .containsAtLeast(
            "items (group 0, binding 0): Wasteful[], stride 64",
            "0 4 a: float",
            "4 12 (padding)",
            "16 16 b: Vec4",
            "32 4 c: float",
            "36 12 (padding)",
            "48 12 d: Vec3",
            "60 4 (padding)",
            "48 bytes in the order b, d, a, c",
            "pair (group 0, binding 1): float[], stride 16 with 12 of padding")
        .inOrder();
  }
}
