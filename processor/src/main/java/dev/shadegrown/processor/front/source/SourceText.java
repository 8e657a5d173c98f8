package dev.shadegrown.processor.front.source;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.SourcePositions;
import dev.shadegrown.internal.JavaTokens;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** A file's text, from which parts are erased. Line breaks stay, and comments only on request. */
final class SourceText {
  private final CompilationUnitTree unit;
  private final SourcePositions positions;
  private final String text;
  private final BitSet erased = new BitSet();
  private final Map<Integer, String> inserted = new HashMap<>();
  private final Set<Integer> documented = new HashSet<>();

  SourceText(Workspace workspace, CompilationUnitTree unit) {
    this.unit = unit;
    positions = workspace.trees().getSourcePositions();
    text = workspace.file(unit).text();
  }

  int start(Tree tree) {
    return (int) positions.getStartPosition(unit, tree);
  }

  /** Negative for a tree that javac made up. */
  int end(Tree tree) {
    return (int) positions.getEndPosition(unit, tree);
  }

  /** Where a field's name is, which javac does not tell. */
  int nameStart(VariableTree field) {
    String name = field.getName().toString();
    Tree value = field.getInitializer();
    int found = start(field);
    int limit = value == null ? end(field) : start(value);
    for (int at = found, next; at < limit; at = next) {
      next = JavaTokens.end(text, at);
      if (next - at == name.length() && text.startsWith(name, at)) {
        found = at;
      }
    }
    return found;
  }

  /** The original text between two offsets. */
  String between(int start, int end) {
    return text.substring(start, end);
  }

  void replace(Tree tree, String replacement) {
    replace(start(tree), end(tree), replacement);
  }

  void replace(int start, int end, String replacement) {
    if (start < end) {
      erased.set(start, end);
      insert(start, replacement);
    }
  }

  void insert(int at, String addition) {
    inserted.put(at, addition);
  }

  void keepJavadoc(Tree declaration) {
    if (end(declaration) >= 0) {
      documented.add(start(declaration));
    }
  }

  /** What is left of the file. */
  String all() {
    eraseComments();
    return remainder(0, text.length())
        .lines()
        .map(String::stripTrailing)
        .collect(Collectors.joining("\n"));
  }

  /** What is left of a tree, from its first line's indent on, and without the emptied lines. */
  String lines(Tree tree) {
    eraseComments();
    int start = start(tree);
    String before = text.substring(text.lastIndexOf('\n', start) + 1, start);
    Iterator<String> whole = text.substring(start, end(tree)).lines().iterator();
    StringJoiner left = new StringJoiner("\n", before.isBlank() ? before : "", "");
    for (String line : remainder(start, end(tree)).lines().toList()) {
      if (whole.next().isBlank() || !line.isBlank()) {
        left.add(line.stripTrailing());
      }
    }
    return left.toString()
        .replaceAll("\n{3,}", "\n\n")
        .replaceAll("\\{\n\n", "{\n")
        .replaceAll("\n\n(\\s*})", "\n$1");
  }

  private void eraseComments() {
    // The last Javadoc among the comments since the last token; in Markdown, a run of comments.
    BitSet javadoc = new BitSet();
    boolean markdown = false;
    for (int at = 0, next; at < text.length(); at = next) {
      next = JavaTokens.end(text, at);
      if (JavaTokens.isComment(text, at)) {
        erased.set(at, next);
        boolean continues = markdown && text.startsWith("///", at);
        markdown = text.startsWith("///", at);
        if (markdown || text.startsWith("/**", at)) {
          if (!continues) {
            javadoc.clear();
          }
          javadoc.set(at, next);
        }
      } else if (text.charAt(at) > ' ' && !javadoc.isEmpty()) {
        if (documented.contains(at)) {
          erased.andNot(javadoc);
        }
        javadoc.clear();
        markdown = false;
      }
    }
  }

  private String remainder(int start, int end) {
    StringBuilder left = new StringBuilder();
    for (int at = start; at < end; at++) {
      left.append(inserted.getOrDefault(at, ""));
      char c = text.charAt(at);
      if (!erased.get(at) || c == '\n' || c == '\r') {
        left.append(c);
      } else if (!erased.get(at + 1) && separatesTokens(left, at + 1)) {
        left.append(' ');
      }
    }
    return left.toString();
  }

  private boolean separatesTokens(StringBuilder before, int next) {
    return !before.isEmpty()
        && before.charAt(before.length() - 1) > ' '
        && next < text.length()
        && text.charAt(next) > ' '
        && ",;".indexOf(text.charAt(next)) < 0;
  }
}
