package dev.shadegrown.runtime;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.Shader;
import dev.shadegrown.generated.Encoded;
import dev.shadegrown.internal.StaleCode;
import dev.shadegrown.reflect.Codec;
import dev.shadegrown.runtime.shader.CompiledShader;
import java.lang.invoke.MethodHandles;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** What the compiler tells the runtime about one shader. For generated code. */
public final class ShaderCode {
  private static final ClassValue<AtomicReference<@Nullable ShaderCode>> BY_BINDER =
      new ClassValue<>() {
        @Override
        protected AtomicReference<@Nullable ShaderCode> computeValue(Class<?> binder) {
          return new AtomicReference<>();
        }
      };

  private static final ClassValue<ShaderCode> BY_SHADER =
      new ClassValue<>() {
        @Override
        protected ShaderCode computeValue(Class<?> shader) {
          return find(shader);
        }
      };

  private final @Nullable CompiledShader compiled;
  private final @Nullable String stale;

  /**
   * Describes a shader, and makes it known to {@link Gpu#run}. Binders of every version call this
   * from their static initialiser, so it keeps its signature and leaves throwing to {@link
   * #current}.
   *
   * @param binder the lookup of the generated binder, through which the shader's fields are read
   * @param wgsl the variant with run-time checks
   * @param description all else that a {@code CompiledShader} holds, encoded
   * @param given the generated codecs that the description refers to
   */
  public ShaderCode(
      MethodHandles.Lookup binder, String wgsl, String description, Codec<?>... given) {
    stale = StaleCode.reason(binder.lookupClass(), description);
    compiled =
        stale != null
            ? null
            : new CompiledShader(binder, wgsl, new Encoded(StaleCode.body(description)), given);
    BY_BINDER.get(binder.lookupClass()).set(this);
  }

  /** Returns what it describes, unless its binder must be generated again. */
  CompiledShader current() {
    if (compiled == null) {
      throw new IllegalStateException(stale);
    }
    return compiled.latest();
  }

  static CompiledShader of(Object shader) {
    return ofClass(classOf(shader));
  }

  static CompiledShader ofClass(Class<?> shader) {
    return BY_SHADER.get(shader).current();
  }

  static Class<?> classOf(Object shader) {
    if (shader instanceof Class<?> type) {
      throw new IllegalArgumentException(
          "pass an instance with its data, new "
              + type.getSimpleName()
              + "(...), and not the class");
    }
    return requireNonNull(shader, "shader").getClass();
  }

  private static ShaderCode find(Class<?> shader) {
    StringBuilder name = new StringBuilder("Gpu");
    Class<?> outermost = shader;
    for (; outermost.getEnclosingClass() != null; outermost = outermost.getEnclosingClass()) {
      name.insert(0, outermost.getSimpleName()).insert(0, '_');
    }
    name.insert(0, outermost.getName());
    try {
      Class<?> binder = Class.forName(name.toString(), true, shader.getClassLoader());
      ShaderCode code = BY_BINDER.get(binder).get();
      if (code == null && Binder.class.isAssignableFrom(binder)) {
        throw new IllegalStateException(StaleCode.otherVersion(binder.getName()));
      }
      if (code != null && code.current().reflection.javaType().equals(shader.getName())) {
        return code;
      }
    } catch (ClassNotFoundException e) {
      throw notCompiled(shader, name);
    }
    throw notCompiled(shader, name);
  }

  private static RuntimeException notCompiled(Class<?> shader, CharSequence binder) {
    if (!shader.isAnnotationPresent(Shader.class)) {
      return new IllegalArgumentException(
          shader.getName() + " is no shader; pass an instance of a record or class marked @Shader");
    }
    if (shader.isLocalClass()) {
      return new IllegalArgumentException(
          shader.getSimpleName()
              + " is declared inside a method, where annotation processors cannot see it; make it a"
              + " member of the class");
    }
    return new IllegalStateException(
        String.format(
            Locale.ROOT,
            """
            %s was not generated: Shadegrown's annotation processor did not run on %s, or the \
            runtime was not on that compilation's class path, or it binds an ExternalTexture, which \
            only browsers have. JDK 23 and later run no processor unless asked.
              Maven, in maven-compiler-plugin's configuration:
                <annotationProcessorPaths><path>
                  <groupId>dev.shadegrown</groupId><artifactId>shadegrown-processor</artifactId>
                  <version>VERSION</version>
                </path></annotationProcessorPaths>
              Gradle: annotationProcessor("dev.shadegrown:shadegrown-processor:VERSION")
              javac: -processorpath with shadegrown-processor and its dependencies
              One file: ./shadegrown run File.java\
            """,
            binder,
            shader.getName()));
  }
}
