import static dev.shadegrown.Builtins.*;

import dev.shadegrown.*;
import java.util.concurrent.atomic.*;

enum Mode {
  ADD,
  MULTIPLY
}

/**
 * @param mass in kilograms
 */
record Body(
    Vec3 position, float mass, Mode mode, boolean awake, long id, @Length(2) Vec2[] trail) {}

record Tint(Vec4 color) {}

@BindGroup
record Look(@Uniform Tint tint) {}

@Shader
record Scale(float factor, Mode mode, float[] data) {
  @ComputeEntry
  void run(@Index int i) {
    data[i] = mode == Mode.ADD ? data[i] + factor : data[i] * factor;
  }
}

@Shader
record Copy(float[] from, float[] to, Body[] bodies, @Storage(dynamic = true) Tint tint) {
  @ComputeEntry
  void run(@Index int i) {
    to[i] = from[i] + bodies[i].mass() + tint.color().x();
  }
}

@Shader
record Visit(@Constant int lanes, @Constant float step, AtomicIntegerArray counts) {
  @ComputeEntry(workgroupSizeFrom = "lanes")
  void line(@Index int i) {
    counts.addAndGet(i, (int) step);
  }

  @ComputeEntry(workgroupSize = 1)
  void box(@Index IVec3 at) {
    counts.incrementAndGet(at.x() + 2 * (at.y() + 70000 * at.z()));
  }

  @ComputeEntry(workgroupSize = 2)
  void set(@GlobalId int i) {
    counts.set(i, 7);
  }
}

@Shader
record Halves(@Half float[] data) {
  @ComputeEntry
  void run(@Index int i) {
    data[i] *= 2;
  }
}

/**
 * A gradient with no vertex entry.
 *
 * @param blue from 0 to 1; default 0.25
 * @param swap default false
 */
@Shader
record Gradient(Look look, float blue, @Constant boolean swap) {
  @FragmentEntry
  Vec4 fragment(Vec2 uv) {
    return vec4(swap ? uv.yx() : uv, blue, 1).mul(look.tint().color().max(vec4(1)));
  }
}

/** Shows a picture on a strip of four corners. */
@Shader
record Quad(Texture2D<Vec4> picture, Sampler linear, Vec2 resolution) {
  @VertexEntry
  Vec4 vertex(@VertexIndex int corner) {
    return vec4(corner % 2 * 2 - 1, corner / 2 % 2 * 2 - 1, 0, 1);
  }

  @FragmentEntry
  Vec4 fragment(@FragCoord Vec4 at) {
    return picture.sample(linear, at.xy().div(resolution));
  }
}

@Shader
record Engine(@HostOwned(loose = true) @Uniform Light light) {
  record Lamp(float power, int band) {}

  record Light(Mat2x3 mix, boolean on, @Length(2) Lamp[] lamps, UVec2 bits) {}

  @FragmentEntry
  Vec4 fragment() {
    float lamp = light.lamps()[1].power() * light.lamps()[1].band();
    return vec4(light.mix().c1().z(), lamp, light.on() ? (light.bits().y() >>> 1) / 255f : 0, 1);
  }
}

@Shader
record Packed4() {
  record Corner(
      @Format(VertexFormat.SNORM16X2) Vec2 position,
      @Format(VertexFormat.UNORM8X4) Vec4 color,
      @Format(VertexFormat.FLOAT16X4) Vec3 shade,
      @Format(VertexFormat.UINT8X2) IVec2 kind) {}

  record Out(@ClipPosition Vec4 clip, Vec4 color, int kind) {}

  @VertexEntry
  Out vertex(Corner corner, @PerInstance float gain) {
    Vec4 color = corner.color().mul(vec4(corner.shade().mul(gain), 1));
    return new Out(vec4(corner.position(), 0, 1), color, corner.kind().y());
  }

  @FragmentEntry
  Vec4 color(Out in) {
    return in.color();
  }

  @FragmentEntry
  Vec4 kind(Out in, @FrontFacing boolean front) {
    return vec4(in.kind() / 255f, front ? 1 : 0, 0, 1);
  }
}

/**
 * </script><script>globalThis.attacked = true</script><img src=x onerror="attacked = true">
 * ${attacked = true} `back` \ <!-- $1 /* data
 *
 * @param __proto__ <b onmouseover="attacked = true">bold</b>
 */
@Shader
record Hostile(
    float __proto__, float größe€, function constructor, Mode sg, @Uniform Promise then) {
  record function(float __proto__, float in, float $) {}

  record Promise(function value) {}

  /** </pre></script> ` ${attacked = true} */
  @FragmentEntry
  Vec4 delete() {
    return vec4(__proto__, größe€ * constructor.__proto__(), then.value().$() + sg.ordinal(), 1);
  }
}

@Shader
record Table(@Constant int red, float[] green) {
  @FragmentEntry
  Vec4 fragment() {
    return vec4(red / 255f, green[0], 0, 1);
  }
}

@Shader
record Sprite(float z) {
  static final float[][] LIMITS = {{Float.NEGATIVE_INFINITY, 0}, {1, Float.POSITIVE_INFINITY}};

  @VertexEntry
  Vec4 vertex(@VertexIndex int corner) {
    return vec4(corner % 2 * 4 - 1, corner / 2 * 4 - 1, z, 1);
  }

  @FragmentEntry
  Vec4 fragment(@FragCoord Vec4 at) {
    return vec4(at.z(), min(LIMITS[z < 9 ? 1 : 0][1], 1f), 0, 1);
  }
}

@BindGroup
record Links(int[][] edges) {}

@Shader
record Graph(Links links, int[] incoming, short[][][] cells) {
  @ComputeEntry
  void run(@Index int node) {
    for (int target : links.edges()[node]) {
      incoming[target]++;
    }
    for (short[] row : cells[node]) {
      for (int k = 0; k < row.length; k++) {
        row[k] += (short) (100 * cells.length + 10 * cells[node].length + row.length);
      }
    }
  }
}

@Shader
record Palette(Vec4[][] colours, int row) {
  @FragmentEntry
  Vec4 fragment() {
    return colours[row][colours[row].length - 1];
  }
}

@Shader
record Totals(double[][] rows, double[] sums) {
  @ComputeEntry
  void run(@Index int i) {
    for (int k = 0; k < rows[i].length; k++) {
      sums[k] += rows[i][k];
    }
  }
}
