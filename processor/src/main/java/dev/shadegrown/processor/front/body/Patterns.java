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
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.RecordComponentElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Type and record patterns. Only a union's class is tested as the shader runs. */
final class Patterns {
  private Patterns() {}

  static Expr test(Frame f, InstanceOfTree tree) {
    Value value = Expressions.value(f, tree.getExpression());
    if (tree.getPattern() == null) {
      if (SealedValues.isUnion(value)) {
        value = EvaluationOrder.settle(f, value, "tested");
      } else {
        Expressions.drop(f, value, tree);
      }
      return is(f, value, f.mirror(tree.getType()), tree);
    }
    return matches(f, keep(f, value, tree), tree.getPattern(), Exprs.TRUE);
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

  static Expr matches(Frame f, Value value, CaseTree arm) {
    Expr any = Exprs.FALSE;
    for (Tree label : hasPattern(arm) ? labels(arm) : List.<Tree>of()) {
      any =
          Exprs.or(
              any, matches(f, value, (Tree) requireNonNull(get(label, "getPattern")), Exprs.TRUE));
    }
    return any;
  }

  /** The test of a pattern, joined to {@code before}, under which alone the value has a meaning. */
  private static Expr matches(Frame f, Value value, Tree pattern, Expr before) {
    if (pattern instanceof BindingPatternTree binding) {
      VariableElement variable = (VariableElement) f.element(binding.getVariable());
      Expr test = is(f, value, variable.asType(), pattern);
      if (!test.equals(Exprs.FALSE)) {
        Locals.parameter(f, variable, SealedValues.exact(f, value, variable.asType()), pattern);
      }
      return Exprs.and(before, test);
    }
    if (!pattern.getKind().name().equals("DECONSTRUCTION_PATTERN")) {
      return pattern.getKind().name().equals("ANY_PATTERN")
          ? before
          : matches(f, value, (Tree) requireNonNull(get(pattern, "getPattern")), before);
    }
    DeclaredType type =
        (DeclaredType) f.mirror((Tree) requireNonNull(get(pattern, "getDeconstructor")));
    Expr test = Exprs.and(before, is(f, value, type, pattern));
    Iterator<? extends RecordComponentElement> components =
        ((TypeElement) type.asElement()).getRecordComponents().iterator();
    for (Tree nested : trees(pattern, "getNestedPatterns")) {
      if (!test.equals(Exprs.FALSE)) {
        Value part =
            component(
                f,
                SealedValues.exact(f, value, type),
                components.next().getAccessor(),
                test,
                nested);
        test = matches(f, part, nested, test);
      }
    }
    return test;
  }

  /** Calls an accessor. One that the user wrote runs only where the pattern has matched so far. */
  private static Value component(
      Frame f, Value record, ExecutableElement accessor, Expr matched, Tree at) {
    if (record instanceof Value.Data && f.context.source(accessor) == null) {
      return Calls.invoke(f, accessor, record, List.of(), true, at);
    }
    Value[] part = {Value.Absent.POISON};
    int lazy = matched.equals(Exprs.TRUE) ? 0 : 1;
    f.lazyDepth += lazy;
    try {
      Conditionals.branch(
          f,
          matched,
          at,
          () -> part[0] = keep(f, Calls.invoke(f, accessor, record, List.of(), true, at), at),
          () -> {});
    } finally {
      f.lazyDepth -= lazy;
    }
    return part[0];
  }

  private static Expr is(Frame f, Value value, TypeMirror type, Tree at) {
    if (SealedValues.isUnion(value)) {
      return SealedValues.isInstance(f, value, type);
    }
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
    return Exprs.of(
        type.getKind().isPrimitive()
            || f.context.classes.of(f, value) == null
            || f.context.classes.isInstance(f, value, type));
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
