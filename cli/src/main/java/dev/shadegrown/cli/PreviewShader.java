package dev.shadegrown.cli;

import dev.shadegrown.cli.PreviewInputs.Moment;
import dev.shadegrown.runtime.Attachment;
import dev.shadegrown.runtime.Draw;
import dev.shadegrown.runtime.Gpu;
import java.lang.reflect.Method;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A compiled full-screen shader, drawn through its generated binder. */
record PreviewShader(Method bind, Method entry, List<Function<Moment, Object>> inputs) {
  /**
   * Finds the methods of a shader's binder; {@code entry} is the one that returns a draw.
   *
   * @param components the compiler's line for each component, as {@link PreviewInputs} reads it
   */
  static PreviewShader of(Class<?> binder, String entry, List<String> components) {
    Method bind = method(binder, "bind", components.size() + 1);
    List<Function<Moment, Object>> inputs =
        IntStream.range(0, components.size())
            .mapToObj(i -> PreviewInputs.of(components.get(i), bind.getParameterTypes()[i + 1]))
            .toList();
    return new PreviewShader(bind, method(binder, entry, 0), inputs);
  }

  void draw(Gpu gpu, Attachment target, Moment moment) {
    Object[] arguments =
        Stream.concat(Stream.of(gpu), inputs.stream().map(input -> input.apply(moment))).toArray();
    try {
      Draw triangle = ((Draw) entry.invoke(bind.invoke(null, arguments))).count(3);
      gpu.render(target, pass -> pass.draw(triangle));
    } catch (ReflectiveOperationException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
    }
  }

  private static Method method(Class<?> binder, String name, int parameters) {
    Method method =
        Stream.of(binder.getDeclaredMethods())
            .filter(
                found -> found.getName().equals(name) && found.getParameterCount() == parameters)
            .findFirst()
            .orElseThrow(
                () -> new UserError("preview has no vertex buffers for the entry " + name));
    method.setAccessible(true);
    return method;
  }
}
