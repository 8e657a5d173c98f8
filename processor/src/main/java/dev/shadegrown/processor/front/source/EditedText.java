package dev.shadegrown.processor.front.source;

import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** A file's text with some parts replaced. Every line keeps its number. */
final class EditedText {
  private record Edit(int end, String text) {}

  private final String original;
  private final NavigableMap<Integer, Edit> edits = new TreeMap<>();

  EditedText(String original) {
    this.original = original;
  }

  String original() {
    return original;
  }

  /** Replaces a range, along with the earlier edits that start in it. */
  void replace(int start, int end, String text) {
    edits.subMap(start, end).clear();
    String lineBreaks = original.substring(start, end).replaceAll("[^\r\n]", "");
    edits.put(start, new Edit(end, text.replaceAll("\\s*[\r\n]\\s*", " ") + lineBreaks));
  }

  String edited() {
    if (edits.isEmpty()) {
      return original;
    }
    StringBuilder text = new StringBuilder();
    int at = 0;
    for (Map.Entry<Integer, Edit> edit : edits.entrySet()) {
      text.append(original, at, edit.getKey()).append(edit.getValue().text);
      at = edit.getValue().end;
    }
    return text.append(original, at, original.length()).toString();
  }

  /** Where an offset of the edited text is in the original. New text is where its edit starts. */
  int originalOffset(int offset) {
    int shift = 0;
    for (Map.Entry<Integer, Edit> edit : edits.entrySet()) {
      int start = edit.getKey();
      int length = edit.getValue().text.length();
      if (offset - shift < start + length) {
        return Math.min(offset - shift, start);
      }
      shift += length - (edit.getValue().end - start);
    }
    return offset - shift;
  }
}
