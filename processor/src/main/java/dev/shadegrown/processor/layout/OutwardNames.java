package dev.shadegrown.processor.layout;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.ShaderDecl;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.names.Namer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The names that a host sees. Those of both targets must all be given before GLSL's own. */
final class OutwardNames {
  private final Namer namer = Namer.module();
  private final Map<Variable, String> variables = new HashMap<>();
  private final Map<String, String> entries = new HashMap<>();
  private final Map<String, String> ports = new HashMap<>();
  private final Set<String> shared = new LinkedHashSet<>();
  private final Set<String> glsl = new LinkedHashSet<>();

  /** Names the user's globals and entries, and then the generated globals. */
  OutwardNames(List<Variable> declared, List<ShaderDecl.Entry> methods, List<Variable> generated) {
    List<String> wanted = new ArrayList<>(Lists.map(declared, Variable::name));
    wanted.addAll(Lists.map(methods, ShaderDecl.Entry::name));
    for (Variable variable : declared) {
      if (variable.kind() == Variable.Kind.OVERRIDE && variable.type() == Type.Scalar.DOUBLE) {
        Namer.wordsOf(namer.copy().claim(variable.name()))
            .forEach(word -> namer.reserve(share(word)));
      }
    }
    Iterator<String> claimed = namer.claimAll(wanted).iterator();

    declared.forEach(variable -> variables.put(variable, share(claimed.next())));
    for (ShaderDecl.Entry entry : methods) {
      String name = claimed.next();
      // Only GLSL reserves main, and there it is what every entry is called.
      entries.put(entry.name(), share(entry.name().equals("main") ? "main" : name));
    }
    generated.forEach(variable -> variables.put(variable, share(namer.claim(variable.name()))));
  }

  private String share(String name) {
    shared.add(name);
    return name;
  }

  String of(Variable variable) {
    return requireNonNull(variables.get(variable));
  }

  String of(ShaderDecl.Entry entry) {
    return requireNonNull(entries.get(entry.name()));
  }

  /** A new name that only GLSL declares. */
  String glsl(String wanted) {
    String name = namer.claim(wanted);
    glsl.add(name);
    return name;
  }

  /** The GLSL name of a port; entries are separate files, so they share it. */
  String port(String wanted) {
    return ports.computeIfAbsent(wanted, this::glsl);
  }

  Set<String> sharedNames() {
    return Collections.unmodifiableSet(shared);
  }

  Set<String> glslNames() {
    return Collections.unmodifiableSet(glsl);
  }
}
