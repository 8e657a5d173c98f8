package dev.shadegrown.runtime.binding;

import dev.shadegrown.reflect.BindEntry;
import dev.shadegrown.reflect.Codec;
import dev.shadegrown.runtime.device.LruMap;
import dev.shadegrown.runtime.shader.CompiledShader;
import dev.shadegrown.runtime.transfer.Transfers;
import java.util.List;
import java.util.Map;

/**
 * The shaders and shared groups that were last used on a device. One that is forgotten still works
 * for the binders that have it, and its native objects are in the device's caches.
 */
public final class Programs {
  private static final int CAPACITY = 256;

  final Transfers transfers;
  final boolean checks;
  private final Map<CompiledShader, Program> programs = new LruMap<>(CAPACITY);
  private final Map<Object, BindGroupLayout> groups = new LruMap<>(CAPACITY);

  /** With {@code checks} off, draws are not checked even where assertions are on. */
  public Programs(Transfers transfers, boolean checks) {
    this.checks = checks;
    this.transfers = transfers;
  }

  public Program of(CompiledShader code) {
    Program program = programs.get(code);
    if (program == null) {
      transfers.device.caches.layouts.trim();
      program = new Program(this, code, false);
      programs.put(code, program);
    }
    return program;
  }

  /** The layout of a {@code @BindGroup} record, which {@code key} stands for. */
  public BindGroupLayout group(
      Object key, String name, List<BindEntry> entries, Map<String, Codec<?>> codecs) {
    BindGroupLayout layout = groups.get(key);
    if (layout == null) {
      transfers.device.caches.layouts.trim();
      layout = new BindGroupLayout(transfers, name, entries, codecs);
      groups.put(key, layout);
    }
    return layout;
  }
}
