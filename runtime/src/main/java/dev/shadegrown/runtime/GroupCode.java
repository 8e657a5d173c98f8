package dev.shadegrown.runtime;

import dev.shadegrown.reflect.BindEntry;
import dev.shadegrown.reflect.Codec;
import dev.shadegrown.reflect.GroupLayout;
import java.util.List;
import java.util.Map;

/** What the compiler tells the runtime about one {@code @BindGroup} record. For generated code. */
public final class GroupCode {
  final String name;
  final List<BindEntry> entries;
  final Map<String, Codec<?>> codecs;

  /** Describes a group; the codecs are by the names of its buffer bindings. */
  public GroupCode(String name, GroupLayout layout, Map<String, Codec<?>> codecs) {
    this.name = name;
    entries = layout.entries();
    this.codecs = codecs;
  }
}
