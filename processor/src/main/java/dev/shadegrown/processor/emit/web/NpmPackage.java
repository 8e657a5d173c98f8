package dev.shadegrown.processor.emit.web;

import com.google.gson.GsonBuilder;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The files that make the export an npm package of this name and version. */
public record NpmPackage(String name, String version) {
  /** Says what {@link #parse} takes. */
  public static final String FORM =
      "a package's name in lower case, and maybe its version, as in @acme/shaders@1.2.0";

  /** The stems of its own files, which no shader's may share. */
  static final List<String> STEMS = List.of("index", "package");

  private static final String WORD = "[a-z0-9][a-z0-9._-]*";
  private static final String NUMBER = "(?:0|[1-9]\\d{0,14})";
  private static final Pattern SPECIFIER =
      Pattern.compile(
          "((?:@%1$s/)?%1$s)(?:@(%2$s\\.%2$s\\.%2$s(?:-[0-9A-Za-z.-]+)?(?:\\+[0-9A-Za-z.-]+)?))?"
              .formatted(WORD, NUMBER));
  private static final int LONGEST_NAME = 214;

  /** Reads {@code name} or {@code name@version}; null if npm would refuse it. */
  public static @Nullable NpmPackage parse(String specifier) {
    Matcher parts = SPECIFIER.matcher(specifier);
    return parts.matches() && parts.group(1).length() <= LONGEST_NAME
        ? new NpmPackage(parts.group(1), parts.group(2) == null ? "0.0.0" : parts.group(2))
        : null;
  }

  /**
   * Adds the package's own files to those that it publishes.
   *
   * @param stems the path of each module, without its extension
   */
  void addTo(Map<String, String> files, Collection<String> stems) {
    StringBuilder index = new StringBuilder(WebExport.HEADER);
    Map<String, Object> exports = new TreeMap<>(Map.of("./package.json", "./package.json"));
    // Neither the page nor the export's record is among these, since both hold Java source.
    for (String file : files.keySet()) {
      if (!file.endsWith(".d.ts")) {
        exports.put("./" + file, "./" + file);
      }
    }
    for (String stem : new TreeSet<>(stems)) {
      String alias = stem.replace('.', '_').replace('/', '_');
      index.append("export * as " + alias + " from " + Js.string("./" + stem + ".js") + ";\n");
      exports.put("./" + stem, module(stem));
    }
    exports.put(".", module("index"));
    files.put("index.js", index.toString());
    files.put("index.d.ts", index.toString());

    Map<String, Object> json = new LinkedHashMap<>();
    json.put("name", name);
    json.put("version", version);
    json.put("type", "module");
    json.put("sideEffects", false);
    json.put("types", "./index.d.ts");
    json.put("exports", exports);
    json.put("files", List.copyOf(files.keySet()));
    files.put("package.json", new GsonBuilder().setPrettyPrinting().create().toJson(json) + "\n");
  }

  /** Conditions are tried in order, and TypeScript's must come first. */
  private static Map<String, String> module(String stem) {
    Map<String, String> conditions = new LinkedHashMap<>();
    conditions.put("types", "./" + stem + ".d.ts");
    conditions.put("default", "./" + stem + ".js");
    return conditions;
  }
}
