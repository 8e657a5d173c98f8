package dev.shadegrown.runtime.shader;

import dev.shadegrown.Stage;
import dev.shadegrown.reflect.EntryPoint;
import dev.shadegrown.reflect.Reflection;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Which compute entry a call means, and which counts it takes, on any device and on the JVM. */
public final class ComputeEntries {
  private ComputeEntries() {}

  /** Picks the compute entry that a call by name means; {@code run} may mean one with an index. */
  public static int find(Reflection shader, @Nullable String wanted, boolean run) {
    for (int i = 0; i < shader.entries().size(); i++) {
      EntryPoint entry = shader.entries().get(i);
      if (entry.stage() == Stage.COMPUTE
          && entry.javaName().equals(wanted == null ? "run" : wanted)
          && (run || entry.indexDimensions() == null)) {
        return i;
      }
    }
    List<Integer> indexed = new ArrayList<>();
    List<Integer> raw = new ArrayList<>();
    List<String> names = new ArrayList<>();
    for (int i = 0; i < shader.entries().size(); i++) {
      EntryPoint entry = shader.entries().get(i);
      if (entry.stage() == Stage.COMPUTE) {
        names.add(entry.javaName());
        (entry.indexDimensions() != null ? indexed : raw).add(i);
      }
    }
    List<Integer> fitting = run && !indexed.isEmpty() ? indexed : raw;
    if (wanted == null && fitting.size() == 1) {
      return fitting.getFirst();
    }
    String problem;
    if (names.isEmpty()) {
      problem =
          " has no compute entry; mark a method @ComputeEntry, or draw it in gpu.render, with "
              + shader.name()
              + "Gpu.bind";
    } else if (wanted == null && !fitting.isEmpty()) {
      problem =
          " has the compute entries "
              + names
              + "; name one, as in gpu.run(shader, \""
              + names.getFirst()
              + "\", count)";
    } else if (wanted != null && !names.contains(wanted)) {
      problem = " has no compute entry named " + wanted + "; it has " + names;
    } else {
      problem = "'s entry has an @Index, so it runs by items; call gpu.run(shader, items)";
    }
    throw new IllegalArgumentException(shader.name() + problem);
  }

  /** How many numbers tell one invocation from another. */
  public static int dimensions(EntryPoint entry) {
    Integer indexed = entry.indexDimensions();
    return indexed == null ? 3 : indexed;
  }

  /** Throws unless these are counts that the entry can run with. */
  public static void checkCounts(CompiledShader code, int index, int x, int y, int z) {
    EntryPoint entry = code.reflection.entries().get(index);
    if ((x | y | z) < 0) {
      throw new IllegalArgumentException(
          name(code, entry) + " cannot run a negative count: " + x + " x " + y + " x " + z);
    }
    if ((y != 1 && dimensions(entry) < 2) || (z != 1 && dimensions(entry) < 3)) {
      throw new IllegalArgumentException(
          name(code, entry)
              + " has a "
              + dimensions(entry)
              + "-dimensional @Index, so it cannot run "
              + x
              + " x "
              + y
              + " x "
              + z
              + " items");
    }
    if (code.plan.schedules().get(index).serial()) {
      checkSerial(code, entry, (double) x * y * z);
    }
  }

  private static void checkSerial(CompiledShader code, EntryPoint entry, double count) {
    boolean indexed = entry.indexDimensions() != null;
    List<Integer> size = entry.workgroupSize();
    if (count * (indexed ? 1 : size.get(0) * size.get(1) * size.get(2)) > 1) {
      throw new IllegalArgumentException(
          name(code, entry)
              + (indexed
                  ? " never uses its index, so its items would all change the same slots at once;"
                      + " run one item"
                  : " never uses an id, so its invocations would all change the same slots at once;"
                      + " run one workgroup of size 1")
              + ", or give each its own slots");
    }
  }

  private static String name(CompiledShader code, EntryPoint entry) {
    return code.reflection.name() + '.' + entry.javaName();
  }
}
