package dev.shadegrown.processor.wgsl;

import dev.shadegrown.processor.ir.Lists;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Joins files that may each have been a module by itself, as a vertex and a fragment shader often
 * are. A later file loses a declaration that an earlier one has word for word. Any other of a name
 * that is taken is renamed, but for a binding, which must be the same. No line moves.
 */
final class Linker {
  /** The tokens of each declaration so far, by its name. */
  private final Map<String, List<String>> declared = new HashMap<>();

  private final StringBuilder directives = new StringBuilder();

  private Linker() {}

  static WgslSource join(List<WgslSource.File> files) {
    if (files.size() == 1) {
      return new WgslSource(files);
    }
    Linker linker = new Linker();
    List<WgslSource.File> joined = new ArrayList<>();
    for (WgslSource.File file : files) {
      joined.add(new WgslSource.File(file.name(), linker.add(file, joined.size() + 1)));
    }
    WgslSource.File first = joined.get(0);
    joined.set(0, new WgslSource.File(first.name(), linker.directives + first.text()));
    return new WgslSource(joined);
  }

  private String add(WgslSource.File file, int number) {
    WgslSource source = new WgslSource(List.of(file));
    Parser parsed = new Parser(source);
    Edits edits = new Edits(source);
    for (Parser.Directive directive :
        number == 1 ? List.<Parser.Directive>of() : parsed.directives) {
      int start = directive.keyword().start();
      directives.append(String.join(" ", words(source, start, directive.end()))).append(' ');
      edits.replace(start, directive.end(), "");
    }
    Map<String, String> suffixes = new HashMap<>();
    for (Declaration own : new DeclarationOrder(source, parsed.declarations, false).sorted) {
      List<String> words = words(source, own.start, own.end);
      List<String> earlier =
          own.kind == Declaration.Kind.ASSERTION ? null : declared.putIfAbsent(own.name(), words);
      List<Expression.Name> renamed =
          Lists.filter(own.uses.names, name -> suffixes.containsKey(name.text()));
      if (words.equals(earlier) && renamed.isEmpty()) {
        edits.replace(own.start, own.end, "");
        continue;
      }
      if (earlier != null && own.attribute("binding") != null) {
        throw source.error(
            own.name.start(),
            "an earlier file declares "
                + own.name()
                + " otherwise; make them the same, or rename one");
      }
      if (earlier != null) {
        String suffix =
            Stream.of("vertex", "fragment", "compute")
                .filter(stage -> own.attribute(stage) != null)
                .findFirst()
                .orElse(String.valueOf(number));
        suffixes.put(own.name(), "_" + suffix);
        edits.insert(own.name.end(), "_" + suffix);
      }
      for (Expression.Name name : renamed) {
        edits.insert(
            name.start() + name.text().length(), Objects.requireNonNull(suffixes.get(name.text())));
      }
    }
    return edits.apply(0, source.text().length());
  }

  /** Without the commas that may or may not end a list. */
  private static List<String> words(WgslSource source, int start, int end) {
    List<Token> tokens = new Lexer(WgslSource.of("", source.text().substring(start, end))).tokens;
    List<String> words = new ArrayList<>();
    for (int i = 0; i + 1 < tokens.size(); i++) {
      if (!tokens.get(i).is(",") || !Set.of("}", ")").contains(tokens.get(i + 1).text())) {
        words.add(tokens.get(i).text());
      }
    }
    return words;
  }
}
