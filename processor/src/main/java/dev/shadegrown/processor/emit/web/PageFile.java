package dev.shadegrown.processor.emit.web;

import com.google.gson.Gson;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Writes the page. It holds a copy of every module, since a page that is opened as a file may not
 * load others.
 */
final class PageFile {
  private static final List<String> SCRIPTS =
      List.of(
          "dom",
          "modules",
          "code",
          "tables",
          "stages",
          "hints",
          "fields",
          "controls",
          "backends",
          "bindings",
          "animation",
          "preview",
          "outline",
          "navigation",
          "main");
  private static final Pattern GAP = Pattern.compile("/\\* (style|data|script) \\*/");

  private record Shader(String name, String packageName, String module, ShaderSummary about) {}

  private record Data(List<Shader> shaders, Map<String, String> modules) {}

  private PageFile() {}

  /** {@code stems} has the path of each unit's files, by its class's name. */
  static String write(Collection<Unit> units, Map<String, String> stems, Map<String, String> files)
      throws IOException {
    List<Shader> shaders = new ArrayList<>();
    for (Unit unit : units) {
      ShaderSummary about = unit.about();
      if (about != null) {
        shaders.add(
            new Shader(
                unit.name(), unit.packageName(), stems.get(unit.className()) + ".js", about));
      }
    }
    Map<String, String> modules = new TreeMap<>(files);
    modules.keySet().removeIf(path -> !path.endsWith(".js"));
    // Gson escapes angle brackets, so nothing in the data can end its element.
    Map<String, String> parts =
        Map.of(
            "style", Resources.text("page/style.css"),
            "data", new Gson().toJson(new Data(shaders, modules)),
            "script", Resources.bundle("page", SCRIPTS));
    return GAP.matcher(Resources.text("page/index.html"))
        .replaceAll(gap -> Matcher.quoteReplacement(parts.get(gap.group(1))));
  }
}
