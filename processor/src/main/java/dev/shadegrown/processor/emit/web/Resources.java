package dev.shadegrown.processor.emit.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;

/** Reads the files that are the same in every export. */
final class Resources {
  private Resources() {}

  static String text(String name) throws IOException {
    try (InputStream in = requireNonNull(Resources.class.getResourceAsStream(name), name)) {
      return new String(in.readAllBytes(), UTF_8).replace("\r\n", "\n");
    }
  }

  /** Joins modules that import only each other into one. Their top-level names must differ. */
  static String bundle(String folder, List<String> modules) throws IOException {
    StringBuilder all = new StringBuilder();
    for (String module : modules) {
      String code = text(folder + "/" + module + ".js");
      all.append('\n').append(code.replaceAll("(?m)^import [^;]+;\n+", ""));
    }
    return all.toString();
  }
}
