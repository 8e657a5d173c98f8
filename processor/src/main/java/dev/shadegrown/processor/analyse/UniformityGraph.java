package dev.shadegrown.processor.analyse;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.internal.Intrinsic.Trait;
import dev.shadegrown.internal.Operation;
import dev.shadegrown.processor.analyse.UniformitySummary.Cause;
import dev.shadegrown.processor.analyse.UniformitySummary.Need;
import dev.shadegrown.processor.analyse.UniformitySummary.Output;
import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Builtin;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Function;
import dev.shadegrown.processor.ir.Label;
import dev.shadegrown.processor.ir.Signature;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The uniformity graph of one function, by the rules of the WGSL specification's section
 * "Uniformity". A jump to an outer label is treated as a return is, up to that label.
 */
final class UniformityGraph {
  /** A node that must be uniform. */
  record Demand(UniformityNode node, Need need) {}

  private static final Label RETURN = new Label("return");

  final UniformityNode start = UniformityNode.of();
  final List<UniformityNode> parameters = new ArrayList<>();
  final UniformityNode result = UniformityNode.of();
  final Map<Variable, UniformityNode> pointers = new LinkedHashMap<>();
  final Map<UniformityNode, Cause> causes = new LinkedHashMap<>();
  final List<Demand> demands = new ArrayList<>();

  private final Map<Signature, UniformitySummary> summaries;
  private final Predicate<Variable> writable;
  private final Map<Variable, UniformityNode> immutable = new HashMap<>();
  private final Map<Label, List<Map<Variable, UniformityNode>>> breaks = new HashMap<>();
  private final Map<Label, List<Map<Variable, UniformityNode>>> continues = new HashMap<>();

  /** The value of each mutable local here. */
  private Map<Variable, UniformityNode> values = new LinkedHashMap<>();

  private UniformityNode flow = start;
  private boolean reachable = true;
  private Span at;

  /** The labels that the statements so far in the current construct jump to. */
  private Set<Label> jumps = new HashSet<>();

  UniformityGraph(
      Function function,
      Map<Signature, UniformitySummary> summaries,
      Predicate<Variable> writable) {
    this.summaries = summaries;
    this.writable = writable;
    at = function.signature().span();
    for (Variable parameter : function.signature().parameters()) {
      UniformityNode node = UniformityNode.of();
      parameters.add(node);
      if (parameter.kind() == Variable.Kind.POINTER) {
        values.put(parameter, node);
        pointers.put(parameter, UniformityNode.of());
      } else {
        immutable.put(parameter, node);
      }
    }
    if (function.raw() != null) {
      raw(function.raw());
    }
    statements(function.body());
    if (reachable) {
      leave();
    }
  }

  private void raw(Function.RawCode code) {
    parameters.forEach(result::dependOn);
    Builtin collective = RawUses.collective(code);
    if (collective != null) {
      demand(flow, collective, at, false);
      result.dependOn(varying("the result of " + collective.name(), at));
    }
  }

  private void statements(List<Stmt> statements) {
    List<Variable> declared = new ArrayList<>();
    for (Stmt statement : statements) {
      if (reachable) {
        statement(statement);
      }
      if (statement instanceof Stmt.Declare declare) {
        declared.add(declare.variable());
      }
    }
    declared.forEach(values::remove);
  }

  private void statement(Stmt statement) {
    at = Spans.of(statement, at);
    if (statement instanceof Stmt.Declare declare) {
      UniformityNode value = value(declare.value());
      (declare.variable().kind() == Variable.Kind.VAR ? values : immutable)
          .put(declare.variable(), value);
    } else if (statement instanceof Stmt.Assign assign) {
      assign(assign);
    } else if (statement instanceof Stmt.If branch) {
      choose(branch.condition(), branch.blocks(), null);
    } else if (statement instanceof Stmt.Switch choice) {
      choose(choice.selector(), choice.blocks(), choice.label());
    } else if (statement instanceof Stmt.Block block) {
      choose(Exprs.TRUE, block.blocks(), block.label());
    } else if (statement instanceof Stmt.Loop loop) {
      loop(loop);
    } else if (statement instanceof Stmt.Break jump) {
      jump(breaks, jump.target());
    } else if (statement instanceof Stmt.Continue jump) {
      jump(continues, jump.target());
    } else if (statement instanceof Stmt.Return exit) {
      exit.expressions().forEach(value -> result.dependOn(value(value)));
      leave();
    } else {
      statement.expressions().forEach(this::value);
    }
  }

