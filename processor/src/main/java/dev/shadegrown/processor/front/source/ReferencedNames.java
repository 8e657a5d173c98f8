package dev.shadegrown.processor.front.source;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The class names that files may refer to, by package. A processor cannot list the class path, only
 * ask for a file by name; these are the names worth asking for. Too many does no harm.
 */
final class ReferencedNames {
  private static final Pattern DESCRIPTOR =
      Pattern.compile("(?:^|L)([^;<>()\\[: ]+/[^;<>()\\[: ]+)");

  private final Map<String, Set<String>> names = new HashMap<>();

  Set<String> in(String packageName) {
    return names.getOrDefault(packageName, Set.of());
  }

  void add(String packageName, String simpleName) {
    names.computeIfAbsent(packageName, key -> new TreeSet<>()).add(simpleName);
  }

  /** Scans words rather than parsing, since most sources are host code that is never needed. */
  void addSource(String packageName, String text) {
    Set<String> simple = new HashSet<>();
    List<String> visible = new ArrayList<>(List.of(packageName));
    int at = 0;
    while (at < text.length()) {
      int start = at++;
      if (!Character.isJavaIdentifierStart(text.charAt(start))) {
        continue;
      }
      int word = start;

      while (true) {
        while (at < text.length() && Character.isJavaIdentifierPart(text.charAt(at))) {
          at++;
        }
        if (!Character.isLowerCase(text.charAt(word))) {
          if (word == start) {
            simple.add(text.substring(word, at));
          } else {
            add(text.substring(start, word - 1), text.substring(word, at));
          }
        }
        if (at + 1 >= text.length()
            || text.charAt(at) != '.'
            || !Character.isJavaIdentifierStart(text.charAt(at + 1))) {
          break;
        }
        word = ++at;
      }
      if (text.startsWith(".*", at)) {
        visible.add(text.substring(start, at));
      } else if (word > start && start >= 7 && text.startsWith("import ", start - 7)) {
        // An import says what it names, whatever its case.
        add(text.substring(start, word - 1), text.substring(word, at));
      }
    }
    for (String imported : visible) {
      simple.forEach(name -> add(imported, name));
    }
  }

  /** Reads the names in a class file's constant pool (JVMS 4.4). */
  void addClass(InputStream bytes) throws IOException {
    DataInputStream in = new DataInputStream(bytes);
    in.skipNBytes(8);
    int count = in.readUnsignedShort();
    for (int index = 1; index < count; index++) {
      switch (in.readUnsignedByte()) {
        case 1 -> addDescriptor(in.readUTF());
        case 7, 8, 16, 19, 20 -> in.skipNBytes(2);
        case 15 -> in.skipNBytes(3);
        case 5, 6 -> {
          in.skipNBytes(8);
          index++;
        }
        default -> in.skipNBytes(4);
      }
    }
  }

  private void addDescriptor(String text) {
    if (text.indexOf('/') < 0) {
      return;
    }
    for (Matcher found = DESCRIPTOR.matcher(text); found.find(); ) {
      String name = found.group(1);
      // At the start of a string, an L is either a descriptor's or the name's own.
      boolean descriptor = found.start(1) == 0 && found.end() < text.length();
      int slash = name.lastIndexOf('/');
      add(name.substring(descriptor ? 1 : 0, slash).replace('/', '.'), name.substring(slash + 1));
    }
  }
}
