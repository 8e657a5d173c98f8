package dev.shadegrown.processor.front.body;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.BreakTree;
import com.sun.source.tree.ContinueTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.LabeledStatementTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.SwitchTree;
import com.sun.source.tree.Tree;
import dev.shadegrown.processor.ir.Label;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Labels, {@code break}, {@code continue} and {@code yield}. */
final class Jumps {
  private Jumps() {}

  /** Reads code that jumps may leave. */
  static void inside(Frame f, Frame.Target target, Runnable reader) {
    f.targets.push(target);
    try {
      reader.run();
    } finally {
      f.targets.pop();
      f.aliases.land();
    }
  }

  static void labelled(Frame f, LabeledStatementTree tree) {
    Label label = new Label(tree.getLabel().toString());
    Frame.Target target = new Frame.Target(tree, label, null);
    if (isLoop(subject(tree))) {
      inside(f, target, () -> Statements.read(f, tree.getStatement()));
    } else {
      block(
          f,
          label,
          f.capture(() -> inside(f, target, () -> Statements.read(f, tree.getStatement()))));
    }
  }

  /** Emits statements, in a block if any of them leaves it early. */
  static void block(Frame f, Label label, List<Stmt> statements) {
    List<Stmt> body = withoutLastBreak(statements, label);
    if (Stmts.any(
        body, statement -> statement instanceof Stmt.Break exit && exit.target().equals(label))) {
      f.emit(new Stmt.Block(label, body));
    } else {
      body.forEach(f::emit);
    }
  }

  /** Drops the breaks that only go where the statements end anyway. */
  static List<Stmt> withoutLastBreak(List<Stmt> statements, Label label) {
    List<Stmt> result = new ArrayList<>(statements);
    Stmt last = result.isEmpty() ? null : result.get(result.size() - 1);
    if (last instanceof Stmt.Break exit && exit.target().equals(label)) {
      result.remove(result.size() - 1);
    } else if (last instanceof Stmt.If) {
      result.set(
          result.size() - 1,
          last.with(
              last.expressions(), Lists.map(last.blocks(), arm -> withoutLastBreak(arm, label))));
    }
    return result;
  }

  /** A label for a loop, under its Java name if it has one. */
  static Label labelOf(Frame f, StatementTree loop) {
    Frame.Target outer = f.targets.peek();
    return outer != null && subject(outer.tree()).equals(loop) ? outer.label() : new Label("loop");
  }

  static void exit(Frame f, BreakTree tree) {
    jump(
        f,
        new Stmt.Break(
            find(f, tree.getLabel(), target -> isLoop(target) || target instanceof SwitchTree),
            f.span(tree)));
  }

  static void next(Frame f, ContinueTree tree) {
    jump(f, new Stmt.Continue(find(f, tree.getLabel(), Jumps::isLoop), f.span(tree)));
  }

  /** Gives the innermost switch expression its value. */
  static void produce(Frame f, ExpressionTree value) {
    Frame.Target target =
        f.targets.stream()
            .filter(candidate -> candidate.result() != null)
            .findFirst()
            .orElseThrow();
    f.attempt(
        () ->
            requireNonNull(target.result())
                .accept(
                    Conversions.assign(
                        f, Expressions.value(f, value), f.mirror(target.tree()), value),
                    value));
    jump(f, new Stmt.Break(target.label(), f.span(value)));
  }

  static void jump(Frame f, Stmt jump) {
    f.emit(jump);
    f.aliases.jump(false);
  }

  private static Label find(Frame f, @Nullable CharSequence name, Predicate<Tree> unnamed) {
    Tree subject =
        f.targets.stream()
            .map(Frame.Target::tree)
            .filter(
                tree ->
                    name == null
                        ? unnamed.test(tree)
                        : tree instanceof LabeledStatementTree labelled
                            && labelled.getLabel().contentEquals(name))
            .map(tree -> isLoop(subject(tree)) ? subject(tree) : tree)
            .findFirst()
            .orElseThrow();
    return f.targets.stream()
        .filter(target -> target.tree().equals(subject))
        .findFirst()
        .orElseThrow()
        .label();
  }

  private static Tree subject(Tree tree) {
    return tree instanceof LabeledStatementTree labelled ? subject(labelled.getStatement()) : tree;
  }

  private static boolean isLoop(Tree tree) {
    return tree.getKind().name().endsWith("_LOOP");
  }
}
