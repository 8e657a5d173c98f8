package dev.shadegrown.runtime.shader;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.generated.Encoded;
import dev.shadegrown.internal.RuntimePlan;
import dev.shadegrown.reflect.BindEntry;
import dev.shadegrown.reflect.Codec;
import dev.shadegrown.reflect.GroupLayout;
import dev.shadegrown.reflect.Reflection;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the compiler made of one shader. It belongs to no device. */
public final class CompiledShader {
  /** The variant with run-time checks, without the pieces that {@link #plan} adds. */
  public final String wgsl;

  /** That variant's reflection. */
  public final Reflection reflection;

  public final RuntimePlan plan;

  /** The statics that it copied. */
  public final List<String> tables;

  /** In the order of the numbers that the code reports. */
  public final List<ReportSite> sites = new ArrayList<>();

  /**
   * By a buffer binding's name, by {@code name[]} for a dynamic one's array, by {@code .member} of
   * the parameters, and by {@code entry.slot} of a vertex buffer.
   */
  public final Map<String, Codec<?>> codecs;

  public final List<HostBinding> hostBindings;
  public final Fields fields;
  private final Class<?> binder;
  private final @Nullable LiveCode versions;

  public CompiledShader(MethodHandles.Lookup binder, String wgsl, Encoded text, Codec<?>... given) {
    this(null, binder, wgsl, text, given);
  }

  CompiledShader(
      @Nullable LiveCode versions,
      MethodHandles.Lookup binder,
      String wgsl,
      Encoded text,
      Codec<?>[] given) {
    this.wgsl = wgsl;
    this.binder = binder.lookupClass();
    fields = new Fields(binder);
    reflection = text.reflection();
    hostBindings = HostBinding.allOf(reflection);
    plan = RuntimePlan.read(text);
    tables = new ArrayList<>(text.strings());
    for (int left = text.number(); left > 0; left--) {
      sites.add(new ReportSite(text));
    }
    codecs = text.codecs(binder, given);
    this.versions = versions == null && LiveCode.ON ? new LiveCode(this, binder, given) : versions;
  }

  /** Itself, unless the shader has been edited while the program runs. */
  public CompiledShader latest() {
    return versions == null ? this : versions.latest();
  }

  public Codec<?> codec(String key) {
    return requireNonNull(codecs.get(key), key);
  }

  /** Whether the JVM runs the {@code assert} statements of the shader's class. */
  public boolean hasAssertions() {
    return load(reflection.javaType()).getNestHost().desiredAssertionStatus();
  }

  /** The fields on the way from a shader to one of its bindings, with dots between them. */
  public static String path(GroupLayout group, BindEntry binding) {
    String name = requireNonNull(binding.javaName());
    return group.javaName() == null ? name : group.javaName() + '.' + name;
  }

  /** The value at the end of such a path, or of a plain component. It must not be null. */
  public Object component(Object shader, String path) {
    Object value = member(shader, path);
    if (value == null) {
      throw new NullPointerException(reflection.name() + '.' + path + " is null");
    }
    return value;
  }

  /** Like {@link #component}, but the value may be null. */
  public @Nullable Object member(Object shader, String path) {
    int dot = path.lastIndexOf('.');
    return dot < 0
        ? fields.read(shader, path)
        : fields.read(component(shader, path.substring(0, dot)), path.substring(dot + 1));
  }

  Class<?> load(String binaryName) {
    try {
      return Class.forName(binaryName, false, binder.getClassLoader());
    } catch (ClassNotFoundException e) {
      throw new TypeNotPresentException(binaryName, e);
    }
  }
}
