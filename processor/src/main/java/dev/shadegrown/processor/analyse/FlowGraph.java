package dev.shadegrown.processor.analyse;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.internal.Intrinsic.Trait;
import dev.shadegrown.processor.analyse.Summary.Cause;
import dev.shadegrown.processor.analyse.Summary.Need;
import dev.shadegrown.processor.analyse.Summary.Output;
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
final class FlowGraph {
  /** A node that must be uniform. */
  record Demand(Node node, Need need) {}

  private static final Set<String> UNIFORM_LANE =
      Set.of("subgroupShuffleUp", "subgroupShuffleDown", "subgroupShuffleXor");
  private static final Label RETURN = new Label("return");

  final Node start = Node.of();
  final List<Node> parameters = new ArrayList<>();
  final Node result = Node.of();
  final Map<Variable, Node> pointers = new LinkedHashMap<>();
  final Map<Node, Cause> causes = new LinkedHashMap<>();
  final List<Demand> demands = new ArrayList<>();

  private final Map<Signature, Summary> summaries;
  private final Predicate<Variable> writable;
  private final Map<Variable, Node> immutable = new HashMap<>();
  private final Map<Label, List<Map<Variable, Node>>> breaks = new HashMap<>();
  private final Map<Label, List<Map<Variable, Node>>> continues = new HashMap<>();

  /** The value of each mutable local here. */
  private Map<Variable, Node> values = new LinkedHashMap<>();

  private Node flow = start;
  private boolean reachable = true;
  private Span at;

  /** The labels that the statements so far in the current construct jump to. */
  private Set<Label> jumps = new HashSet<>();

  FlowGraph(Function function, Map<Signature, Summary> summaries, Predicate<Variable> writable) {
    this.summaries = summaries;
    this.writable = writable;
    at = function.signature().span();
    for (Variable parameter : function.signature().parameters()) {
      Node node = Node.of();
      parameters.add(node);
      if (parameter.kind() == Variable.Kind.POINTER) {
        values.put(parameter, node);
        pointers.put(parameter, Node.of());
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
      Node value = value(declare.value());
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
    Node node = Node.of(path(assign.place()), value(assign.value()));
    Variable root = Exprs.root(assign.place());
    Node before = values.get(root);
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

  private void jump(Map<Label, List<Map<Variable, Node>>> kind, Label target) {
    arrive(kind.computeIfAbsent(target, key -> new ArrayList<>()));
    jumps.add(target);
    reachable = false;
  }

  private void arrive(List<Map<Variable, Node>> arrivals) {
    if (reachable) {
      arrivals.add(new LinkedHashMap<>(values));
    }
  }

  /** Runs one of {@code arms}. Invocations meet again after them unless one jumps further out. */
  private void choose(Expr condition, List<List<Stmt>> arms, @Nullable Label label) {
    Node before = flow;
    Node chosen = branch(condition);
    Map<Variable, Node> entry = values;
    Set<Label> outer = jumps;
    jumps = new HashSet<>();
    Node after = Node.of();
    List<Map<Variable, Node>> arrivals = new ArrayList<>();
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
    Node before = flow;
    Node head = Node.of(before);
    flow = head;
    values.replaceAll((variable, value) -> Node.of(value));
    Map<Variable, Node> entry = new LinkedHashMap<>(values);
    Set<Label> outer = jumps;
    jumps = new HashSet<>();
    List<Map<Variable, Node>> exits = new ArrayList<>();

    test(loop.condition(), span, exits);
    statements(loop.body());
    List<Map<Variable, Node>> again = take(continues, loop.label());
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
    finish(loop.label(), outer, before, Node.of(head, flow));
  }

  private void test(Expr condition, Span loop, List<Map<Variable, Node>> exits) {
    if (!condition.equals(Exprs.TRUE)) {
      at = loop;
      flow = branch(condition);
      arrive(exits);
    }
  }

  private void finish(@Nullable Label label, Set<Label> outer, Node before, Node diverged) {
    jumps.remove(label);
    flow = jumps.isEmpty() ? before : diverged;
    outer.addAll(jumps);
    jumps = outer;
  }

  private static List<Map<Variable, Node>> take(
      Map<Label, List<Map<Variable, Node>>> kind, @Nullable Label label) {
    return Objects.requireNonNullElseGet(kind.remove(label), ArrayList::new);
  }

  /** Goes on from all of {@code arrivals}, with the variables of {@code scope}. */
  private void join(Map<Variable, Node> scope, List<Map<Variable, Node>> arrivals) {
    reachable = !arrivals.isEmpty();
    values = new LinkedHashMap<>(scope);
    if (reachable) {
      values.replaceAll(
          (variable, unused) -> {
            Node[] all =
                arrivals.stream().map(a -> a.get(variable)).distinct().toArray(Node[]::new);
            return all.length == 1 ? all[0] : Node.of(all);
          });
    }
  }

  private Node branch(Expr condition) {
    if (condition instanceof Expr.Literal) {
      return flow;
    }
    Node node = new Node(at);
    node.dependOn(value(condition));
    return node;
  }

  private Node value(Expr expr) {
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
      Node before = flow;
      flow = branch(binary.left());
      Node right = value(binary.right());
      flow = before;
      return right;
    }
    return expr.operands().isEmpty() ? flow : Node.of(values(expr.operands()));
  }

  private Node[] values(List<Expr> operands) {
    return operands.stream().map(this::value).toArray(Node[]::new);
  }

  private Node read(Variable variable) {
    Node local = values.getOrDefault(variable, immutable.get(variable));
    if (local != null) {
      return Node.of(flow, local);
    }
    return writable.test(variable) && !variable.type().opaque()
        ? varying(variable.name() + ", which invocations may write", at)
        : flow;
  }

  /** Which place is meant, as against what it holds. */
  private Node path(Expr place) {
    if (place instanceof Expr.Index index) {
      return Node.of(path(index.base()), value(index.index()));
    }
    return place.operands().isEmpty() ? flow : path(place.operands().get(0));
  }

  private Node builtin(Expr.Apply call) {
    Builtin builtin = call.builtin();
    Span span = Spans.of(call, at);
    if (Uniformity.collective(builtin)) {
      demand(flow, builtin, span, false);
    }
    if (builtin.name().equals("workgroupUniformLoad")) {
      demand(path(call.operands().get(0)), builtin, span, true);
      call.operands().stream().skip(1).forEach(index -> demand(value(index), builtin, span, true));
      return flow;
    }
    Node[] operands = values(call.operands());
    if (UNIFORM_LANE.contains(builtin.name())) {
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
    Node node = Node.of(operands);
    node.dependOn(flow);
    return node;
  }

  private Node call(Expr.Call call) {
    Summary callee = requireNonNull(summaries.get(call.callee()));
    Span span = Spans.of(call, at);
    Node[] arguments = values(call.operands());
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

  private Node output(Output output, Node[] arguments) {
    Node node = Node.of(flow);
    output.parameters().forEach(i -> node.dependOn(arguments[i]));
    if (output.cause() != null) {
      node.dependOn(varying(output.cause().what(), output.cause().span()));
    }
    return node;
  }

  private void demand(Node node, Builtin builtin, Span span, boolean argument) {
    demands.add(new Demand(node, new Need(builtin, span, argument, List.of(), null)));
  }

  private Node varying(String what, Span span) {
    Node node = Node.of();
    causes.put(node, new Cause(what, span));
    return node;
  }
}