  private void assign(Stmt.Assign assign) {
    UniformityNode node = UniformityNode.of(path(assign.place()), value(assign.value()));
    Variable root = Exprs.root(assign.place());
    UniformityNode before = values.get(root);
    if (root != null && before != null) {
      if (!(assign.place() instanceof Expr.Read)) {
        node.dependOn(before);
      }
      values.put(root, node);
    }
  }

  private void leave() {
    pointers.forEach((pointer, out) -> out.dependOn(requireNonNull(values.get(pointer))));
    jumps.add(RETURN);
    reachable = false;
  }

  private void jump(Map<Label, List<Map<Variable, UniformityNode>>> kind, Label target) {
    arrive(kind.computeIfAbsent(target, key -> new ArrayList<>()));
    jumps.add(target);
    reachable = false;
  }

  private void arrive(List<Map<Variable, UniformityNode>> arrivals) {
    if (reachable) {
      arrivals.add(new LinkedHashMap<>(values));
    }
  }

  /** Runs one of {@code arms}. Invocations meet again after them unless one jumps further out. */
  private void choose(Expr condition, List<List<Stmt>> arms, @Nullable Label label) {
    UniformityNode before = flow;
    UniformityNode chosen = branch(condition);
    Map<Variable, UniformityNode> entry = values;
    Set<Label> outer = jumps;
    jumps = new HashSet<>();
    UniformityNode after = UniformityNode.of();
    List<Map<Variable, UniformityNode>> arrivals = new ArrayList<>();
    for (List<Stmt> arm : arms) {
      values = new LinkedHashMap<>(entry);
      flow = chosen;
      reachable = true;
      statements(arm);
      after.dependOn(flow);
      arrive(arrivals);
    }
    arrivals.addAll(take(breaks, label));
    join(entry, arrivals);
    finish(label, outer, before, after);
  }

  private void loop(Stmt.Loop loop) {
    Span span = at;
    loop.init().forEach(this::statement);
    UniformityNode before = flow;
    UniformityNode head = UniformityNode.of(before);
    flow = head;
    values.replaceAll((variable, value) -> UniformityNode.of(value));
    Map<Variable, UniformityNode> entry = new LinkedHashMap<>(values);
    Set<Label> outer = jumps;
    jumps = new HashSet<>();
    List<Map<Variable, UniformityNode>> exits = new ArrayList<>();

    test(loop.condition(), span, exits);
    statements(loop.body());
    List<Map<Variable, UniformityNode>> again = take(continues, loop.label());
    arrive(again);
    join(entry, again);
    if (reachable) {
      loop.update().forEach(this::statement);
      test(loop.repeat(), span, exits);
      head.dependOn(flow);
      entry.forEach((variable, value) -> value.dependOn(requireNonNull(values.get(variable))));
    }
    exits.addAll(take(breaks, loop.label()));
    join(entry, exits);
    finish(loop.label(), outer, before, UniformityNode.of(head, flow));
  }

  private void test(Expr condition, Span loop, List<Map<Variable, UniformityNode>> exits) {
    if (!condition.equals(Exprs.TRUE)) {
      at = loop;
      flow = branch(condition);
      arrive(exits);
    }
  }

  private void finish(
      @Nullable Label label, Set<Label> outer, UniformityNode before, UniformityNode diverged) {
    jumps.remove(label);
    flow = jumps.isEmpty() ? before : diverged;
    outer.addAll(jumps);
    jumps = outer;
  }

  private static List<Map<Variable, UniformityNode>> take(
      Map<Label, List<Map<Variable, UniformityNode>>> kind, @Nullable Label label) {
    return Objects.requireNonNullElseGet(kind.remove(label), ArrayList::new);
  }

  /** Goes on from all of {@code arrivals}, with the variables of {@code scope}. */
  private void join(
      Map<Variable, UniformityNode> scope, List<Map<Variable, UniformityNode>> arrivals) {
    reachable = !arrivals.isEmpty();
    values = new LinkedHashMap<>(scope);
    if (reachable) {
      values.replaceAll(
          (variable, unused) -> {
            UniformityNode[] all =
                arrivals.stream()
                    .map(a -> a.get(variable))
                    .distinct()
                    .toArray(UniformityNode[]::new);
            return all.length == 1 ? all[0] : UniformityNode.of(all);
          });
    }
  }

