package dev.shadegrown.processor.wgsl;

import dev.shadegrown.processor.wgsl.Scopes.Local;
import dev.shadegrown.processor.wgsl.WgslFile.Pair;
import dev.shadegrown.processor.wgsl.WgslFile.Write;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds what declarations reach, by WGSL's rule that to name a thing is to use it. */
final class CallGraph {
  /** A texture and a sampler, each of which is a binding or a parameter. */
  private record Meeting(Local texture, Local sampler) {}

  private final Map<String, Declaration> declared;

  /** By function, the meetings that its callers' arguments complete. */
  private final Map<String, Set<Meeting>> open = new HashMap<>();

  private final Map<String, Set<Pair>> pairs = new HashMap<>();

  CallGraph(DeclarationOrder order) {
    declared = order.byName;
    for (Declaration caller : order.sorted) {
      caller.uses.calls.forEach(call -> follow(caller.name(), call));
    }
  }

  private void follow(String caller, Expression.Call call) {
    String callee = call.callee().text();
    List<Expression> arguments = call.arguments();
    Declaration function = declared.get(callee);
    if (function != null) {
      if (function.fields.size() == arguments.size()) {
        for (Meeting meeting : open.getOrDefault(callee, Set.of())) {
          add(caller, passed(meeting.texture, arguments), passed(meeting.sampler, arguments));
        }
      }
    } else if (callee.startsWith("textureSample") || callee.startsWith("textureGather")) {
      // A gather may start with its component.
      for (int i = 0; i < 2 && i + 1 < arguments.size(); i++) {
        add(caller, Local.of(arguments.get(i)), Local.of(arguments.get(i + 1)));
      }
    }
  }

  private static Local passed(Local inCallee, List<Expression> arguments) {
    return inCallee.parameter() < 0 ? inCallee : Local.of(arguments.get(inCallee.parameter()));
  }

  private void add(String function, Local texture, Local sampler) {
    if (texture.global() != null && sampler.global() != null) {
      pairs
          .computeIfAbsent(function, key -> new LinkedHashSet<>())
          .add(new Pair(texture.global(), sampler.global()));
    } else if (mayBeBinding(texture) && mayBeBinding(sampler)) {
      open.computeIfAbsent(function, key -> new LinkedHashSet<>())
          .add(new Meeting(texture, sampler));
    }
  }

  private boolean mayBeBinding(Local local) {
    Declaration global = local.global() == null ? null : declared.get(local.global());
    return local.parameter() >= 0 || (global != null && global.attribute("binding") != null);
  }

  WgslFile.Reached reach(Collection<String> roots) {
    Set<String> names = new HashSet<>();
    Set<String> predeclared = new HashSet<>();
    Set<Pair> met = new LinkedHashSet<>();
    Set<Write> writes = new HashSet<>();
    Deque<String> pending = new ArrayDeque<>(roots);
    while (!pending.isEmpty()) {
      String name = pending.remove();
      Declaration declaration = declared.get(name);
      if (declaration == null) {
        predeclared.add(name);
      } else if (names.add(name)) {
        declaration.uses.names.forEach(used -> pending.add(used.text()));
        declaration.uses.written.forEach(place -> addWrite(place, writes));
        met.addAll(pairs.getOrDefault(name, Set.of()));
      }
    }
    return new WgslFile.Reached(names, predeclared, met, writes);
  }

  /** A place that is reached through a pointer was noted where that pointer was made. */
  private static void addWrite(Expression place, Set<Write> writes) {
    Expression root = place.bare();
    String member = null;
    while (root instanceof Expression.Access access) {
      Expression.Step first = access.steps().get(0);
      member = first.index() == null ? first.token().text() : null;
      root = access.base().bare();
    }
    if (root instanceof Expression.Name name && name.local() == null) {
      writes.add(new Write(name.text(), member));
    }
  }
}
