package dev.shadegrown.processor.wgsl;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The names that are declared inside the function being parsed. */
final class Scopes {
  /**
   * A parameter or a local declaration.
   *
   * @param parameter the position of the parameter that it is, or is a {@code let} of; else -1
   * @param global the module's name that it is a {@code let} of
   * @param pointsInside whether it is a pointer to a member or an element
   */
  record Local(int parameter, @Nullable String global, boolean pointsInside) {
    static final Local OTHER = new Local(-1, null, false);

    /** What a {@code let} with this value is. */
    static Local of(Expression written) {
      Expression value = written.bare();
      if (value instanceof Expression.Name name) {
        return name.local() != null ? name.local() : new Local(-1, name.text(), false);
      }
      if (value instanceof Expression.Unary address && address.operator().equals("&")) {
        Expression place = address.operand().bare();
        return place instanceof Expression.Unary target
            ? of(target.operand())
            : new Local(-1, null, place instanceof Expression.Access);
      }
      return OTHER;
    }
  }

  private record Entry(Local local, int depth, @Nullable Entry hidden) {}

  private final Map<String, Entry> visible = new HashMap<>();
  private final Deque<List<String>> open = new ArrayDeque<>();

  void open() {
    open.push(new ArrayList<>());
  }

  void close() {
    open.pop().forEach(name -> visible.computeIfPresent(name, (key, entry) -> entry.hidden));
  }

  /** Declares a name, and tells whether it is new in the innermost scope. */
  boolean declare(String name, Local local) {
    Entry hidden = visible.get(name);
    visible.put(name, new Entry(local, open.size(), hidden));
    open.getFirst().add(name);
    return hidden == null || hidden.depth < open.size();
  }

  @Nullable Local find(String name) {
    Entry entry = visible.get(name);
    return entry == null ? null : entry.local;
  }
}
