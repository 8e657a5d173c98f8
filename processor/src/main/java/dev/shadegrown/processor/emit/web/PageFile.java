package dev.shadegrown.processor.emit.web;

import com.google.gson.Gson;
import dev.shadegrown.processor.ir.JavaName;
import dev.shadegrown.processor.ir.ShaderDecl;
import dev.shadegrown.processor.ir.Type;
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
          "dom", "modules", "code", "tables", "controls", "backends", "preview", "usage", "main");
  private static final Pattern GAP = Pattern.compile("/\\* (style|data|script) \\*/");

  private record Shader(String name, String packageName, String module, Unit.About about) {}

  private record Data(List<Shader> shaders, Map<String, String> modules) {}

  private PageFile() {}

  static Unit.About about(ShaderDecl decl, String javaSource) {
    Map<String, String> docs = new TreeMap<>();
    decl.bindings().forEach(binding -> docs.put(binding.name(), binding.variable().doc()));
    List<Type.Struct> structs = new ArrayList<>(decl.hostClasses().keySet());
    for (ShaderDecl.Component component : decl.components()) {
      if (component instanceof ShaderDecl.Group group) {
        structs.addAll(group.hostClasses().keySet());
      }
    }
    for (Type.Struct struct : structs) {
      JavaName java = struct.java();
      if (java != null) {
        struct
            .members()
            .forEach(member -> docs.put(java.binary() + "/" + member.name(), member.doc()));
      }
    }
    docs.values().removeIf(String::isEmpty);
    docs.replaceAll((name, doc) -> Javadoc.plain(doc));
    String java = javaSource.replace("\t", "  ").stripIndent();
    return new Unit.About(Javadoc.plain(decl.doc()), java, docs);
  }

  /** {@code stems} has the path of each unit's files, by its class's name. */
  static String write(Collection<Unit> units, Map<String, String> stems, Map<String, String> files)
      throws IOException {
    List<Shader> shaders = new ArrayList<>();
    for (Unit unit : units) {
      Unit.About about = unit.about();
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
