package dev.shadegrown.processor.front.source;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreeScanner;
import com.sun.source.util.Trees;
import dev.shadegrown.processor.diagnostic.Diagnostic;
import dev.shadegrown.processor.diagnostic.JavadocTag;
import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.diagnostic.Tag;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.tools.Diagnostic.Kind;
import org.jspecify.annotations.Nullable;

/** Prints diagnostics through the user's compiler, each once, with a caret in the user's code. */
public final class Reporter {
  private record Key(String source, int start, int end, String text) {}

  private final Sources sources;
  private final HostCompiler host;
  private final Set<Key> printed = new HashSet<>();

  /** Prints into the compilation that {@code sources} belongs to. */
  public Reporter(Sources sources) {
    this.sources = sources;
    host = sources.host();
  }

  /** Prints a diagnostic, at {@code shader} if it has no place in the user's code. */
  public void print(Diagnostic diagnostic, TypeElement shader) {
    Span at = inUserCode(diagnostic.span());
    // Notes are part of the message, since build tools show an error apart from what follows it.
    StringBuilder text = new StringBuilder(diagnostic.text());
    if (!diagnostic.span().equals(at) && !diagnostic.span().source().isEmpty()) {
      appendNote(text, diagnostic.span(), "in this library code");
    }
    for (Diagnostic.Note note : diagnostic.notes()) {
      appendNote(
          text, Objects.requireNonNullElse(inUserCode(note.span()), note.span()), note.message());
    }
    String message = text.toString();
    Kind kind = diagnostic.error() ? Kind.ERROR : Kind.WARNING;
    if (at == null) {
      printAtClass(kind, message, shader);
    } else if (printed.add(new Key(at.source(), at.start(), at.end(), diagnostic.text()))) {
      printAt(at, kind, message, shader, at.equals(diagnostic.span()) ? diagnostic.tag() : null);
    }
  }

  private static @Nullable Span inUserCode(@Nullable Span span) {
    return span == null || SourceFile.isUser(span.source()) ? span : inUserCode(span.caller());
  }

  /** {@code tag} is null if the diagnostic was moved here from a library. */
  private void printAt(
      Span span, Kind kind, String message, TypeElement shader, @Nullable Tag tag) {
    SourceFile file = requireNonNull(sources.file(span.source()));
    Span at = file.asWritten(span);
    TypeElement type = sources.classIn(file);
    Trees trees = host.trees();
    TreePath path = trees == null || type == null ? null : trees.getPath(type);
    if (trees != null && path != null) {
      CompilationUnitTree unit = path.getCompilationUnit();
      Tree tree = find(trees.getSourcePositions(), unit, at);
      if (tag instanceof JavadocTag && JavadocMessages.print(trees, kind, message, tree, unit)) {
        return;
      }
      // The user's compiler has read the declarations, and reports their errors itself.
      TypeMirror known =
          tag == SourceTag.JAVAC ? trees.getTypeMirror(new TreePath(path, tree)) : null;
      if (known == null || known.getKind() != TypeKind.ERROR) {
        trees.printMessage(kind, message, tree, unit);
      }
    } else if (type == null || !Eclipse.report(type, at, kind == Kind.ERROR, message)) {
      // The standard API places a message only at a declaration.
      String located = at.file() + ":" + at.line() + ": " + message + "\n" + lineOf(file, at);
      printAtClass(kind, located, trees == null || type == null ? shader : type);
    }
  }

  private void printAtClass(Kind kind, String message, TypeElement type) {
    // In the IDE, Eclipse's Messager shows no message that is placed at a record.
    if (host.trees() != null || !Eclipse.report(type, null, kind == Kind.ERROR, message)) {
      host.environment().getMessager().printMessage(kind, message, type);
    }
  }

  /** The smallest tree that covers a span. */
  private static Tree find(SourcePositions positions, CompilationUnitTree unit, Span span) {
    var finder =
        new TreeScanner<Void, Void>() {
          Tree best = unit;
          long size = Long.MAX_VALUE;

          @Override
          public Void scan(@Nullable Tree tree, Void unused) {
            if (tree == null) {
              return null;
            }
            long start = positions.getStartPosition(unit, tree);
            long end = Math.max(start, positions.getEndPosition(unit, tree));
            if (start <= span.start() && span.end() <= end && end - start < size) {
              best = tree;
              size = end - start;
            }
            boolean elsewhere = start < end && (end < span.start() || span.end() < start);
            return elsewhere ? null : super.scan(tree, null);
          }
        };
    finder.scan(unit, null);
    return finder.best;
  }

  private void appendNote(StringBuilder text, Span span, String message) {
    SourceFile file = sources.file(span.source());
    text.append('\n');
    if (file == null) {
      text.append("note: ").append(message);
    } else {
      text.append(span.file()).append(':').append(span.line()).append(": note: ").append(message);
      text.append('\n').append(lineOf(file, span));
    }
  }

  private static String lineOf(SourceFile file, Span span) {
    return "    "
        + file.written().lines().skip(Math.max(0, span.line() - 1)).findFirst().orElse("").strip();
  }
}
