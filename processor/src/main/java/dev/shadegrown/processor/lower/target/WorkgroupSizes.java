package dev.shadegrown.processor.lower.target;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.layout.EntryInterface;
import dev.shadegrown.processor.layout.ShaderInterface;
import java.util.List;
import java.util.function.UnaryOperator;

/** Spells the size of a workgroup. */
public final class WorkgroupSizes {
  private WorkgroupSizes() {}

  /** The three axes; {@code override} spells one that is given an override's name. */
  public static List<String> of(
      EntryInterface entry, ShaderInterface shader, UnaryOperator<String> override) {
    List<Variable> from = entry.decl().workgroupSizeFrom();
    List<Integer> size = requireNonNull(entry.workgroups()).size();
    return Lists.generate(
        size.size(),
        axis ->
            axis < from.size()
                ? override.apply(requireNonNull(shader.overrides().get(from.get(axis))))
                : size.get(axis).toString());
  }
}
