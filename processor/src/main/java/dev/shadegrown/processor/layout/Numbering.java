package dev.shadegrown.processor.layout;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.processor.analyse.ArrayAddressing;
import dev.shadegrown.processor.diagnostic.Diagnostic;
import dev.shadegrown.processor.diagnostic.Diagnostics;
import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.ShaderDecl;
import dev.shadegrown.processor.ir.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;

/** Gives each binding its group and its number. */
final class Numbering {
  /** A group and a binding number. */
  record Position(int group, int binding) {}

  private final Diagnostics diagnostics;
  private final Map<Integer, ShaderDecl.Group> shared = new HashMap<>();
  private final Map<Position, Variable> taken = new HashMap<>();
  private final Map<Variable, Position> positions = new HashMap<>();
  private final Map<Integer, Integer> nextBinding = new HashMap<>();

  /**
   * Numbers the declared bindings, then the tables of rows in their arrays' groups, and then the
   * generated ones. Those that are {@code optional} come after all others of their group, so that
   * leaving them out moves no other.
   */
  Numbering(
      List<ShaderDecl.Component> components,
      Map<Variable, ArrayAddressing.Nested> nested,
      List<Variable> generated,
      List<Variable> optional,
      Diagnostics diagnostics) {
    this.diagnostics = diagnostics;
    List<ShaderDecl.Group> groups = new ArrayList<>();
    List<ShaderDecl.Binding> own = new ArrayList<>();
    for (ShaderDecl.Component component : components) {
      if (component instanceof ShaderDecl.Group group) {
        groups.add(group);
      } else if (component instanceof ShaderDecl.Binding binding
          && binding.variable().kind() == Variable.Kind.BINDING) {
        own.add(binding);
      }
    }
    Map<ShaderDecl.Binding, Integer> groupOf = placeGroups(groups, own);
    int defaultGroup = freeGroup(Set.of());
    for (ShaderDecl.Binding binding : own) {
      int number = Objects.requireNonNullElse(binding.options().group(), defaultGroup);
      ShaderDecl.Group occupant = shared.get(number);
      if (occupant != null) {
        occupied(
            binding.variable().span(),
            number,
            occupant,
            "move " + binding.name() + " into that record, or ");
      }
      groupOf.put(binding, occupant == null ? number : defaultGroup);
    }
    groupOf.forEach(this::pin);
    groupOf.forEach((binding, group) -> place(binding.variable(), group));
    nested.forEach((array, parts) -> place(parts.starts(), of(array).group()));
    generated.forEach(variable -> place(variable, defaultGroup));
    for (Position position : taken.keySet()) {
      nextBinding.merge(position.group(), position.binding() + 1, Math::max);
    }
    optional.forEach(variable -> place(variable, defaultGroup));
  }

  /** Numbers bindings in a group after all others. */
  void addGroup(List<Variable> bindings) {
    int group = 0;
    for (Position position : taken.keySet()) {
      group = Math.max(group, position.group() + 1);
    }
    for (Variable binding : bindings) {
      place(binding, group);
    }
  }

  Position of(Variable binding) {
    return requireNonNull(positions.get(binding));
  }

  private Map<ShaderDecl.Binding, Integer> placeGroups(
      List<ShaderDecl.Group> groups, List<ShaderDecl.Binding> own) {
    for (ShaderDecl.Group group : groups) {
      Integer pinned = group.group();
      ShaderDecl.Group occupant = pinned == null ? null : shared.putIfAbsent(pinned, group);
      if (pinned != null && occupant != null) {
        occupied(group.span(), pinned, occupant, "");
      }
    }
    Set<Integer> pinnedByBindings = new HashSet<>();
    own.forEach(binding -> pinnedByBindings.add(binding.options().group()));
    for (ShaderDecl.Group group : groups) {
      if (!shared.containsValue(group)) {
        shared.put(freeGroup(pinnedByBindings), group);
      }
    }
    Map<ShaderDecl.Binding, Integer> groupOf = new LinkedHashMap<>();
    new TreeMap<>(shared)
        .forEach(
            (number, group) -> group.bindings().forEach(binding -> groupOf.put(binding, number)));
    return groupOf;
  }

  private int freeGroup(Set<Integer> avoided) {
    int number = 0;
    while (shared.containsKey(number) || avoided.contains(number)) {
      number++;
    }
    return number;
  }

  private void occupied(Span at, int number, ShaderDecl.Group occupant, String alternative) {
    diagnostics.error(
        InterfaceTag.SLOT,
        at,
        "group "
            + number
            + " is all taken by "
            + occupant.name()
            + "; "
            + alternative
            + "change or remove a @Group",
        new Diagnostic.Note(occupant.span(), occupant.name() + " is pinned here"));
  }

  private void pin(ShaderDecl.Binding binding, int group) {
    Integer number = binding.options().binding();
    if (number == null) {
      return;
    }
    Position position = new Position(group, number);
    Variable other = taken.putIfAbsent(position, binding.variable());
    if (other == null) {
      positions.put(binding.variable(), position);
    } else {
      diagnostics.error(
          InterfaceTag.SLOT,
          binding.variable().span(),
          binding.name()
              + " and "
              + other.name()
              + " are both pinned to group "
              + group
              + ", binding "
              + number
              + "; change or remove a @Binding",
          new Diagnostic.Note(other.span(), other.name() + " is pinned here"));
    }
  }

  private void place(Variable variable, int group) {
    while (!positions.containsKey(variable)) {
      Position position = new Position(group, nextBinding.merge(group, 1, Integer::sum) - 1);
      if (taken.putIfAbsent(position, variable) == null) {
        positions.put(variable, position);
      }
    }
  }
}
