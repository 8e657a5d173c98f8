package dev.shadegrown.processor.wgsl;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Resolves a module's names, and puts each declaration after those that it uses. */
final class DeclarationOrder {
  private record Visit(Declaration declaration, Iterator<Expression.Name> names) {}

  /** In the order of the source, without assertions. */
  final Map<String, Declaration> byName = new LinkedHashMap<>();

  final List<Declaration> sorted = new ArrayList<>();

  private final WgslSource source;
  private final boolean whole;
  private final Set<Declaration> started = new HashSet<>();
  private final Set<Declaration> finished = new HashSet<>();

  /** Unless the declarations are the {@code whole} module, they may use names that they lack. */
  DeclarationOrder(WgslSource source, List<Declaration> declarations, boolean whole) {
    this.whole = whole;
    this.source = source;
    for (Declaration declaration : declarations) {
      Declaration other =
          declaration.kind == Declaration.Kind.ASSERTION
              ? null
              : byName.putIfAbsent(declaration.name(), declaration);
      if (other != null) {
        throw source.error(
            declaration.name.start(),
            other.name()
                + " is already declared at "
                + source.locate(other.name.start())
                + "; rename one");
      }
    }
    declarations.forEach(this::add);
  }

  /** With a stack of its own, since a chain of declarations may be as long as the file. */
  private void add(Declaration root) {
    Deque<Visit> stack = new ArrayDeque<>();
    start(root, stack);
    while (!stack.isEmpty()) {
      Visit visit = stack.getFirst();
      if (!visit.names.hasNext()) {
        sorted.add(visit.declaration);
        finished.add(stack.pop().declaration);
        continue;
      }
      Expression.Name name = visit.names.next();
      Declaration used = byName.get(name.text());
      if (whole && used == null && !Words.PREDECLARED.contains(name.text())) {
        throw source.error(
            name.start(),
            Words.unknown(
                name.text(),
                byName.keySet(),
                "if it is in another file, name that first in wgsl = {...}, or import with"
                    + " --with"));
      }
      if (used != null && !start(used, stack) && !finished.contains(used)) {
        throw source.error(
            name.start(),
            name.text() + " needs itself here, and WGSL has no recursion of any kind");
      }
    }
  }

  private boolean start(Declaration declaration, Deque<Visit> stack) {
    boolean first = started.add(declaration);
    if (first) {
      stack.push(new Visit(declaration, declaration.uses.names.iterator()));
    }
    return first;
  }
}
