package dev.shadegrown.processor.layout.wgsl;

import dev.shadegrown.processor.diagnostic.Diagnostic;
import dev.shadegrown.processor.diagnostic.Diagnostics;
import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.layout.Layout;
import dev.shadegrown.processor.wgsl.WgslFile;
import dev.shadegrown.processor.wgsl.WgslSource;
import dev.shadegrown.processor.wgsl.WgslType;
import dev.shadegrown.processor.wgsl.java.JavaNames;
import dev.shadegrown.processor.wgsl.java.JavaSpelling;
import dev.shadegrown.processor.wgsl.java.TypeMatch;
import dev.shadegrown.processor.wgsl.java.WgslFileTag;
import java.util.List;
import java.util.Locale;

/** Words the differences between a declaration and its file. */
final class Mismatches {
  /** Of a struct with more members, a message shows those around the difference. */
  private static final int SHOWN_MEMBERS = 16;

  final JavaSpelling spelling;
  private final WgslSource source;
  private final Diagnostics diagnostics;

  Mismatches(WgslSource source, Diagnostics diagnostics) {
    this.source = source;
    this.diagnostics = diagnostics;
    spelling = new JavaSpelling(source);
  }

  /** Reports a problem that no line of the file shows. */
  void report(Span at, String message) {
    diagnostics.error(WgslFileTag.WGSL_MISMATCH, at, message);
  }

  /** Reports a problem, and quotes a position in the file. */
  void report(Span at, String message, int position) {
    report(at, message + source.note(position));
  }

  /** The component that matches a binding. */
  String component(WgslFile.Binding binding, String name) {
    return spelling.space(binding) + spelling.type(binding.type(), binding.position()) + " " + name;
  }

  String component(WgslFile.Binding binding) {
    return component(binding, JavaNames.variable(binding.name()));
  }

  /** Reports a difference between two structs at the member, with both their layouts. */
  void report(
      Span component,
      TypeMatch.Structs both,
      TypeMatch.Difference difference,
      Layout layout,
      String fix) {
    int index = difference.member();
    List<Type.Member> own = both.java().members();
    List<WgslType.Member> others = both.wgsl().members();
    StringBuilder text = new StringBuilder(difference.problem()).append("; ").append(fix);
    text.append(spelling.record(both.java().name(), both.wgsl()));
    text.append(source.note(both.position(index)));
    int first = Math.max(0, index - SHOWN_MEMBERS + 2);
    text.append(heading("WGSL", both.wgsl().name(), both.wgsl().size()));
    for (int i = first; i < Math.min(others.size(), first + SHOWN_MEMBERS); i++) {
      WgslType.Member member = others.get(i);
      text.append(row(member.offset(), member.size(), member.name() + ": " + member.type()));
    }
    text.append(heading("Java", both.java().name(), layout.size()));
    for (int i = first; i < Math.min(layout.parts().size(), first + SHOWN_MEMBERS); i++) {
      String member = TypeMatch.describe(own.get(i).type()) + " " + own.get(i).name();
      text.append(row(layout.offsets().get(i), layout.parts().get(i).size(), member));
    }
    Span at = index >= 0 && index < own.size() ? own.get(index).span() : both.java().span();
    if (at.equals(Span.NONE)) {
      report(component, text.toString());
    } else {
      diagnostics.error(
          WgslFileTag.WGSL_MISMATCH,
          at.calledFrom(component),
          text.toString(),
          new Diagnostic.Note(component, "it is bound here"));
    }
  }

  private static String heading(String language, String name, int size) {
    return "\n" + name + " in " + language + ", " + size + " bytes (offset, size, member):";
  }

  private static String row(int offset, int size, String member) {
    return String.format(Locale.ROOT, "\n%8d %6d  %s", offset, size, member);
  }
}
