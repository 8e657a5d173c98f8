package dev.shadegrown.processor.emit.web;

import dev.shadegrown.processor.ir.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds "default 2" and "from 0 to 4" in the Javadoc of one value. Those words also occur in plain
 * sentences, so it complains only of what looks like a hint.
 */
final class HintParser {
  private static final Pattern DEFAULT =
      Pattern.compile(
          "(?i)(\\b(?:the|an?|no|its|by) )?\\bdefaults?\\b(?: value)?( ?[:=]| (?:to|is|of)\\b)? ?");
  private static final Pattern BY_DEFAULT =
      Pattern.compile("(?i)(?<![^ (])(\\w*+\\([^()]*+\\)|[^ (]++) by default");
  private static final Pattern RANGE = Pattern.compile("(?i)\\b(?:from|between) ");

  /** A unit or a remark may follow the first end, as in "from 0 (cold) to 1". */
  private static final Pattern RANGE_MIDDLE =
      Pattern.compile("(?i)°?(?: \\([^()]*+\\)| \\p{L}++)?? (?:up to|to|and|through) | ?\\.\\. ?");

  private static final Pattern LIKE_A_VALUE =
      Pattern.compile("[-−+#.]?\\d|[(\\[{#]|new |\\w++[.(]\\S|[^ ;,]++(?:$|[;,])|[^ ;,]*[.)] ");
  private static final Pattern LIKE_A_RANGE =
      Pattern.compile("((?:\\w*+\\([^()]*+\\)|[^ ;])++) (?:to|and) ([^ ;]++)");
  private static final Pattern LIKE_A_NUMBER = Pattern.compile("\\d|\\b[A-Z_]{2,}\\b");

  private final String text;
  private final Type type;
  private final int elements;
  private final @Nullable ValueParser values;
  private @Nullable String badDefault;
  private @Nullable String badRange;
  private @Nullable List<Double> initial;
  private @Nullable List<Double> min;
  private @Nullable List<Double> max;

  HintParser(String plainDoc, Type declared) {
    text = plainDoc.replace("`", "").replaceAll("\\s+", " ");
    Type element = declared;
    int count = 1;
    while (element instanceof Type.Array array) {
      count *= array.length();
      element = array.element();
    }
    type = element;
    elements = count;
    values = type instanceof Type.Struct ? null : new ValueParser(type, text);
    readRange();
    readDefault();
    keepDefaultInRange();
  }

  /** What looked like a default and could not be used, or else what looked like a range. */
  @Nullable String complaint(boolean needsRange) {
    return badDefault == null && needsRange ? badRange : badDefault;
  }

  boolean statesDefault() {
    return initial != null;
  }

  boolean statesRange() {
    return min != null;
  }

  /** The stated default; else the middle of the range, or for a matrix the identity. */
  InputHint hint(@Nullable InputSource source, boolean automatic) {
    List<Double> start = initial;
    if (start == null && type instanceof Type.Matrix matrix) {
      start = ValueParser.diagonal(matrix, 1);
    } else if (start == null && min != null && max != null && values != null) {
      start = new ArrayList<>();
      for (int i = 0; i < min.size(); i++) {
        double middle = min.get(i) / 2 + max.get(i) / 2;
        start.add(values.isWhole() ? Math.floor(middle + 0.5) : middle);
      }
    } else if (start == null && source != null && !automatic) {
      start = List.of(1.0);
    }
    return new InputHint(start, min, max, source, automatic);
  }

  private void readDefault() {
    String unread = null;
    for (Matcher word = DEFAULT.matcher(text); word.find(); ) {
      initial = read(word.end(), elements);
      if (initial != null) {
        return;
      }
      boolean stated = word.group(2) != null && !"by ".equalsIgnoreCase(word.group(1));
      if (stated || (word.group(1) == null && startsAt(LIKE_A_VALUE, word.end()) != null)) {
        unread = clauseAt(word.start());
      }
    }
    for (Matcher words = BY_DEFAULT.matcher(text); initial == null && words.find(); ) {
      initial = read(words.start(), elements);
    }
    if (initial == null && unread != null) {
      badDefault = "\"" + unread + "\" is not a value that it can have; " + advice();
    }
  }

  private void readRange() {
    if (type instanceof Type.Enumeration || values == null) {
      return;
    }
    String unread = null;
    for (Matcher word = RANGE.matcher(text); word.find(); ) {
      List<Double> first = read(word.end(), 1);
      Matcher middle = first == null ? null : startsAt(RANGE_MIDDLE, values.end());
      List<Double> second = middle == null ? null : read(middle.end(), 1);
      if (first != null && second != null) {
        min = new ArrayList<>();
        max = new ArrayList<>();
        for (int i = 0; i < first.size(); i++) {
          min.add(Math.min(first.get(i), second.get(i)));
          max.add(Math.max(first.get(i), second.get(i)));
        }
        return;
      }
      Matcher ends = startsAt(LIKE_A_RANGE, word.end());
      if (middle != null || (ends != null && LIKE_A_NUMBER.matcher(ends.group()).find())) {
        unread = clauseAt(word.start());
      }
    }
    if (unread != null) {
      badRange =
          "\"%s\" is not a range of values that it can have; write two numbers, as in \"from 0 to 4\""
              .formatted(unread);
    }
  }

  private void keepDefaultInRange() {
    if (initial == null || min == null || max == null) {
      return;
    }
    List<Double> kept = new ArrayList<>();
    boolean outside = false;
    for (int i = 0; i < initial.size(); i++) {
      double least = min.get(i % min.size());
      double most = max.get(i % max.size());
      outside |= initial.get(i) < least || initial.get(i) > most;
      kept.add(Math.max(least, Math.min(most, initial.get(i))));
    }
    initial = kept;
    if (outside) {
      badDefault = "the default is outside the range; change one of them";
    }
  }

  private @Nullable List<Double> read(int from, int count) {
    return values == null ? null : values.read(from, count);
  }

  private @Nullable Matcher startsAt(Pattern pattern, int from) {
    Matcher matcher = pattern.matcher(text).region(from, Math.min(text.length(), from + 200));
    return matcher.lookingAt() ? matcher : null;
  }

  private String clauseAt(int start) {
    return text.substring(start, Math.min(text.length(), start + 60)).split(";|\\. ", 2)[0];
  }

  private String advice() {
    if (type instanceof Type.Struct struct) {
      return "state a default for each member, in the Javadoc of " + struct.name();
    }
    if (type instanceof Type.Enumeration enumeration) {
      return "name one of " + String.join(", ", enumeration.constants());
    }
    if (type.scalar() == Type.Scalar.BOOL) {
      return "write true or false";
    }
    String noun = values != null && values.isWhole() ? "whole number" : "number";
    int parts = ValueParser.partsOf(type);
    return parts == 1
        ? "write a " + noun + ", as in \"default 2\""
        : "write one " + noun + ", or " + parts + " in parentheses";
  }
}
