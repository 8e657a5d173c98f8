package dev.shadegrown.processor.front.body;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Function;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Signature;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Translates code once for each list of argument shapes, and emits the calls. */
final class Specialiser {
  /**
   * Code that can be called: a method, a constructor, a lambda or a static's initialiser.
   *
   * @param arguments a name for each argument, the receiver included
   * @param reader binds the arguments in a new frame and reads the code
   */
  record Callee(
      TreePath path,
      String name,
      String doc,
      List<String> arguments,
      BiConsumer<Frame, List<Value>> reader) {}

  /** A translated function. */
  record Instance(
      Function function,
      Returns.Result result,
      List<AliasChecks.Event> events,
      Set<Variable> written,
      long size) {}

  private record Key(Tree code, List<Shape> shapes, boolean isStatic) {}

  private final Map<Key, Optional<Instance>> instances = new HashMap<>();
  private final Recursion recursion = new Recursion();
  private final Set<Tree> wantConstants = new HashSet<>();
  private final Map<Signature, Function> functions = new HashMap<>();

  /** Set past a limit, where going on could take exponential time. */
  private boolean exhausted;

  Function function(Signature signature) {
    return requireNonNull(functions.get(signature));
  }

  Value call(Frame f, Callee callee, List<Value> arguments, Tree at) {
    Tree code = callee.path().getLeaf();
    boolean constants = wantConstants.contains(code);
    ValueSplitter split = new ValueSplitter(f, at, Variable::local);
    List<Shape> shapes = new ArrayList<>();
    for (Value argument : arguments) {
      Expr known =
          constants && argument instanceof Value.Data data
              ? f.context.pipelineValues.of(data.expr())
              : null;
      shapes.add(
          known != null
              ? new Shape.Fixed(new Value.Data(known))
              : split.add(argument, callee.arguments().get(shapes.size())));
    }
    try {
      Key key = new Key(code, shapes, f.isStatic);
      Instance instance =
          recursion.isOpen(key)
              ? recursion.reenter(f, key, at)
              : instance(f, callee, shapes, split.leaves(), f.isStatic, at);
      return emitCall(f, recursion.lower(f, instance, split.leaves()), split.leaves(), at);
    } catch (NeedsConstant need) {
      if (constants) {
        throw need.from(f);
      }
      wantConstants.add(code);
      return call(f, callee, arguments, at);
    }
  }

  Instance instance(
      Frame f,
      Callee callee,
      List<Shape> shapes,
      List<ValueSplitter.Leaf> leaves,
      boolean isStatic,
      Tree at) {
    Key key = new Key(callee.path().getLeaf(), shapes, isStatic);
    Optional<Instance> known = instances.get(key);
    if (known == null) {
      admit(f, key, callee, at);
      List<Variable> parameters =
          Lists.map(
              leaves,
              leaf ->
                  new Variable(
                      leaf.name(),
                      leaf.expr().type(),
                      leaf.owner() ? Variable.Kind.POINTER : Variable.Kind.PARAMETER));
      known =
          Optional.ofNullable(
              recursion.read(
                  key,
                  callee,
                  parameters,
                  () -> new Frame(f.context, callee.path(), f.span(at), isStatic),
                  frame -> translate(frame, callee, shapes, parameters)));
      if (!recursion.isOpen(key)) {
        instances.put(key, known);
      }
    }
    return known.orElseThrow(AbandonedStatement::new);
  }

  private void admit(Frame f, Key key, Callee callee, Tree at) {
    if (exhausted) {
      throw new AbandonedStatement();
    }
    if (recursion.isOpen(key)) {
      throw f.refuse(
          BodyTag.STATIC,
          at,
          "the initialiser of "
              + callee.name()
              + " needs its own value; compute it from other values");
    }
    if (recursion.nesting() >= TranslationLimits.CALL_DEPTH
        || instances.size() >= TranslationLimits.SPECIALISATIONS) {
      exhausted = true;
      throw f.refuse(
          BodyTag.TOO_COMPLEX,
          at,
          "this call passes the limit of "
              + TranslationLimits.CALL_DEPTH
              + " nested calls or "
              + TranslationLimits.SPECIALISATIONS
              + " specialised methods; pass data in place of lambdas and objects");
    }
  }

