package dev.shadegrown.processor.lower.variant;

import dev.shadegrown.internal.VariantFlag;
import dev.shadegrown.processor.ir.Function;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Signature;
import dev.shadegrown.processor.ir.VariantFlags;
import dev.shadegrown.processor.ir.rewrite.Rewrites;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * A module's functions, parted into those that every variant has and those that the runtime links
 * in. Only a function that reads a flag has several forms.
 *
 * @param shared each after those of them that it calls
 * @param forms each after those that it calls
 */
public record VariantSplit(List<Function> shared, List<Form> forms) {
  /**
   * A function as it is under some flags.
   *
   * @param root whether it is an entry, or shared code calls it
   * @param uses the functions that it calls and that are not shared
   */
  public record Form(
      Function function,
      boolean root,
      List<VariantFlag> on,
      List<VariantFlag> off,
      List<Signature> uses) {}

  /**
   * Parts functions that come after their callees, and of which no flag is folded yet.
   *
   * @param optional the entries that a module has only if the runtime asks for them by name
   */
  public static VariantSplit of(
      List<Function> functions, Set<Signature> entries, List<Signature> optional) {
    if (optional.isEmpty()
        && Lists.all(functions, function -> VariantFlags.in(function).isEmpty())) {
      return new VariantSplit(functions, List.of());
    }
    Set<Signature> roots = new HashSet<>(entries);
    optional.forEach(roots::remove);
    Set<Signature> shared = new HashSet<>();
    for (int i = functions.size() - 1; i >= 0; i--) {
      Function function = functions.get(i);
      if (roots.contains(function.signature()) && VariantFlags.in(function).isEmpty()) {
        shared.add(function.signature());
        roots.addAll(function.contents().callees());
      }
    }
    VariantSplit split = new VariantSplit(new ArrayList<>(), new ArrayList<>());
    for (Function function : functions) {
      if (shared.contains(function.signature())) {
        split.shared.add(function);
      } else {
        split.add(function, roots.contains(function.signature()), List.of(), List.of(), shared);
      }
    }
    return split;
  }

  /** Splits on one flag at a time, so that a chain of n tests gives n + 1 forms. */
  private void add(
      Function function,
      boolean root,
      List<VariantFlag> on,
      List<VariantFlag> off,
      Set<Signature> common) {
    Set<VariantFlag> flags = VariantFlags.in(function);
    if (flags.isEmpty()) {
      List<Signature> uses =
          Lists.filter(function.contents().callees(), callee -> !common.contains(callee));
      forms.add(new Form(function, root, on, off, uses));
      return;
    }
    VariantFlag flag = flags.iterator().next();
    Function with = function.withBody(FlagFolding.fold(function.body(), flag, true));
    Function without = function.withBody(FlagFolding.fold(function.body(), flag, false));
    add(with, root, Rewrites.concat(on, List.of(flag)), off, common);
    add(without, root, on, Rewrites.concat(off, List.of(flag)), common);
  }
}
