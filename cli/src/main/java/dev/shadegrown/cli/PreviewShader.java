package dev.shadegrown.cli;

import dev.shadegrown.Vec2;
import dev.shadegrown.runtime.Attachment;
import dev.shadegrown.runtime.Draw;
import dev.shadegrown.runtime.Gpu;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A compiled full-screen shader, drawn through its generated binder. */
record PreviewShader(Method bind, Method vertex, List<Input> inputs) {
  /** The state of the preview, with the size and the mouse in pixels from the top left. */
  record Moment(float time, Vec2 size, Vec2 mouse) {}

  /** What the preview can supply to a component. */
  enum Input {
    TIME(float.class),
    SIZE(Vec2.class),
    MOUSE(Vec2.class);

    private final Class<?> type;

    Input(Class<?> type) {
      this.type = type;
    }

    /** Also takes the names that other shader playgrounds use, such as {@code iResolution}. */
    static Input of(String component, Class<?> type) {
      String name =
          component
              .replaceFirst("^(u_|[iu](?=[A-Z]))", "")
              .toUpperCase(Locale.ROOT)
              .replace("RESOLUTION", "SIZE");
      return Stream.of(values())
          .filter(input -> input.name().equals(name) && input.type == type)
          .findFirst()
          .orElseThrow(
              () ->
                  new UserError(
                      "preview has no value for the component %s %s; it supplies float time, Vec2 size and Vec2 mouse"
                          .formatted(type.getSimpleName(), component)));
    }

    Object at(Moment moment) {
      return switch (this) {
        case TIME -> moment.time();
        case SIZE -> moment.size();
        case MOUSE -> moment.mouse();
      };
    }
  }

  /** Finds the methods of a shader's binder. */
  static PreviewShader of(Class<?> binder, String vertexEntry, List<String> components) {
    Method bind = method(binder, "bind", components.size() + 1);
    List<Input> inputs =
        IntStream.range(0, components.size())
            .mapToObj(i -> Input.of(components.get(i), bind.getParameterTypes()[i + 1]))
            .toList();
    return new PreviewShader(bind, method(binder, vertexEntry, 0), inputs);
  }

  void draw(Gpu gpu, Attachment target, Moment moment) {
    Object[] arguments =
        Stream.concat(Stream.of(gpu), inputs.stream().map(input -> input.at(moment))).toArray();
    try {
      Draw triangle = ((Draw) vertex.invoke(bind.invoke(null, arguments))).count(3);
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
