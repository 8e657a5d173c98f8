package dev.shadegrown.runtime;

import dev.shadegrown.generated.Encoded;
import dev.shadegrown.internal.StaleCode;
import dev.shadegrown.reflect.BindEntry;
import dev.shadegrown.reflect.Codec;
import java.lang.invoke.MethodHandles;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the compiler tells the runtime about one {@code @BindGroup} record. For generated code. */
public final class GroupCode {
  final String name;
  List<BindEntry> entries = List.of();
  Map<String, Codec<?>> codecs = Map.of();
  private final @Nullable String stale;

  /**
   * Describes a group. Binders of every version call this, as they do {@link ShaderCode}.
   *
   * @param description its layout, then its codecs by the names of its buffer bindings
   * @param given the generated codecs that the description refers to
   */
  public GroupCode(
      MethodHandles.Lookup binder, String name, String description, Codec<?>... given) {
    this.name = name;
    stale = StaleCode.reason(binder.lookupClass(), description);
    if (stale == null) {
      Encoded text = new Encoded(StaleCode.body(description));
      entries = text.group().entries();
      codecs = text.codecs(binder, given);
    }
  }

  /** Returns this, unless its binder must be generated again. */
  GroupCode current() {
    if (stale != null) {
      throw new IllegalStateException(stale);
    }
    return this;
  }
}
