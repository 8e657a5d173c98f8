package dev.shadegrown.processor.wgsl.java;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.UnaryOperator;
import javax.lang.model.SourceVersion;

/** Names for WGSL's in Java. Two names match if they differ only in case and in underscores. */
public final class JavaNames {
  /** A record cannot have these as components, nor a class some of them as methods. */
  private static final Set<String> OF_OBJECT =
      Set.of(
          "clone", "finalize", "getClass", "hashCode", "notify", "notifyAll", "toString", "wait");

  private JavaNames() {}

  /** Whether a Java name can stand for a WGSL one. */
  public static boolean match(String java, String wgsl) {
    return letters(java).equals(letters(wgsl));
  }

  private static String letters(String name) {
    StringBuilder letters = new StringBuilder();
    name.codePoints()
        .filter(Character::isLetterOrDigit)
        .forEach(c -> letters.appendCodePoint(Character.toLowerCase(Character.toUpperCase(c))));
    return letters.toString();
  }

  /**
   * For each Java name, the position of the WGSL name that it stands for, or -1. Equal names pair
   * first.
   */
  public static int[] pair(List<String> java, List<String> wgsl) {
    int[] partners = new int[java.size()];
    Set<Integer> taken = new HashSet<>();
    for (int i = 0; i < partners.length; i++) {
      int equal = wgsl.indexOf(java.get(i));
      partners[i] = equal >= 0 && taken.add(equal) ? equal : -1;
    }
    for (int i = 0; i < partners.length; i++) {
      for (int j = 0; partners[i] < 0 && j < wgsl.size(); j++) {
        partners[i] = match(java.get(i), wgsl.get(j)) && taken.add(j) ? j : -1;
      }
    }
    return partners;
  }

  /** Distinct, legal names in camel case, each of which {@link #pair} pairs with its own. */
  public static List<String> variables(List<String> wgsl) {
    return distinct(wgsl, JavaNames::variable);
  }

  /** Distinct, legal names that differ from WGSL's only where they must. */
  public static List<String> methods(List<String> wgsl) {
    return distinct(wgsl, JavaNames::legal);
  }

  private static List<String> distinct(List<String> wgsl, UnaryOperator<String> wanted) {
    Set<String> taken = new HashSet<>(wgsl);
    List<String> names = new ArrayList<>();
    for (String own : wgsl) {
      String name = wanted.apply(own);
      if (!name.equals(own) && taken.contains(name)) {
        name = legal(own);
      }
      while (!name.equals(own) && !taken.add(name)) {
        name += "_";
      }
      names.add(name);
    }
    return names;
  }

  /** A legal name in camel case. */
  public static String variable(String wgsl) {
    String type = type(wgsl);
    int capitals = 0;
    while (capitals < type.length() && Character.isUpperCase(type.charAt(capitals))) {
      capitals++;
    }
    // As in MVPMatrix, whose last capital starts a word.
    boolean word = capitals < type.length() && Character.isLowerCase(type.charAt(capitals));
    int lowered = capitals > 1 && word ? capitals - 1 : capitals;
    String name =
        legal(type.substring(0, lowered).toLowerCase(Locale.ROOT) + type.substring(lowered));
    return match(name, wgsl) ? name : legal(wgsl);
  }

  /** A legal name of words that each start with a capital. */
  public static String type(String wgsl) {
    boolean shouted = wgsl.contains("_") && wgsl.equals(wgsl.toUpperCase(Locale.ROOT));
    StringBuilder name = new StringBuilder();
    for (String word : wgsl.split("[^\\p{L}\\p{N}\\p{M}]+", -1)) {
      if (!word.isEmpty()) {
        int first = word.codePointAt(0);
        String rest = word.substring(Character.charCount(first));
        name.appendCodePoint(Character.toUpperCase(first));
        name.append(shouted ? rest.toLowerCase(Locale.ROOT) : rest);
      }
    }
    return legal(name.toString());
  }

  private static String legal(String wanted) {
    StringBuilder name = new StringBuilder();
    wanted
        .codePoints()
        .forEach(c -> name.appendCodePoint(Character.isJavaIdentifierPart(c) ? c : '_'));
    if (name.isEmpty() || !Character.isJavaIdentifierStart(name.codePointAt(0))) {
      name.insert(0, '_');
    }
    String text = name.toString();
    return SourceVersion.isKeyword(text) || OF_OBJECT.contains(text) ? text + "_" : text;
  }
}
