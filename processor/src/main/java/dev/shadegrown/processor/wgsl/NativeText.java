package dev.shadegrown.processor.wgsl;

import dev.shadegrown.internal.WrittenWgsl;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.wgsl.WgslFile.Entry;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * The text of a file as the runtime gives it to wgpu-native, which would refuse some valid WGSL,
 * abort on some, and run some wrongly. It holds only what the entries reach.
 */
public final class NativeText {
  /** naga has these, but does not parse their directives. */
  private static final Set<String> ALWAYS_ENABLED = Set.of("subgroups", "primitive_index");

  private NativeText() {}

  /**
   * The module for some entries.
   *
   * @param supplied the overrides for which the runtime appends a constant
   */
  public static String of(WgslFile file, List<Entry> entries, Set<String> supplied) {
    WgslSource source = file.source();
    Edits edits = new Edits(source);
    int start = 0;
    for (WgslSource.File part : source.files()) {
      edits.insert(start, WrittenWgsl.from(part.name() + ":1") + "\n");
      start += part.text().length();
    }
    for (Parser.Directive directive : file.parsed.directives) {
      List<String> kept =
          Lists.filter(
              directive.extensions(),
              name -> directive.keyword().is("enable") && !ALWAYS_ENABLED.contains(name));
      if (!directive.keyword().is("diagnostic")) {
        edits.replace(
            directive.keyword().start(),
            directive.end(),
            kept.isEmpty() ? "" : "enable " + String.join(", ", kept) + ";");
      }
    }
    Set<String> reached = file.reachOf(entries).names();
    for (Declaration declaration : file.parsed.declarations) {
      if (!reached.contains(declaration.name()) || supplied.contains(declaration.name())) {
        edits.replace(declaration.start, declaration.end, "");
        continue;
      }
      edits.adapt(declaration, file, UnaryOperator.identity());
      for (Expression argument : file.pointersToParts(declaration)) {
        edits.replace(argument.start(), argument.end(), WrittenWgsl.POINTER_TO_PART);
      }
    }
    StringBuilder added = new StringBuilder(WrittenWgsl.END).append('\n');
    entries.forEach(entry -> added.append(new WorkgroupMemory(file, entry).prepare(edits)));
    return edits.apply(0, source.text().length()) + added;
  }
}
