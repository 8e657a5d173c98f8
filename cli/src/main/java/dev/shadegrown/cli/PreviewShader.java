package dev.shadegrown.cli;

import dev.shadegrown.cli.PreviewInputs.Moment;
import dev.shadegrown.runtime.Attachment;
import dev.shadegrown.runtime.Draw;
import dev.shadegrown.runtime.DrawState;
import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.runtime.GpuFormat;
import dev.shadegrown.runtime.Topology;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A compiled full-screen shader, drawn through its generated binder. */
final class PreviewShader {
  private record Shape(int vertices, Topology topology) {}

  /** The usual ways in which a vertex entry covers the screen. */
  private static final List<Shape> SHAPES =
      List.of(
          new Shape(3, Topology.TRIANGLE_LIST),
          new Shape(6, Topology.TRIANGLE_LIST),
          new Shape(4, Topology.TRIANGLE_STRIP));

  private static final int PROBE_SIDE = 8;
  private static final int MAGENTA = 0xffff00ff;

  private final Method bind;
  private final Method pipeline;
  private final @Nullable Method chooseFragment;
  private final Method entry;
  private final List<Function<Moment, Object>> inputs;
  private @Nullable Shape shape;

  /**
   * Finds the methods of a shader's binder.
   *
   * @param components the compiler's line for each component, as {@link PreviewInputs} reads it
   */
  PreviewShader(
      Class<?> binder, @Nullable String vertex, String fragment, List<String> components) {
    bind = method(binder, "bind", components.size() + 1).orElseThrow();
    pipeline = method(binder, "pipeline", 1).orElseThrow();
    // The binder has this only where the vertex entry feeds several fragment entries.
    chooseFragment = vertex == null ? null : method(binder, fragment, 0).orElse(null);
    String drawn = vertex == null ? fragment : vertex;
    entry =
        method(binder, drawn, 0)
            .orElseThrow(
                () -> new UserError("preview has no vertex buffers for the entry " + drawn));
    Class<?>[] types = bind.getParameterTypes();
    inputs =
        IntStream.range(0, components.size())
            .mapToObj(i -> PreviewInputs.of(components.get(i), types[i + 1]))
            .toList();
    shape = vertex == null ? SHAPES.getFirst() : null;
  }

  void draw(Gpu gpu, Attachment target, Moment moment) {
    if (shape == null) {
      shape = bestShape(gpu, moment);
    }
    draw(gpu, target, moment, shape);
  }

  /** Draws each shape on a tiny picture, and returns the first that leaves least uncovered. */
  private Shape bestShape(Gpu gpu, Moment moment) {
    Shape best = SHAPES.getFirst();
    long least = Long.MAX_VALUE;
    try (var probe = gpu.texture(GpuFormat.RGBA8_UNORM, PROBE_SIDE, PROBE_SIDE)) {
      for (int i = 0; i < SHAPES.size() && least > 0; i++) {
        draw(gpu, probe.clear(1, 0, 1, 1), moment, SHAPES.get(i));
        int[] pixels = probe.toImage().getRGB(0, 0, PROBE_SIDE, PROBE_SIDE, null, 0, PROBE_SIDE);
        long uncovered = Arrays.stream(pixels).filter(pixel -> pixel == MAGENTA).count();
        if (uncovered < least) {
          best = SHAPES.get(i);
          least = uncovered;
        }
      }
    }
    return best;
  }

  private void draw(Gpu gpu, Attachment target, Moment moment, Shape drawn) {
    Object[] arguments =
        Stream.concat(Stream.of(gpu), inputs.stream().map(input -> input.apply(moment))).toArray();
    try {
      Object bound = bind.invoke(null, arguments);
      bound = chooseFragment == null ? bound : chooseFragment.invoke(bound);
      bound = pipeline.invoke(bound, DrawState.OPAQUE.topology(drawn.topology()));
      Draw draw = ((Draw) entry.invoke(bound)).count(drawn.vertices());
      gpu.render(target, pass -> pass.draw(draw));
    } catch (ReflectiveOperationException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
    }
  }

  private static Optional<Method> method(Class<?> binder, String name, int parameters) {
    Optional<Method> method =
        Stream.of(binder.getDeclaredMethods())
            .filter(each -> each.getName().equals(name) && each.getParameterCount() == parameters)
            .findFirst();
    method.ifPresent(found -> found.setAccessible(true));
    return method;
  }
}