  private UniformityNode branch(Expr condition) {
    if (condition instanceof Expr.Literal) {
      return flow;
    }
    UniformityNode node = new UniformityNode(at);
    node.dependOn(value(condition));
    return node;
  }

  private UniformityNode value(Expr expr) {
    if (expr instanceof Expr.Read read) {
      return read(read.variable());
    }
    if (expr instanceof Expr.Length length) {
      return path(length.array());
    }
    if (expr instanceof Expr.Call call) {
      return call(call);
    }
    if (expr instanceof Expr.Apply apply) {
      return builtin(apply);
    }
    if (expr instanceof Expr.Binary binary && binary.op().logical()) {
      UniformityNode before = flow;
      flow = branch(binary.left());
      UniformityNode right = value(binary.right());
      flow = before;
      return right;
    }
    return expr.operands().isEmpty() ? flow : UniformityNode.of(values(expr.operands()));
  }

  private UniformityNode[] values(List<Expr> operands) {
    return operands.stream().map(this::value).toArray(UniformityNode[]::new);
  }

  private UniformityNode read(Variable variable) {
    UniformityNode local = values.getOrDefault(variable, immutable.get(variable));
    if (local != null) {
      return UniformityNode.of(flow, local);
    }
    return writable.test(variable) && !variable.type().opaque()
        ? varying(variable.name() + ", which invocations may write", at)
        : flow;
  }

  /** Which place is meant, as against what it holds. */
  private UniformityNode path(Expr place) {
    if (place instanceof Expr.Index index) {
      return UniformityNode.of(path(index.base()), value(index.index()));
    }
    return place.operands().isEmpty() ? flow : path(place.operands().get(0));
  }

  private UniformityNode builtin(Expr.Apply call) {
    Builtin builtin = call.builtin();
    Span span = Spans.of(call, at);
    if (Uniformity.collective(builtin)) {
      demand(flow, builtin, span, false);
    }
    if (builtin.operation() == Operation.WORKGROUP_UNIFORM_LOAD) {
      demand(path(call.operands().get(0)), builtin, span, true);
      call.operands().stream().skip(1).forEach(index -> demand(value(index), builtin, span, true));
      return flow;
    }
    UniformityNode[] operands = values(call.operands());
    if (builtin.operation() == Operation.SUBGROUP_SHUFFLE_RELATIVE) {
      demand(operands[1], builtin, span, true);
    }
    boolean loadsWritable =
        builtin.has(Trait.TEXEL)
            && call.operands().get(0) instanceof Expr.Read texture
            && writable.test(texture.variable());
    if (builtin.has(Trait.DERIVATIVE)
        || builtin.has(Trait.SUBGROUP)
        || builtin.has(Trait.NON_UNIFORM)
        || loadsWritable) {
      return varying("the result of " + builtin.name(), span);
    }
    UniformityNode node = UniformityNode.of(operands);
    node.dependOn(flow);
    return node;
  }

  private UniformityNode call(Expr.Call call) {
    UniformitySummary callee = requireNonNull(summaries.get(call.callee()));
    Span span = Spans.of(call, at);
    UniformityNode[] arguments = values(call.operands());
    if (callee.flow() != null) {
      demands.add(new Demand(flow, through(span, callee.flow())));
    }
    callee
        .arguments()
        .forEach((i, need) -> demands.add(new Demand(arguments[i], through(span, need))));
    callee
        .pointers()
        .forEach(
            (i, output) ->
                values.put(
                    requireNonNull(Exprs.root(call.operands().get(i))), output(output, arguments)));
    return output(callee.result(), arguments);
  }

  private static Need through(Span call, Need need) {
    List<Span> calls = new ArrayList<>(need.calls());
    calls.add(call);
    return new Need(need.builtin(), need.span(), need.argument(), calls, need.branch());
  }

  private UniformityNode output(Output output, UniformityNode[] arguments) {
    UniformityNode node = UniformityNode.of(flow);
    output.parameters().forEach(i -> node.dependOn(arguments[i]));
    if (output.cause() != null) {
      node.dependOn(varying(output.cause().what(), output.cause().span()));
    }
    return node;
  }

  private void demand(UniformityNode node, Builtin builtin, Span span, boolean argument) {
    demands.add(new Demand(node, new Need(builtin, span, argument, List.of(), null)));
  }

  private UniformityNode varying(String what, Span span) {
    UniformityNode node = UniformityNode.of();
    causes.put(node, new Cause(what, span));
    return node;
  }
}
