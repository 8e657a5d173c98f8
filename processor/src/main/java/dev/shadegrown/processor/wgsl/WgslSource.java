package dev.shadegrown.processor.wgsl;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The text of one module, which is that of one or more files in order. Positions index it. */
public final class WgslSource {
  /** The most bytes in a file. */
  public static final int MAX_BYTES = 4 << 20;

  private static final int QUOTED_CHARS = 160;

  /** One file, with no byte-order mark and with line feeds alone. */
  public record File(String name, String text) {
    public File {
      text = text.substring(text.startsWith("\uFEFF") ? 1 : 0);
      text = text.replace("\r\n", "\n").replace('\r', '\n');
      text = text.endsWith("\n") ? text : text + "\n";
    }

    /** Reads a file that messages will call {@code name}. */
    public static File read(Path path, String name) throws IOException {
      try (InputStream in = Files.newInputStream(path)) {
        byte[] bytes = in.readNBytes(MAX_BYTES + 1);
        if (bytes.length > MAX_BYTES) {
          throw new WgslSource(List.of(new File(name, "")))
              .error(0, "a WGSL file can have at most 4 MiB; keep large tables in a buffer");
        }
        return new File(name, new String(bytes, UTF_8));
      }
    }
  }

  private final List<File> files;
  private final String text;
  private final int[] fileStarts;
  private final int[] lineStarts;

  WgslSource(List<File> files) {
    this.files = List.copyOf(files);
    StringBuilder joined = new StringBuilder();
    fileStarts = new int[files.size()];
    for (int i = 0; i < fileStarts.length; i++) {
      fileStarts[i] = joined.length();
      joined.append(files.get(i).text());
    }
    String all = joined.toString();
    text = all;
    lineStarts =
        IntStream.range(0, all.length()).filter(i -> i == 0 || all.charAt(i - 1) == '\n').toArray();
  }

  static WgslSource of(String name, String text) {
    return new WgslSource(List.of(new File(name, text)));
  }

  public List<File> files() {
    return files;
  }

  public String text() {
    return text;
  }

  /** The names of its files, for a message. */
  public String name() {
    return String.join(" + ", files.stream().map(File::name).toList());
  }

  /** The file and the line of a position, as in {@code blur.wgsl:12}. */
  public String locate(int position) {
    int file = floor(fileStarts, position);
    int line = floor(lineStarts, position) - floor(lineStarts, fileStarts[file]) + 1;
    return files.get(file).name() + ":" + line;
  }

  int column(int position) {
    return text.codePointCount(lineStarts[floor(lineStarts, position)], position) + 1;
  }

  /** Lines that end a message, and show the place that it is about. */
  public String note(int position) {
    return "\n" + locate(position) + ": note: in the WGSL\n" + quote(position);
  }

  /** The line of a position, and under it a caret. */
  String quote(int position) {
    int at = Math.min(position, text.length() - 1);
    int start = Math.max(lineStarts[floor(lineStarts, at)], at - QUOTED_CHARS);
    int end = Math.min(text.indexOf('\n', at), at + QUOTED_CHARS);
    String before = printable(text.substring(start, at)).stripLeading();
    String line = before + printable(text.substring(at, end)).stripTrailing();
    return "    " + line + "\n    " + " ".repeat(before.codePointCount(0, before.length())) + "^";
  }

  /** An error at a position. */
  public WgslException error(int position, String problem) {
    return new WgslException(this, Math.min(position, text.length() - 1), problem);
  }

  private static String printable(String part) {
    return part.replaceAll("[\\p{Cc}\\p{Cf}\\p{Cs}\\p{Zl}\\p{Zp}]", " ");
  }

  private static int floor(int[] starts, int position) {
    int found = Arrays.binarySearch(starts, position);
    return found >= 0 ? found : -found - 2;
  }
}
