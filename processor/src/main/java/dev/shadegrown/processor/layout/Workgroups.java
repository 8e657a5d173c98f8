package dev.shadegrown.processor.layout;

import dev.shadegrown.processor.ir.ShaderDecl;
import java.util.List;

/**
 * How a compute entry is dispatched. On an axis that an override sizes, both are multiplied by it.
 *
 * @param size the invocations in a workgroup: x, y and z
 * @param items the most {@code @Index} items that a workgroup covers: x, y and z
 */
public record Workgroups(List<Integer> size, List<Integer> items) {
  /** As declared, with one item for each invocation. */
  public static Workgroups declared(ShaderDecl.Entry entry) {
    return new Workgroups(entry.workgroupSize(), entry.workgroupSize());
  }
}
