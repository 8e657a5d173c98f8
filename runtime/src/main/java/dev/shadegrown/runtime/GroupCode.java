package dev.shadegrown.runtime;

import dev.shadegrown.reflect.BindEntry;
import dev.shadegrown.reflect.Codec;
import dev.shadegrown.reflect.Encoded;
import java.lang.invoke.MethodHandles;
import java.util.List;
import java.util.Map;

/** What the compiler tells the runtime about one {@code @BindGroup} record. For generated code. */
public final class GroupCode {
  final String name;
  final List<BindEntry> entries;
  final Map<String, Codec<?>> codecs;

  /**
   * Describes a group.
   *
   * @param description its layout, then its codecs by the names of its buffer bindings
   * @param given the generated codecs that the description refers to
   */
  public GroupCode(
      MethodHandles.Lookup binder, String name, String description, Codec<?>... given) {
    this.name = name;
    Encoded text = new Encoded(description);
    entries = text.group().entries();
    codecs = text.codecs(binder, given);
  }
}
