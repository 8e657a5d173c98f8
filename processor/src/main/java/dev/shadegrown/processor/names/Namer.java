package dev.shadegrown.processor.names;

import dev.shadegrown.processor.ir.Lists;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * One scope of emitted names. Every name that it hands out is legal in WGSL and in every GLSL
 * dialect, differs from all earlier ones, and is the name asked for wherever that is possible.
 * Whoever asks first is served best, so the interface is named before the code.
 */
public final class Namer {
  /** Starts the GLSL macro that sets an override. No name starts with it. */
  public static final String OVERRIDE_MACRO_PREFIX = "OVERRIDE_";

  /** Short enough that a path of several names stays under WebGL's limit of 1024 characters. */
  private static final int MAX_LENGTH = 120;

  private static final Pattern MARKS = Pattern.compile("\\p{M}");
  private static final Pattern UNDERSCORES = Pattern.compile("__+");
  private static final List<String> RESERVED_PREFIXES =
      List.of("gl_", "GL_", "webgl_", "_webgl_", "sg_", OVERRIDE_MACRO_PREFIX);

  private final Set<String> reserved;
  private final Set<String> taken;
  private final Map<String, Integer> lastSuffix = new HashMap<>();

  private Namer(Set<String> reserved, Set<String> taken) {
    this.reserved = reserved;
    this.taken = new HashSet<>(taken);
  }

  /** The scope of a module's declarations, which must not hide a built-in type or function. */
  public static Namer module() {
    return new Namer(ReservedWords.IN_MODULE, Set.of());
  }

  /** The scope of one struct's members, which hide nothing. */
  public static Namer members() {
    return new Namer(ReservedWords.IN_STRUCT, Set.of());
  }

  /**
   * The scope of one function's parameters and locals.
   *
   * @param mentioned the outer names that the function uses, which its locals must not hide
   */
  public static Namer function(Set<String> mentioned) {
    return new Namer(ReservedWords.EVERYWHERE, mentioned);
  }

  /** A scope that starts with this one's names and goes on by itself. */
  public Namer copy() {
    return new Namer(reserved, taken);
  }

  /** The names of the two overrides that stand for a double's, the low word first. */
  public static List<String> wordsOf(String override) {
    return List.of(override.concat("_low"), override.concat("_high"));
  }

  /** Marks a name as given, as when an earlier stage chose it. */
  public void reserve(String name) {
    taken.add(name);
  }

  /** Frees a name whose block has ended, so that the next loop's {@code i} is {@code i} too. */
  public void release(String name) {
    taken.remove(name);
  }

  /** Takes and returns the free, legal name that is closest to {@code wanted}. */
  public String claim(String wanted) {
    String stem = spell(wanted);
    if (tryTake(stem)) {
      return stem;
    }
    String prefix = stem.endsWith("_") ? stem : stem + "_";
    if (reserved.contains(stem) && !hasReservedPrefix(prefix) && tryTake(prefix)) {
      return prefix;
    }
    String numbered = hasReservedPrefix(prefix) ? stem : prefix;
    while (true) {
      String name = numbered + lastSuffix.merge(numbered, 1, Integer::sum);
      if (tryTake(name)) {
        return name;
      }
    }
  }

  /**
   * Claims several names, and returns them in the same order. Those that are legal as they stand go
   * first, so that {@code loop} does not take the name of its neighbour {@code loop_}.
   */
  public List<String> claimAll(List<String> wanted) {
    List<String> names = new ArrayList<>(wanted);
    List<Integer> renamed = new ArrayList<>();
    for (int i = 0; i < names.size(); i++) {
      String name = names.get(i);
      if (!spell(name).equals(name) || !tryTake(name)) {
        renamed.add(i);
      }
    }
    renamed.forEach(i -> names.set(i, claim(names.get(i))));
    return List.copyOf(names);
  }

  private boolean tryTake(String name) {
    return !reserved.contains(name) && taken.add(name);
  }

  /** Spells a name in the characters, and with a start, that both languages allow. */
  private static String spell(String wanted) {
    if (isPlain(wanted)) {
      return wanted;
    }
    String plain = MARKS.matcher(Normalizer.normalize(wanted, Normalizer.Form.NFKD)).replaceAll("");
    StringBuilder ascii = new StringBuilder();
    plain.codePoints().limit(MAX_LENGTH).forEach(c -> ascii.append(spell(c)));
    ascii.setLength(Math.min(ascii.length(), MAX_LENGTH));
    String name = UNDERSCORES.matcher(ascii).replaceAll("_");
    if (name.isEmpty() || name.equals("_")) {
      return "unnamed";
    }
    return Character.isDigit(name.charAt(0)) || hasReservedPrefix(name) ? "x" + name : name;
  }

  /** Whether a name is spelled as it is, as nearly all are. */
  private static boolean isPlain(String name) {
    char last = 0;
    for (int i = 0; i < name.length(); i++) {
      char c = name.charAt(i);
      boolean letter = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
      if (!letter && (last == 0 || !((c >= '0' && c <= '9') || (c == '_' && last != '_')))) {
        return false;
      }
      last = c;
    }
    return last != 0 && name.length() <= MAX_LENGTH && !hasReservedPrefix(name);
  }

  private static String spell(int codePoint) {
    if (codePoint < 0x80) {
      return Character.isLetterOrDigit(codePoint) ? Character.toString(codePoint) : "_";
    }
    return codePoint == 'ß' ? "ss" : "u" + Integer.toHexString(codePoint);
  }

  private static boolean hasReservedPrefix(String name) {
    return name.indexOf('_') >= 0 && Lists.any(RESERVED_PREFIXES, name::startsWith);
  }
}
