package dev.shadegrown.testkit.gl;

import static org.lwjgl.opengl.GL45C.GL_ALL_BARRIER_BITS;
import static org.lwjgl.opengl.GL45C.glDispatchCompute;
import static org.lwjgl.opengl.GL45C.glMemoryBarrier;

import dev.shadegrown.Stage;
import dev.shadegrown.reflect.EntryPoint;
import java.util.List;

/**
 * Runs a shader's GLSL, in whichever dialect it was compiled to. Bindings are the components of the
 * shader object, and what compute entries write is copied back into them, as {@code Cpu} does.
 */
public final class Gl {
  private Gl() {}

  /** Runs the only compute entry: over items if it has an {@code @Index}, else over workgroups. */
  public static void run(Object shader, int... counts) {
    run(shader, new Instance(shader).only(Stage.COMPUTE), counts);
  }

  /** Runs the compute entry with this name. */
  public static void run(Object shader, String entry, int... counts) {
    Instance instance = new Instance(shader);
    EntryPoint point = instance.reflection().entry(entry);
    int[] items = {1, 1, 1};
    System.arraycopy(counts, 0, items, 0, counts.length);
    int[] groups = items.clone();
    for (int axis = 0; point.indexDimensions() != null && axis < groups.length; axis++) {
      int each = point.itemsPerWorkgroup().get(axis);
      if (axis < point.workgroupSizeFrom().size()) {
        each *= Integer.parseInt(instance.override(point.workgroupSizeFrom().get(axis)));
      }
      groups[axis] = Math.ceilDiv(items[axis], each);
    }
    Context.call(
        owned -> {
          int program = instance.link(owned, List.of(point));
          Runnable readBack = Bindings.bind(owned, instance, program, items);
          glDispatchCompute(groups[0], groups[1], groups[2]);
          glMemoryBarrier(GL_ALL_BARRIER_BITS);
          readBack.run();
          return shader;
        });
  }

  /** Starts a draw with the shader's only vertex entry and its only fragment entry. */
  public static Draw draw(Object shader) {
    Instance instance = new Instance(shader);
    return draw(shader, instance.only(Stage.VERTEX), instance.only(Stage.FRAGMENT));
  }

  /** Starts a draw with the entries of these names. */
  public static Draw draw(Object shader, String vertex, String fragment) {
    return new Draw(new Instance(shader), vertex, fragment);
  }
}
