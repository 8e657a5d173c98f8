package dev.shadegrown.processor.layout;

import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.ShaderDecl;
import dev.shadegrown.processor.ir.SystemValue;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What crosses the boundary of one entry.
 *
 * @param name its name in the emitted code
 * @param inputs in the order of its parameters and their members; workgroup memory is none
 * @param outputs in the order of its result's members
 * @param workgroups of a compute entry
 * @param workgroupMemory in bytes
 * @param bindings those that it reaches, generated ones included
 */
public record EntryInterface(
    ShaderDecl.Entry decl,
    String name,
    List<Port> inputs,
    List<Port> outputs,
    List<VertexSlot> vertexSlots,
    @Nullable Workgroups workgroups,
    int workgroupMemory,
    List<BindingSlot> bindings) {
  /** Whether this vertex entry gives every varying that the fragment entry reads. */
  public boolean feeds(EntryInterface fragment) {
    return fragment.inputs.stream()
        .filter(input -> input.location() != null)
        .allMatch(input -> Lists.any(outputs, output -> same(input, output)));
  }

  /** Whether a built-in is among its inputs or outputs. */
  public boolean has(SystemValue value) {
    return Lists.any(inputs, port -> port.system() == value)
        || Lists.any(outputs, port -> port.system() == value);
  }

  private static boolean same(Port input, Port output) {
    return Objects.equals(input.location(), output.location())
        && input.targetType().equals(output.targetType())
        && input.interpolation() == output.interpolation()
        && input.sampling() == output.sampling();
  }
}
