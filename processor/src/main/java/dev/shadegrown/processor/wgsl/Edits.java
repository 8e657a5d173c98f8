package dev.shadegrown.processor.wgsl;

import dev.shadegrown.processor.wgsl.Declaration.Kind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.UnaryOperator;

/** Changes to a module's text. None moves a line, so that errors keep their places. */
final class Edits {
  private record Edit(int start, int end, String text) {}

  private final String text;
  private final List<Edit> edits = new ArrayList<>();

  Edits(WgslSource source) {
    text = source.text();
  }

  void insert(int position, String code) {
    edits.add(new Edit(position, position, code));
  }

  /** Replaces a stretch, along with any edits inside it. */
  void replace(int start, int end, String code) {
    int lines = (int) text.substring(start, end).chars().filter(c -> c == '\n').count();
    edits.add(new Edit(start, end, code + "\n".repeat(lines)));
  }

  /** Avoids what naga refuses or gets wrong in a declaration. An override gets its default. */
  void adapt(Declaration declaration, WgslFile file, UnaryOperator<String> rename) {
    if (declaration.kind == Kind.OVERRIDE) {
      replace(declaration.start, declaration.name.start(), "const ");
      for (WgslFile.Constant override : file.overrides()) {
        if (declaration.type == null && override.name().equals(declaration.name())) {
          insert(declaration.name.end(), ": " + override.type());
        }
      }
    }
    declaration.uses.statementAttributes.forEach(one -> replace(one.start(), one.end(), ""));
    setVariablesInLoops(declaration, rename);
  }

  /** Gives variables in loops a value, since naga would keep that of the turn before. */
  private void setVariablesInLoops(Declaration function, UnaryOperator<String> rename) {
    for (Expression.Name type : function.uses.unsetInLoops) {
      StringBuilder zero = new StringBuilder(" =");
      String written = text.substring(type.start(), type.end());
      List<Token> tokens = new Lexer(WgslSource.of("", written)).tokens;
      for (int i = 0; i < tokens.size(); i++) {
        boolean member = i > 0 && tokens.get(i - 1).is(".");
        zero.append(' ').append(member ? tokens.get(i).text() : rename.apply(tokens.get(i).text()));
      }
      insert(type.end(), zero + "()");
    }
  }

  /** A stretch of the text, with the edits that are in it. */
  String apply(int start, int end) {
    edits.sort(Comparator.comparingInt(Edit::start).thenComparing(edit -> edit.end > edit.start));
    StringBuilder result = new StringBuilder();
    int at = start;
    for (Edit edit : edits) {
      if (edit.start >= at && edit.end <= end) {
        result.append(text, at, edit.start).append(edit.text);
        at = edit.end;
      }
    }
    return result.append(text, at, end).toString();
  }
}
