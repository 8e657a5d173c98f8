package dev.shadegrown.tests.layout;

import static com.google.common.truth.Truth.assertThat;
import static dev.shadegrown.Builtins.ivec2;
import static dev.shadegrown.Builtins.vec3;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.shadegrown.ComputeEntry;
import dev.shadegrown.Cpu;
import dev.shadegrown.IVec2;
import dev.shadegrown.Index;
import dev.shadegrown.Length;
import dev.shadegrown.Mat3;
import dev.shadegrown.Shader;
import dev.shadegrown.Uniform;
import dev.shadegrown.Unsigned;
import dev.shadegrown.Vec3;
import dev.shadegrown.reflect.Codec;
import dev.shadegrown.reflect.Codecs;
import dev.shadegrown.reflect.Packing;
import dev.shadegrown.reflect.TypeLayout;
import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.testkit.Browser;
import dev.shadegrown.testkit.Javac;
import dev.shadegrown.testkit.Scratch;
import dev.shadegrown.testkit.gl.Gl;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** Values of sealed interfaces cross to the device and back, on every target. */
class SealedBuffersTest {
  sealed interface Thing {}

  record Ball(Vec3 centre, float radius) implements Thing {}

  record Bond(double rate, long days, boolean callable, byte grade, @Unsigned int id)
      implements Thing {}

  record Framed(Mat3 frame, Small inner, IVec2 cell) implements Thing {}

  sealed interface Small extends Thing {}

  record Gap() implements Small {}

  private record Hidden(float value) implements Small {}

  enum Mark implements Small {
    DOT,
    DASH {}
  }

  record Pair(int key, Thing thing) {}

  static Thing next(Thing thing) {
    return switch (thing) {
      case Ball(Vec3 centre, float radius) ->
          new Bond(radius, 1L << 40, centre.z() > 2, (byte) -3, -1);
      case Bond bond ->
          new Framed(
              Mat3.IDENTITY.mul(-bond.grade()),
              new Hidden((float) bond.rate()),
              ivec2((int) (bond.days() >> 32), bond.callable() ? bond.id() : 7));
      case Framed framed ->
          framed.frame().c2().z() > 1
              ? framed.inner()
              : new Ball(framed.frame().c1(), framed.cell().y());
      case Gap gap -> Mark.DASH;
      case Hidden(float value) -> new Hidden(-value);
      case Mark mark -> mark == Mark.DOT ? new Gap() : Mark.DOT;
    };
  }

  @Shader
  record Turn(
      Thing[] in, Thing plain, @Uniform Thing alone, @Uniform @Length(2) Small[] few, Pair[] out) {
    @ComputeEntry
    void run(@Index int i) {
      int extra = i - in.length;
      Thing thing = extra < 0 ? in[i] : extra == 0 ? plain : extra == 1 ? alone : few[extra - 2];
      out[i] = new Pair(i, next(thing));
    }
  }

  @Shader
  record InPlace(Thing[] things) {
    @ComputeEntry
    void run(@Index int i) {
      things[i] = next(things[i]);
    }
  }

  private static Thing[] things() {
    return new Thing[] {
      new Ball(vec3(1, 2, 3), 0.25f),
      new Bond(0.5, -5L << 33, true, (byte) -2, 9),
      new Framed(Mat3.IDENTITY, Mark.DOT, ivec2(4, 5)),
      new Framed(Mat3.IDENTITY.mul(2), new Hidden(8), ivec2(4, 5)),
      new Gap(),
      new Hidden(1e-3f),
      Mark.DOT,
      Mark.DASH
    };
  }

  private static Pair[] turned(Consumer<Turn> device) {
    Pair[] out = new Pair[12];
    Arrays.fill(out, new Pair(-1, new Gap()));
    device.accept(
        new Turn(things(), things()[1], things()[2], new Small[] {new Hidden(3), Mark.DASH}, out));
    return out;
  }

  @Test
  void everyPlaceInAnInterfaceHoldsThem() {
    Pair[] expected = turned(shader -> Cpu.run(shader, 12));
    try (Gpu gpu = Gpu.open()) {
      assertThat(turned(shader -> gpu.run(shader, 12))).isEqualTo(expected);
    }
    assertThat(turned(shader -> Gl.run(shader, 12))).isEqualTo(expected);
  }

  @Test
  void aResidentBufferChangesItsCases() {
    Thing[] expected = things();
    try (Gpu gpu = Gpu.open()) {
      var buffer = gpu.buffer(things());
      var binder = SealedBuffersTest_InPlaceGpu.bind(gpu, buffer);
      for (int turn = 0; turn < 3; turn++) {
        binder.run(expected.length);
        Cpu.run(new InPlace(expected), expected.length);
        assertThat(buffer.read()).isEqualTo(expected);
      }
    }
  }

