package dev.shadegrown.processor.front.body;

import com.sun.source.tree.Tree;
import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import javax.lang.model.element.Element;

/** Splits values into shapes and leaves, and joins them again. */
final class ValueSplitter {
  /**
   * A run-time part.
   *
   * @param owner whether it is a whole mutable local, passed by pointer or moved
   */
  record Leaf(String name, Expr expr, boolean owner) {}

  private final Frame f;
  private final Tree at;
  private final Predicate<Variable> travels;
  private final List<Leaf> leaves = new ArrayList<>();
  private final Map<Variable, Shape> aliases = new HashMap<>();
  private int parts;

  /** Makes a splitter, for which the roots that pass {@code travels} become leaves. */
  ValueSplitter(Frame f, Tree at, Predicate<Variable> travels) {
    this.f = f;
    this.at = at;
    this.travels = travels;
  }

  List<Leaf> leaves() {
    return leaves;
  }

  Shape add(Value value, String name) {
    if (++parts > TranslationLimits.SHAPE_PARTS || leaves.size() >= TranslationLimits.LEAVES) {
      throw f.refuse(
          BodyTag.TOO_COMPLEX,
          at,
          "these objects and lambdas hold more than the limit of "
              + TranslationLimits.LEAVES
              + " values or "
              + TranslationLimits.SHAPE_PARTS
              + " parts; keep the data in an array");
    }
    if (value instanceof Value.Data data) {
      return leaf(name, data.expr(), false);
    } else if (value instanceof Value.Fresh fresh) {
      return new Shape.Place(leaf(name, fresh.expr(), true), List.of(), false);
    } else if (value instanceof Value.Ref ref) {
      return place(f.aliases.use(ref, at), name, false);
    } else if (value instanceof Value.Cell cell) {
      return place(cell.place(), name, true);
    } else if (value instanceof Value.Composite composite) {
      Map<Object, Shape> shapes = new LinkedHashMap<>();
      composite
          .parts()
          .forEach(
              (key, part) ->
                  shapes.put(
                      key,
                      part instanceof Value.Data data && global(data.expr())
                          ? new Shape.Fixed(part)
                          : add(
                              part,
                              key instanceof Element element
                                  ? element.getSimpleName().toString()
                                  : name)));
      return new Shape.Parts(composite.identity(), shapes);
    }
    return new Shape.Fixed(value);
  }

  private static boolean global(Expr expr) {
    if (expr instanceof Expr.Field || expr instanceof Expr.Convert) {
      return global(expr.operands().get(0));
    }
    return expr instanceof Expr.Read read && !read.variable().local();
  }

  private Shape leaf(String name, Expr expr, boolean owner) {
    leaves.add(new Leaf(name, expr, owner));
    return new Shape.Leaf(leaves.size() - 1, expr.type());
  }

  private Shape.Place place(Expr place, String name, boolean cell) {
    if (place instanceof Expr.Read read) {
      Shape root =
          travels.test(read.variable())
              ? aliases.computeIfAbsent(read.variable(), variable -> leaf(name, read, true))
              : new Shape.Named(read.variable());
      return new Shape.Place(root, List.of(), cell);
    }
    Shape.Place base = place(place.operands().get(0), name, cell);
    List<Integer> steps = new ArrayList<>(base.steps());
    if (place instanceof Expr.Index index) {
      steps.add(~leaves.size());
      leaves.add(new Leaf(name + "Index", index.index(), false));
    } else {
      steps.add(((Expr.Field) place).index());
    }
    return new Shape.Place(base.root(), steps, cell);
  }

  /**
   * Makes the value that a shape and its leaves describe.
   *
   * @param renamed what a callee's pointers are here
   */
  static Value join(
      Shape shape, List<Expr> leaves, Map<Variable, Expr> renamed, int born, Span span) {
    if (shape instanceof Shape.Leaf leaf) {
      return new Value.Data(leaves.get(leaf.position()));
    } else if (shape instanceof Shape.Parts composite) {
      Map<Object, Value> parts = new LinkedHashMap<>();
      composite
          .parts()
          .forEach((key, part) -> parts.put(key, join(part, leaves, renamed, born, span)));
      return new Value.Composite(composite.identity(), parts);
    } else if (shape instanceof Shape.Place path) {
      Expr place =
          path.root() instanceof Shape.Named named
              ? renamed.getOrDefault(named.variable(), named.variable().read())
              : leaves.get(((Shape.Leaf) path.root()).position());
      for (int step : path.steps()) {
        place =
            step < 0 ? new Expr.Index(place, leaves.get(~step), span) : new Expr.Field(place, step);
      }
      return path.cell() ? new Value.Cell(place, Value.Mark.NONE) : new Value.Ref(place, born);
    }
    return ((Shape.Fixed) shape).value();
  }

  /** Whether the shape is a whole local that travels, which arrives as a new thing. */
  static boolean moves(Shape shape) {
    return shape instanceof Shape.Place place
        && place.root() instanceof Shape.Leaf
        && place.steps().isEmpty();
  }
}
