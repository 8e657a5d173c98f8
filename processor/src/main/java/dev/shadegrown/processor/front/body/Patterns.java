package dev.shadegrown.processor.front.body;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.BindingPatternTree;
import com.sun.source.tree.CaseTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.InstanceOfTree;
import com.sun.source.tree.Tree;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Type;
import java.util.Iterator;
import java.util.List;
import javax.lang.model.element.RecordComponentElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Type and record patterns. Every value's class is known, so they match at compile time. */
final class Patterns {
  private Patterns() {}

  static boolean test(Frame f, InstanceOfTree tree) {
    Value value = Expressions.value(f, tree.getExpression());
    if (tree.getPattern() == null) {
      Expressions.drop(f, value, tree);
      return is(f, value, f.mirror(tree.getType()), tree);
    }
    return matches(f, keep(f, value, tree), tree.getPattern());
  }

  /** Keeps the tested value where code outside a lazy operand can still name it. */
  private static Value keep(Frame f, Value value, Tree at) {
    int mark = f.out().size();
    Value settled = EvaluationOrder.settle(f, value, "tested");
    if (f.lazyDepth == 0 || (mark == 0 && f.out().isEmpty())) {
      return settled;
    }
    BranchMerge merge = new BranchMerge(f, f.top, "tested", true);
    merge.put(
        value instanceof Value.Fresh ? new Value.Fresh(((Value.Ref) settled).place()) : settled,
        at);
    return merge.peek(at);
  }

  static boolean hasPattern(CaseTree arm) {
    return Lists.any(labels(arm), label -> label.getKind().name().equals("PATTERN_CASE_LABEL"));
  }

  static boolean isDefault(CaseTree arm) {
    return Lists.any(labels(arm), label -> label.getKind().name().equals("DEFAULT_CASE_LABEL"));
  }

  static @Nullable ExpressionTree guard(CaseTree arm) {
    return hasPattern(arm) ? (ExpressionTree) get(arm, "getGuard") : null;
  }

  static boolean matches(Frame f, Value value, CaseTree arm) {
    return hasPattern(arm)
        && Lists.any(
            labels(arm),
            label -> matches(f, value, (Tree) requireNonNull(get(label, "getPattern"))));
  }

  private static boolean matches(Frame f, Value value, Tree pattern) {
    if (pattern instanceof BindingPatternTree binding) {
      VariableElement variable = (VariableElement) f.element(binding.getVariable());
      boolean matches = is(f, value, variable.asType(), pattern);
      if (matches) {
        Locals.parameter(f, variable, value, pattern);
      }
      return matches;
    }
    if (!pattern.getKind().name().equals("DECONSTRUCTION_PATTERN")) {
      return pattern.getKind().name().equals("ANY_PATTERN")
          || matches(f, value, (Tree) requireNonNull(get(pattern, "getPattern")));
    }
    DeclaredType type =
        (DeclaredType) f.mirror((Tree) requireNonNull(get(pattern, "getDeconstructor")));
    if (!is(f, value, type, pattern)) {
      return false;
    }
    Iterator<? extends RecordComponentElement> components =
        ((TypeElement) type.asElement()).getRecordComponents().iterator();
    for (Tree nested : trees(pattern, "getNestedPatterns")) {
      Value part = Calls.invoke(f, components.next().getAccessor(), value, List.of(), true, nested);
      if (!matches(
          f,
          part instanceof Value.Data data
                  && !Exprs.any(data.expr(), Expr.Call.class::isInstance)
                  && value instanceof Value.Data
              ? part
              : keep(f, part, nested),
          nested)) {
        return false;
      }
    }
    return true;
  }

  private static boolean is(Frame f, Value value, TypeMirror type, Tree at) {
    Type.Scalar primitive = Conversions.primitive(f, type);
    Type actual = Places.typeOf(value);
    if (type.getKind().isPrimitive()
        && primitive != null
        && !Conversions.computed(primitive).equals(actual)) {
      throw f.refuse(
          BodyTag.UNSUPPORTED,
          at,
          "a pattern that converts a primitive has no shader form; cast it, and compare");
    }
    // Arrays and resources are only ever tested against their own types.
    return type.getKind().isPrimitive()
        || f.context.classes.of(f, value) == null
        || f.context.classes.isInstance(f, value, type);
  }

  private static List<Tree> labels(CaseTree arm) {
    return trees(arm, "getLabels");
  }

  private static List<Tree> trees(Tree tree, String getter) {
    return Lists.map(((List<?>) requireNonNull(get(tree, getter))), Tree.class::cast);
  }

  /** Calls a getter of a tree interface that Java 17, which this is compiled for, lacks. */
  private static @Nullable Object get(Tree tree, String getter) {
    try {
      return tree.getKind().asInterface().getMethod(getter).invoke(tree);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(tree.getKind() + " has no " + getter, e);
    }
  }
}
