package dev.shadegrown.runtime;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.Shader;
import dev.shadegrown.generated.Encoded;
import dev.shadegrown.internal.RuntimePlan;
import dev.shadegrown.internal.StaleCode;
import dev.shadegrown.reflect.Codec;
import dev.shadegrown.reflect.Reflection;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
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

  final String wgsl;
  Reflection reflection;
  Map<String, Codec<?>> codecs;
  final List<ReportSite> sites = new ArrayList<>();
  RuntimePlan plan;
  List<String> tables;
  final Fields fields;
  private final Class<?> binder;
  private final @Nullable String stale;

  /**
   * Describes a shader, and makes it known to {@link Gpu#run}. Binders of every version call this
   * from their static initialiser, so it keeps its signature and leaves throwing to {@link
   * #current}.
   *
   * @param binder the lookup of the generated binder, through which the shader's fields are read
   * @param wgsl the variant with run-time checks
   * @param description that variant's reflection; its {@link RuntimePlan}; the statics that it
   *     copied; its sites, in the order of the numbers that the code reports; and codecs, by a
   *     buffer binding's name, by {@code name[]} for a dynamic one's array, by {@code name=} for
   *     reading back one whose elements are only replaced, by {@code .member} of the parameters,
   *     and by {@code entry.slot} of a vertex buffer
   * @param given the generated codecs that the description refers to
   */
  @SuppressWarnings("NullAway") // A stale one is never handed on.
  public ShaderCode(
      MethodHandles.Lookup binder, String wgsl, String description, Codec<?>... given) {
    this.wgsl = wgsl;
    this.binder = binder.lookupClass();
    fields = new Fields(binder);
    stale = StaleCode.reason(this.binder, description);
    if (stale == null) {
      Encoded text = new Encoded(StaleCode.body(description));
      reflection = text.reflection();
      plan = RuntimePlan.read(text);
      tables = text.strings();
      for (int left = text.number(); left > 0; left--) {
        sites.add(new ReportSite(text));
      }
      codecs = text.codecs(binder, given);
    }
    BY_BINDER.get(this.binder).set(this);
  }

  /** Returns this, unless its binder must be generated again. */
  ShaderCode current() {
    if (stale != null) {
      throw new IllegalStateException(stale);
    }
    return this;
  }

  static ShaderCode of(Object shader) {
    if (shader instanceof Class<?> type) {
      throw new IllegalArgumentException(
          "pass an instance with its data, new "
              + type.getSimpleName()
              + "(...), and not the class");
    }
    return BY_SHADER.get(requireNonNull(shader, "shader").getClass());
  }

  Codec<?> codec(String key) {
    return requireNonNull(codecs.get(key), key);
  }

  Class<?> load(String binaryName) {
    try {
      return Class.forName(binaryName, false, binder.getClassLoader());
    } catch (ClassNotFoundException e) {
      throw new TypeNotPresentException(binaryName, e);
    }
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