  @Test
  void theBytesAreATagAndTheLargestCase() {
    Codec<Small> codec = Codecs.of(Small.class, Packing.STORAGE);
    ByteBuffer bytes = codec.encode(new Hidden(2.5f));
    assertThat(List.of(bytes.limit(), bytes.getInt(0), bytes.getFloat(4)))
        .containsExactly(8, 1, 2.5f)
        .inOrder();
    assertThat(
            assertThrows(IllegalArgumentException.class, () -> codec.read(bytes.putInt(0, 3), 0)))
        .hasMessageThat()
        .contains("no tag of Small");
    var array =
        (TypeLayout.Array)
            SealedBuffersTest_InPlaceShader.REFLECTION
                .bindGroups()
                .get(0)
                .entries()
                .get(0)
                .layout();
    var union = (TypeLayout.Union) array.element();
    assertThat(union.cases().stream().map(each -> each.name() + each.offset()))
        .containsExactly("Ball16", "Bond8", "Framed16", "Gap4", "Hidden4", "Mark4")
        .inOrder();
    assertThat(array.stride()).isEqualTo(80);
  }

  @Test
  void aCastToAnotherCaseThrows() {
    try (Gpu gpu = Gpu.open()) {
      float[] out = new float[2];
      gpu.run(new Radii(things(), out), 1);
      assertThat(out[0]).isEqualTo(0.25f);
      assertThrows(ClassCastException.class, () -> gpu.run(new Radii(things(), out), 2));
    }
  }

  @Shader
  record Radii(Thing[] things, float[] out) {
    @ComputeEntry
    void run(@Index int i) {
      out[i] = ((Ball) things[i]).radius();
    }
  }

  @Shader
  record Show(Thing[] things) {
    @ComputeEntry
    void run(@Index int i) {
      if (i == 0) {
        for (Thing thing : things) {
          System.out.println(thing);
        }
      } else {
        throw new IllegalStateException("unexpected " + things[i]);
      }
    }
  }

  @Test
  void aShaderPrintsThemAsJavaDoes() {
    PrintStream before = System.out;
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    System.setOut(new PrintStream(printed, true, StandardCharsets.UTF_8));
    try (Gpu gpu = Gpu.open()) {
      gpu.run(new Show(things()), 1);
      assertThat(printed.toString(StandardCharsets.UTF_8).lines())
          .containsExactlyElementsIn(Arrays.stream(things()).map(Thing::toString).toList());
      assertThrows(IllegalStateException.class, () -> gpu.run(new Show(things()), 2));
    } finally {
      System.setOut(before);
    }
  }

  @Test
  void anExportedModuleTakesAndGivesThem() {
    Path folder = Scratch.folder();
    new Javac()
        .options("-Ashadegrown.export=" + folder)
        .source(
            Javac.IMPORTS
                + """
                @Shader public record Swap(Swap.Shape[] shapes, Swap.Shape spare) {
                  sealed interface Shape {}
                  record Dot(Vec2 at) implements Shape {}
                  record Line(int length) implements Shape {}
                  record None() implements Shape {}
                  @ComputeEntry void run(@Index int i) {
                    shapes[i] = switch (shapes[i]) {
                      case Dot dot -> new Line((int) dot.at().y());
                      case Line line -> new None();
                      case None none -> spare;
                    };
                  }
                }
                """)
        .run()
        .succeeded()
        .validated();
    String script =
        """
        const Swap = await import(input);
        const gpu = await Swap.requestDevice();
        const shapes = Swap.buffers.shapes.createBuffer(gpu, [
          {kind: 'Dot', value: {at: [1, 2]}}, {kind: 'Line', value: {length: 4}}, {kind: 'None'}]);
        Swap.bind(gpu, {shapes, spare: {kind: 'Dot', value: {at: [0.5, 7]}}}).run(3);
        let message = '';
        try { shapes.write([{kind: 'Arc'}, {kind: 'None'}, {kind: 'None'}]); } catch (e) { message = e.message; }
        return JSON.stringify(await shapes.read()).replaceAll('"', '') + message;
        """;
    String module = Browser.shared().serve(folder).resolve("Swap.js").toString();
    String result = Browser.shared().evaluate(script, module).getAsString();
    assertThat(result)
        .startsWith("[{kind:Line,value:{length:2}},{kind:None},{kind:Dot,value:{at:[0.5,7]}}]");
    assertThat(result).contains("one of Dot, Line, None");
  }

  sealed interface Choice {}

  record Unset() implements Choice {}

  record Picked(int index) implements Choice {}

  static final class Search {
    Choice best = new Unset();
  }

  /** Nothing else in it makes two cases meet. */
  @Shader
  record Pick(int[] out) {
    @ComputeEntry
    void run(@Index int i) {
      Search search = new Search();
      if (i > 0) {
        search.best = new Picked(i);
      }
      out[i] = search.best instanceof Picked(int index) ? index : -1;
    }
  }

  @Test
  void aFieldMayStartAsACaseWithNoData() {
    int[] out = new int[3];
    try (Gpu gpu = Gpu.open()) {
      gpu.run(new Pick(out), 3);
    }
    assertThat(out).isEqualTo(new int[] {-1, 1, 2});
  }
}
