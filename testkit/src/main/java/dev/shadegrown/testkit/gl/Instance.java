package dev.shadegrown.testkit.gl;

import static java.util.Objects.requireNonNull;
import static org.lwjgl.opengl.GL45C.GL_COMPILE_STATUS;
import static org.lwjgl.opengl.GL45C.GL_COMPUTE_SHADER;
import static org.lwjgl.opengl.GL45C.GL_FRAGMENT_SHADER;
import static org.lwjgl.opengl.GL45C.GL_LINK_STATUS;
import static org.lwjgl.opengl.GL45C.GL_VERTEX_SHADER;
import static org.lwjgl.opengl.GL45C.glAttachShader;
import static org.lwjgl.opengl.GL45C.glCompileShader;
import static org.lwjgl.opengl.GL45C.glCreateProgram;
import static org.lwjgl.opengl.GL45C.glCreateShader;
import static org.lwjgl.opengl.GL45C.glGetProgramInfoLog;
import static org.lwjgl.opengl.GL45C.glGetProgrami;
import static org.lwjgl.opengl.GL45C.glGetShaderInfoLog;
import static org.lwjgl.opengl.GL45C.glGetShaderi;
import static org.lwjgl.opengl.GL45C.glLinkProgram;
import static org.lwjgl.opengl.GL45C.glShaderSource;
import static org.lwjgl.opengl.GL45C.glUseProgram;

import dev.shadegrown.Stage;
import dev.shadegrown.reflect.BindEntry;
import dev.shadegrown.reflect.EntryPoint;
import dev.shadegrown.reflect.Glsl;
import dev.shadegrown.reflect.GroupLayout;
import dev.shadegrown.reflect.PipelineConstant;
import dev.shadegrown.reflect.Reflection;
import java.lang.reflect.Field;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.lwjgl.opengl.GL45C;

/** A shader object, with the code and the reflection that were generated for its class. */
final class Instance {
  private final Object shader;
  private final Class<?> generated;

  Instance(Object shader) {
    this.shader = shader;
    Class<?> type = shader.getClass();
    try {
      generated =
          Class.forName(type.getName().replace('$', '_') + "Shader", true, type.getClassLoader());
    } catch (ClassNotFoundException e) {
      throw new AssertionError(type + " was not compiled as a shader", e);
    }
  }

  Reflection reflection() {
    return (Reflection) field(generated, null, "REFLECTION");
  }

  String only(Stage stage) {
    List<EntryPoint> entries =
        reflection().entries().stream().filter(e -> e.stage() == stage).toList();
    if (entries.size() != 1) {
      throw new AssertionError("name one of the " + entries.size() + " " + stage + " entries");
    }
    return entries.get(0).name();
  }

  /** The value of a component. */
  Object component(@Nullable String name) {
    return member(shader, requireNonNull(name));
  }

  /** The value of a binding, which may be in a shared group. */
  Object value(BindEntry binding) {
    GroupLayout group =
        reflection().bindGroups().stream()
            .filter(g -> g.group() == binding.group())
            .findFirst()
            .orElseThrow();
    Object owner = group.javaName() == null ? shader : component(group.javaName());
    return member(owner, requireNonNull(binding.javaName()));
  }

  private static Object member(Object owner, String path) {
    Object value = owner;
    for (String name : path.split("\\.", -1)) {
      value = field(value.getClass(), value, name);
    }
    return value;
  }

  /** The GLSL literal for an override. */
  String override(String name) {
    PipelineConstant override =
        reflection().overrides().stream()
            .filter(o -> o.name().equals(name))
            .findFirst()
            .orElseThrow();
    Object value = component(override.javaName());
    if (value instanceof Double number) {
      long bits = Double.doubleToRawLongBits(number);
      return "ivec2(" + (int) bits + ", " + (bits >> 32) + ")";
    }
    return String.valueOf(value instanceof Enum<?> constant ? ordinal(constant) : value);
  }

  @SuppressWarnings("EnumOrdinal") // The ordinal is an enum's value in a shader.
  private static int ordinal(Enum<?> constant) {
    return constant.ordinal();
  }

  /** Compiles, links and uses entries. Stages must be of one version, so each gets the highest. */
  int link(Owned owned, List<EntryPoint> entries) {
    Map<?, ?> sources = (Map<?, ?>) field(generated, null, "GLSL");
    StringBuilder header = new StringBuilder("#version ");
    header.append(
        entries.stream().map(Instance::version).max(Comparator.naturalOrder()).orElseThrow());
    for (PipelineConstant override : reflection().overrides()) {
      header
          .append("\n#define ")
          .append(override.glslMacro())
          .append(' ')
          .append(override(override.name()));
    }
    int program = owned.add(glCreateProgram(), GL45C::glDeleteProgram);
    StringBuilder all = new StringBuilder();
    for (EntryPoint entry : entries) {
      String source =
          header
              + "\n"
              + String.valueOf(sources.get(entry.javaName())).replaceFirst("^#version.*\n", "");
      int type =
          switch (entry.stage()) {
            case VERTEX -> GL_VERTEX_SHADER;
            case FRAGMENT -> GL_FRAGMENT_SHADER;
            case COMPUTE -> GL_COMPUTE_SHADER;
          };
      int stage = owned.add(glCreateShader(type), GL45C::glDeleteShader);
      glShaderSource(stage, source);
      glCompileShader(stage);
      if (glGetShaderi(stage, GL_COMPILE_STATUS) == 0) {
        throw new AssertionError(glGetShaderInfoLog(stage) + source);
      }
      glAttachShader(program, stage);
      all.append(source);
    }
    glLinkProgram(program);
    if (glGetProgrami(program, GL_LINK_STATUS) == 0) {
      throw new AssertionError(glGetProgramInfoLog(program) + all);
    }
    glUseProgram(program);
    return program;
  }

  private static String version(EntryPoint entry) {
    Glsl.Form form = requireNonNull(entry.glsl());
    if (form.version() == null) {
      throw new AssertionError(entry.name() + " has no GLSL: " + form.reason());
    }
    return form.version();
  }

  private static Object field(Class<?> type, @Nullable Object owner, String name) {
    try {
      Field field = type.getDeclaredField(name);
      field.setAccessible(true);
      return requireNonNull(field.get(owner));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(type + " has no field " + name, e);
    }
  }
}