  private @Nullable Instance translate(
      Frame f, Callee callee, List<Shape> shapes, List<Variable> parameters) {
    Tree code = callee.path().getLeaf();
    List<Expr> reads = Lists.map(parameters, Variable::read);
    List<Value> arguments =
        Lists.map(shapes, shape -> ValueSplitter.join(shape, reads, Map.of(), 0, f.span(code)));
    f.attempt(() -> callee.reader().accept(f, arguments));
    return f.failed ? null : finish(f, callee.name(), callee.doc(), parameters, code);
  }

  /** Makes the function that a frame has built. */
  Instance finish(Frame f, String name, String doc, List<Variable> parameters, Tree code) {
    Returns.Result result = f.returns.result(name);
    List<Stmt> body = f.returns.body(result);
    long[] size = {f.inlined + 1};
    Stmts.walk(body, statement -> size[0]++);
    Signature signature =
        f.signature != null
            ? f.signature
            : new Signature(
                name, parameters, result.type(), !f.written.isEmpty(), doc, f.span(code));
    Function function = new Function(signature, body, f.raw);
    define(f, function);
    return new Instance(function, result, f.aliases.summary(), f.written, size[0]);
  }

  void define(Frame f, Function function) {
    functions.put(function.signature(), function);
    f.context.evaluator.define(function);
  }

  private Value emitCall(Frame f, Instance instance, List<ValueSplitter.Leaf> leaves, Tree at) {
    f.inlined += instance.size();
    if (f.inlined > TranslationLimits.INLINED_STATEMENTS && !f.isStatic) {
      throw f.refuse(
          BodyTag.TOO_COMPLEX,
          at,
          "drivers inline every call, and this one passes the limit of "
              + TranslationLimits.INLINED_STATEMENTS
              + " statements; call it from a loop");
    }
    Signature signature = instance.function().signature();
    Returns.Result result = instance.result();
    Map<Variable, Expr> passed = new HashMap<>();
    List<Expr> operands = new ArrayList<>();
    for (ValueSplitter.Leaf leaf : leaves) {
      Variable parameter = signature.parameters().get(operands.size());
      Expr operand =
          leaf.owner()
              ? Places.house(f, new Value.Fresh(leaf.expr()), leaf.name()).place()
              : leaf.expr();
      operands.add(
          Lists.any(result.echoed(), parameter::equals)
              ? EvaluationOrder.share(f, operand, leaf.name())
              : operand);
      passed.put(parameter, operands.get(operands.size() - 1));
    }

    Expr call =
        Objects.requireNonNullElseGet(
            Inlining.of(f, instance.function(), passed),
            () -> new Expr.Call(signature, operands, f.span(at)));
    instance.written().forEach(root -> f.wrote(Exprs.root(passed.getOrDefault(root, root.read()))));
    f.aliases.replay(instance.events(), passed, at);
    if (result.type() == Type.Scalar.VOID) {
      if (!instance.function().body().isEmpty() || instance.function().raw() != null) {
        f.emit(new Stmt.Evaluate(call, f.span(at)));
      }
    } else if (signature.effects()
        || !(result.shape() instanceof Shape.Leaf || ValueSplitter.moves(result.shape()))) {
      call = f.temporary(EvaluationOrder.nameFor(call), call, Variable.Kind.LET);
    }
    return receive(f, result, call, passed, at);
  }

  /** Rebuilds a result from what a call returned. */
  private static Value receive(
      Frame f, Returns.Result result, Expr returned, Map<Variable, Expr> passed, Tree at) {
    if (ValueSplitter.moves(result.shape())) {
      return new Value.Fresh(returned);
    }
    List<Expr> leaves = result.unpack(returned, passed);
    for (int i = 0; i < leaves.size(); i++) {
      if (result.leaves().get(i).owner()) {
        leaves.set(i, f.temporary(result.leaves().get(i).name(), leaves.get(i), Variable.Kind.VAR));
      }
    }
    return ValueSplitter.join(result.shape(), leaves, passed, f.aliases.now(), f.span(at));
  }
}
