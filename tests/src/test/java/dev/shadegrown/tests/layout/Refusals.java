package dev.shadegrown.tests.layout;

import static com.google.testing.compile.CompilationSubject.assertThat;

import com.google.testing.compile.Compilation;
import dev.shadegrown.testkit.Javac;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Compiles declarations in which each line that must be refused ends in {@code // tag: words}, the
 * words being a part of the message. No other line may have an error.
 */
public final class Refusals {
  private static final Pattern EXPECTED = Pattern.compile("// ([a-z-]+): (.*)$");

  private Refusals() {}

  /** Checks members of a class. */
  public static Compilation check(String declarations) {
    return checkFile(Javac.IMPORTS + "class Refused { " + declarations + "}");
  }

  /** Checks a whole source file. */
  public static Compilation checkFile(String source) {
    Compilation compilation = Javac.diagnose(source);
    List<String> lines = source.lines().toList();
    int marked = 0;
    for (int i = 0; i < lines.size(); i++) {
      Matcher expected = EXPECTED.matcher(lines.get(i));
      if (expected.find()) {
        marked++;
        String tag = expected.group(1).equals("javac") ? "" : "\\[" + expected.group(1) + "]";
        // A note quotes source lines, so the words must not be found in their own marker.
        String words = "(?<!// " + expected.group(1) + ": )" + Pattern.quote(expected.group(2));
        assertThat(compilation)
            .hadErrorContainingMatch("(?s)^" + tag + ".*" + words)
            .inFile(Javac.file(source))
            .onLine(i + 1);
      }
    }
    assertThat(compilation).hadErrorCount(marked);
    return compilation;
  }
}
