package dev.shadegrown.processor.emit.web;

import static java.util.stream.Collectors.joining;

import dev.shadegrown.Stage;
import dev.shadegrown.processor.diagnostic.Diagnostics;
import dev.shadegrown.processor.diagnostic.JavadocTag;
import dev.shadegrown.processor.ir.JavaName;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.ShaderDecl;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Variable;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * What the names and the Javadoc of a shader's values say about previewing it. The exported page
 * and the previewer both take it from here, so that they agree.
 */
public final class InputHints {
  private final ShaderDecl decl;
  private final Diagnostics diagnostics;
  private final Map<String, InputHint> hints = new TreeMap<>();
  private final Set<Type.Struct> seen = new HashSet<>();

  /** Reads the hints of each plain value, constant and uniform, and warns of unusable ones. */
  public InputHints(ShaderDecl decl, Diagnostics diagnostics) {
    this.decl = decl;
    // Only a shader with a picture has controls, so any other's Javadoc is only prose.
    boolean draws = Lists.any(decl.entries(), entry -> entry.stage() == Stage.FRAGMENT);
    this.diagnostics = draws ? diagnostics : new Diagnostics();
    List<Variable> own = new ArrayList<>();
    for (ShaderDecl.Component component : decl.components()) {
      if (component instanceof ShaderDecl.Group group) {
        read(group.name() + ".", values(group.bindings()));
      } else {
        own.addAll(values(List.of((ShaderDecl.Binding) component)));
      }
    }
    read("", own);
  }

  /**
   * The hints by key: a component's name; a group's name, a dot and its member's; or a struct's
   * binary name, a slash and its member's.
   */
  Map<String, InputHint> byKey() {
    return hints;
  }

  /**
   * A line for each component, in order: its name, and then its source or its numbers, if any. The
   * words are separated by spaces.
   */
  public String text() {
    StringBuilder text = new StringBuilder();
    Set<String> materials = new HashSet<>();
    for (ShaderDecl.Component component : decl.components()) {
      InputHint hint = hints.get(component.name());
      if (component instanceof ShaderDecl.Binding binding && !binding.materials().isEmpty()) {
        String material = binding.materials().get(0).path();
        text.append(materials.add(material) ? material + '\n' : "");
        continue;
      }
      text.append(component.name());
      if (hint != null && hint.automatic()) {
        text.append(' ').append(hint.source());
      } else if (hint != null && hint.initial() != null) {
        text.append(hint.initial().stream().map(number -> " " + number).collect(joining()));
      }
      text.append('\n');
    }
    return text.toString();
  }

  private static List<Variable> values(List<ShaderDecl.Binding> bindings) {
    return bindings.stream()
        .filter(each -> each.variable().kind() != Variable.Kind.BINDING || each.options().uniform())
        .map(ShaderDecl.Binding::variable)
        .toList();
  }

  private void read(String prefix, List<Variable> values) {
    for (Variable value : values) {
      String doc = Javadoc.plain(value.doc());
      HintParser parser = new HintParser(doc, value.type());
      InputSource source = InputSource.of(value.name(), value.type());
      boolean automatic = source != null && !parser.statesDefault();
      if (source != null && InputSource.isAmbiguous(value.name())) {
        automatic &= !parser.statesRange() && source.isMeant(doc, sourcesBeside(value, values));
      }
      hints.put(prefix + value.name(), parser.hint(source, automatic));
      // What is said of the clock or the pointer, such as "from 0 to width", is seldom a hint.
      String complaint = parser.complaint(!automatic);
      if (complaint != null) {
        diagnostics.warning(
            JavadocTag.JAVADOC_HINT,
            value.span(),
            "in the Javadoc of " + value.name() + ", " + complaint);
      }
      readMembers(value.type());
    }
  }

  private void readMembers(Type type) {
    if (type instanceof Type.Array array) {
      readMembers(array.element());
    } else if (type instanceof Type.Struct struct && seen.add(struct)) {
      JavaName java = struct.java();
      read(
          (java == null ? struct.name() : java.binary()) + "/",
          Lists.map(
              struct.members(),
              m -> new Variable(m.name(), m.type(), Variable.Kind.PARAM, m.doc(), m.span())));
    }
  }

  private static Set<InputSource> sourcesBeside(Variable value, List<Variable> values) {
    Set<InputSource> sources = EnumSet.noneOf(InputSource.class);
    for (Variable other : values) {
      InputSource source = InputSource.of(other.name(), other.type());
      if (source != null && !other.equals(value)) {
        sources.add(source);
      }
    }
    return sources;
  }
}
