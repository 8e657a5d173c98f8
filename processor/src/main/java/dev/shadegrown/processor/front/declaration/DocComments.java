package dev.shadegrown.processor.front.declaration;

import static java.util.Objects.requireNonNull;

import com.sun.source.util.TreePath;
import dev.shadegrown.processor.front.source.Workspace;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import org.jspecify.annotations.Nullable;

/** Finds the Javadoc that describes a declaration. */
final class DocComments {
  /** A comment on one line has its {@code @param} tags in the middle of that line. */
  private static final Pattern BLOCK_TAG =
      Pattern.compile("(?m)^\\s*(?=@)|(?<!\\{@code)[ \\t](?=@param\\s)");

  private DocComments() {}

  /** An element's own description; for a field that has none, its {@code @param} on the class. */
  static String of(Workspace workspace, Element element) {
    Element owner = requireNonNull(element.getEnclosingElement());
    boolean field = element.getKind() == ElementKind.FIELD;
    boolean component = field && owner.getKind() == ElementKind.RECORD;
    String own = component ? null : comment(workspace, element);
    String text = own == null ? "" : BLOCK_TAG.split(own, -1)[0];
    if (field && own == null) {
      text = parameter(comment(workspace, owner), element);
    }
    if (component && text.isEmpty()) {
      text = commentBefore(workspace, element);
    }
    return text.isEmpty()
        ? text
        : text.strip().lines().map(String::strip).collect(Collectors.joining("\n"));
  }

  private static @Nullable String comment(Workspace workspace, Element element) {
    TreePath path = workspace.declaration(element);
    return path == null ? null : workspace.trees().getDocComment(path);
  }

  private static String parameter(@Nullable String comment, Element field) {
    if (comment == null || !comment.contains("@param")) {
      return "";
    }
    for (String section : BLOCK_TAG.split(comment, -1)) {
      String[] words = section.split("\\s+", 3);
      if (words.length == 3
          && words[0].equals("@param")
          && field.getSimpleName().contentEquals(words[1])) {
        return words[2];
      }
    }
    return "";
  }

  /** People put Javadoc on a component in a record's header, where javac drops it. */
  private static String commentBefore(Workspace workspace, Element component) {
    TreePath path = workspace.declaration(component);
    if (path == null) {
      return "";
    }
    String source;
    try {
      source = path.getCompilationUnit().getSourceFile().getCharContent(true).toString();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    int end = workspace.span(path).start();
    while (end > 0 && Character.isWhitespace(source.charAt(end - 1))) {
      end--;
    }
    int start = source.startsWith("*/", end - 2) ? source.lastIndexOf("/*", end - 4) : -1;
    return start >= 0 && start + 3 <= end - 2 && source.startsWith("/**", start)
        ? source.substring(start + 3, end - 2).replaceAll("(?m)^[ \\t]*\\*", "")
        : "";
  }
}
