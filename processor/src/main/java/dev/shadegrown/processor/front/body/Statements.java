package dev.shadegrown.processor.front.body;

import com.sun.source.tree.AssertTree;
import com.sun.source.tree.BlockTree;
import com.sun.source.tree.BreakTree;
import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.ContinueTree;
import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IfTree;
import com.sun.source.tree.LabeledStatementTree;
import com.sun.source.tree.ReturnTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.SwitchExpressionTree;
import com.sun.source.tree.SwitchTree;
import com.sun.source.tree.ThrowTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.tree.YieldTree;
import dev.shadegrown.processor.ir.Stmts;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The allow list of statements. */
final class Statements {
  private Statements() {}

  static void read(Frame f, List<? extends StatementTree> trees) {
    List<StatementTree> all = List.copyOf(trees);
    for (int i = 0; i < all.size(); i++) {
      List<StatementTree> rest = all.subList(i, all.size());
      boolean[] swapped = {false};
      f.attempt(() -> swapped[0] = Swaps.read(f, rest));
      if (swapped[0]) {
        i += Swaps.STATEMENTS - 1;
      } else {
        read(f, all.get(i));
      }
    }
  }

  static void read(Frame f, StatementTree tree) {
    // A constant condition can leave code after a jump.
    if (!Stmts.endsInJump(f.out())) {
      f.attempt(
          () ->
              f.descend(
                  tree,
                  () -> {
                    dispatch(f, tree);
                    return tree;
                  }));
    }
  }

  private static void dispatch(Frame f, StatementTree tree) {
    switch (tree.getKind()) {
      case EMPTY_STATEMENT, CLASS, RECORD, ENUM, INTERFACE -> {}
      case BLOCK -> read(f, ((BlockTree) tree).getStatements());
      case VARIABLE -> Locals.declare(f, (VariableTree) tree);
      case EXPRESSION_STATEMENT ->
          Expressions.effect(f, ((ExpressionStatementTree) tree).getExpression());
      case IF -> Conditionals.statement(f, (IfTree) tree);
      case WHILE_LOOP, DO_WHILE_LOOP, FOR_LOOP, ENHANCED_FOR_LOOP -> Loops.read(f, tree);
      case SWITCH -> Switches.statement(f, (SwitchTree) tree);
      case LABELED_STATEMENT -> Jumps.labelled(f, (LabeledStatementTree) tree);
      case BREAK -> Jumps.exit(f, (BreakTree) tree);
      case CONTINUE -> Jumps.next(f, (ContinueTree) tree);
      case YIELD -> Jumps.produce(f, ((YieldTree) tree).getValue());
      case RETURN -> leave(f, ((ReturnTree) tree).getExpression(), tree);
      case ASSERT -> Reports.check(f, (AssertTree) tree);
      case THROW -> Reports.fail(f, (ThrowTree) tree);
      case TRY ->
          throw f.refuse(
              BodyTag.UNSUPPORTED,
              tree,
              "a shader cannot catch exceptions, which reach the host instead; test the condition"
                  + " with an if");
      default ->
          throw f.refuse(
              BodyTag.UNSUPPORTED,
              tree,
              "invocations have no locks or threads, so this statement has no shader form; use an"
                  + " AtomicInteger, or workgroupBarrier()");
    }
  }

  /** Returns; a choice returns from its own branches. */
  static void leave(Frame f, @Nullable ExpressionTree value, Tree at) {
    if (value == null && f.construction != null) {
      f.construction.leave(at);
    } else if (value == null) {
      f.returns.add(Value.Absent.VOID, at);
    } else if (TreeQueries.unwrap(value) instanceof SwitchExpressionTree choice) {
      Switches.expression(f, choice, f.returns::add);
    } else if (TreeQueries.unwrap(value) instanceof ConditionalExpressionTree choice) {
      Conditionals.choose(f, choice, f.returns::add)
          .ifPresent(selected -> f.returns.add(selected, value));
    } else {
      f.returns.add(Expressions.value(f, value), value);
    }
  }
}
