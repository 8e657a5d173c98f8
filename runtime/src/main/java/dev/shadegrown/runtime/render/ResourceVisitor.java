package dev.shadegrown.runtime.render;

import dev.shadegrown.runtime.binding.Bindings;
import dev.shadegrown.runtime.binding.BoundGroup;
import dev.shadegrown.runtime.resource.ResourceView;

/** Visits the resources that a draw touches. */
interface ResourceVisitor {
  void use(ResourceView resource, boolean written, String name);

  static void visit(DrawCall draw, Bindings bindings, ResourceVisitor visitor) {
    for (BoundGroup group : bindings.groups) {
      for (int i = 0; i < group.resources.length; i++) {
        ResourceView resource = group.resources[i];
        if (resource != null) {
          visitor.use(resource, group.type.slots[i].writable, group.type.slots[i].name);
        }
      }
    }
    for (int i = 0; i < draw.vertexBuffers.length; i++) {
      visitor.use(draw.vertexBuffers[i], false, draw.pipelines.slotNames[i]);
    }
    if (draw.indices != null) {
      visitor.use(draw.indices, false, "the index buffer");
    }
    if (draw.indirect != null) {
      visitor.use(draw.indirect, false, "the buffer of indirect arguments");
    }
  }
}
