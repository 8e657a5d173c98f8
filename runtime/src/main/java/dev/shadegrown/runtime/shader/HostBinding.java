package dev.shadegrown.runtime.shader;

import dev.shadegrown.reflect.BindEntry;
import dev.shadegrown.reflect.GroupLayout;
import dev.shadegrown.reflect.Reflection;
import java.util.ArrayList;
import java.util.List;

/**
 * A binding whose value is among the shader's components.
 *
 * @param slot its position among all the shader's bindings
 * @param path what {@link CompiledShader#component} takes
 */
public record HostBinding(BindEntry entry, int slot, String path) {
  static List<HostBinding> allOf(Reflection shader) {
    List<HostBinding> all = new ArrayList<>();
    int slot = 0;
    for (GroupLayout group : shader.bindGroups()) {
      for (BindEntry entry : group.entries()) {
        if (entry.javaName() != null) {
          all.add(new HostBinding(entry, slot, CompiledShader.path(group, entry)));
        }
        slot++;
      }
    }
    return List.copyOf(all);
  }
}
