package dev.shadegrown.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.zip.CRC32;

/**
 * A declaration, and the copies of its WGSL beside it. The declaration's last line has a checksum
 * of each as it was written, which tells a later import whether anyone has edited it.
 */
record ImportedFiles(Path declaration, List<Path> originals) {
  private static final String MARK = "// For importing again: ";

  /** Writes them all, unless that would lose an edit. */
  void write(String java) throws IOException {
    String old = Files.exists(declaration) ? text(declaration) : null;
    int mark = old == null ? -1 : old.lastIndexOf(MARK);
    List<String> known =
        old == null || mark < 0
            ? List.of()
            : List.of(old.substring(mark + MARK.length()).stripTrailing().split(" ", -1));
    if (old != null
        && (mark < 0
            || !known.stream().allMatch(sum -> sum.matches("\\p{XDigit}{8}"))
            || !known.contains(checksum(old.substring(0, mark))))) {
      throw edited(declaration);
    }
    List<String> sums = new ArrayList<>(List.of(checksum(java)));
    for (Path original : originals) {
      Path copy = copyOf(original);
      if (old != null && !old.contains('"' + copy.getFileName().toString().replace("\"", "\\\""))) {
        throw new UserError(
            declaration + " declares other files; give this one a class of its own with --name");
      }
      String text = text(original);
      sums.add(checksum(text));
      if (Files.exists(copy) && !text(copy).equals(text) && !known.contains(checksum(text(copy)))) {
        throw edited(copy);
      }
    }
    Files.createDirectories(declaration.toAbsolutePath().getParent());
    for (Path original : originals) {
      Files.copy(original, copyOf(original), REPLACE_EXISTING);
    }
    Files.writeString(declaration, java + "\n" + MARK + String.join(" ", sums) + "\n");
  }

  private Path copyOf(Path original) {
    return declaration.resolveSibling(original.getFileName());
  }

  private static UserError edited(Path file) {
    return new UserError(
        file
            + " has been edited, or is not from this import, so nothing was written; import into"
            + " another folder and compare, or delete it first");
  }

  /** Git and editors change line endings, which is no edit. */
  private static String text(Path file) throws IOException {
    return new String(Files.readAllBytes(file), UTF_8).replace("\r\n", "\n");
  }

  private static String checksum(String text) {
    CRC32 sum = new CRC32();
    sum.update(text.stripTrailing().getBytes(UTF_8));
    return HexFormat.of().toHexDigits((int) sum.getValue());
  }
}
