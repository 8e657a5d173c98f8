package dev.shadegrown.processor.emit.web;

import dev.shadegrown.processor.ir.JavaName;
import dev.shadegrown.processor.ir.Program;
import dev.shadegrown.processor.ir.ShaderDecl;
import dev.shadegrown.processor.ir.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What the page shows of a shader, beyond what its module has. A summary is also read back from the
 * export's folder, where the last three parts may be missing.
 *
 * @param docs by the keys of {@link InputHints#byKey}
 * @param methods the name in JavaScript of each compute entry
 */
public record ShaderSummary(
    String doc,
    String java,
    Map<String, String> docs,
    @Nullable Map<String, InputHint> hints,
    @Nullable Map<String, String> methods,
    @Nullable Map<String, VertexCounts.Count> vertexCounts) {

  /** Summarises a shader as the front end read it. */
  public static ShaderSummary of(Program program, String javaSource, InputHints hints) {
    ShaderDecl decl = program.decl();
    return new ShaderSummary(
        Javadoc.plain(decl.doc()),
        javaSource.replace("\t", "  ").stripIndent(),
        docs(decl),
        hints.byKey(),
        Entries.methodNames(decl),
        VertexCounts.of(program));
  }

  private static Map<String, String> docs(ShaderDecl decl) {
    Map<String, String> docs = new TreeMap<>();
    List<Type.Struct> structs = new ArrayList<>(decl.hostClasses().keySet());
    for (ShaderDecl.Component component : decl.components()) {
      if (component instanceof ShaderDecl.Group group) {
        structs.addAll(group.hostClasses().keySet());
        group
            .bindings()
            .forEach(each -> docs.put(group.name() + "." + each.name(), each.variable().doc()));
      } else {
        docs.put(component.name(), ((ShaderDecl.Binding) component).variable().doc());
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
    return docs;
  }
}
