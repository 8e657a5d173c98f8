package dev.shadegrown.processor.analyse;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.processor.diagnostic.Span;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A value, or a point of control flow, in one function's uniformity graph. It is uniform if all
 * that it depends on is.
 */
final class UniformityNode {
  private final List<UniformityNode> dependants = new ArrayList<>();

  /** For the control flow under a condition, that condition. */
  private final @Nullable Span branch;

  UniformityNode(@Nullable Span branch) {
    this.branch = branch;
  }

  /** A node that depends on all of these. */
  static UniformityNode of(UniformityNode... dependencies) {
    UniformityNode node = new UniformityNode(null);
    for (UniformityNode dependency : dependencies) {
      node.dependOn(dependency);
    }
    return node;
  }

  void dependOn(UniformityNode dependency) {
    dependency.dependants.add(this);
  }

  /** Every node that depends on one of {@code origins}, with the shortest way there. */
  static Map<UniformityNode, Way> spread(Collection<UniformityNode> origins) {
    Map<UniformityNode, Way> ways = new HashMap<>();
    origins.forEach(origin -> ways.put(origin, new Way(origin, null)));
    Deque<UniformityNode> pending = new ArrayDeque<>(origins);
    while (!pending.isEmpty()) {
      UniformityNode node = pending.remove();
      Way way = requireNonNull(ways.get(node));
      for (UniformityNode next : node.dependants) {
        if (!ways.containsKey(next)) {
          ways.put(next, next.branch == null ? way : new Way(way.origin(), next.branch));
          pending.add(next);
        }
      }
    }
    return ways;
  }

  /** How a node depends on {@code origin}: {@code branch} is the last condition on the way. */
  record Way(UniformityNode origin, @Nullable Span branch) {}
}
