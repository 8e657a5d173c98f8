package dev.shadegrown.processor.front.recursion;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Function;
import dev.shadegrown.processor.ir.Label;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Operator;
import dev.shadegrown.processor.ir.Signature;
import dev.shadegrown.processor.ir.Site;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.Type.Scalar;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.ir.rewrite.Rewriter;
import dev.shadegrown.processor.ir.rewrite.Rewrites;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Makes one function of a recursive group. Its loop runs, in order, each segment that a state
 * variable names, so invocations that are at different depths still run the same code together.
 *
 * <p>A call saves what its caller will need, and a return restores it. A tail call saves nothing.
 */
public final class RecursionLowering {
  /**
   * What stands for the group's first function.
   *
   * @param frameBytes the stack that each level of depth takes
   */
  public record Lowered(Function function, long frameBytes) {}

  /** Far more than a JVM's stack holds. With no limit, endless recursion would hang the device. */
  private static final int TAIL_CALLS = 1 << 20;

  private final Signature first;
  private final int capacity;
  private final ControlFlow flow;
  private final Parameters parameters;
  private final Liveness liveness;
  private final CallStack stack;
  private final Set<Label> tailSites = new HashSet<>();

  /** The segments that can run. A state is a position in this list; its size is a return. */
  private final List<ControlFlow.Segment> states = new ArrayList<>();

  /** The calls that come back, by the segment that they come back to. */
  private final Map<ControlFlow.Segment, ControlFlow.CallSite> resumed = new HashMap<>();

  /** What stands for each parameter, and for each local that outlives a segment. */
  private final Map<Variable, Expr> replaced = new HashMap<>();

  private final Variable state = new Variable("state", Scalar.INT, Variable.Kind.VAR);
  private final Variable tailCalls = new Variable("tailCalls", Scalar.INT, Variable.Kind.VAR);
  private final Label loop = new Label("calls");

  private RecursionLowering(List<Function> group, int capacity) {
    this.capacity = capacity;
    first = group.get(0).signature();
    flow = new ControlFlow(group);
    parameters = new Parameters(first, flow.sites.values());
    stack = new CallStack(first.name(), capacity);
    flow.sites.forEach(
        (label, site) -> {
          if (flow.returnsAtOnce(site)
              && parameters.copied(site.next().owner).isEmpty()
              && parameters.copied(site.call().callee()).isEmpty()) {
            tailSites.add(label);
          }
        });
    liveness =
        new Liveness(
            flow,
            (segment, statement) ->
                statement instanceof Stmt.Return
                    ? parameters.copied(segment.owner)
                    : isTailCall(statement) ? List.of(tailCalls) : List.of());
  }

  /**
   * Lowers functions whose calls of each other are all statements.
   *
   * @param group the one that outside code calls, then the others
   * @param effects whether any of them changes what its caller can see
   * @param depth how many calls may be unfinished at once
   */
  public static Lowered lower(List<Function> group, boolean effects, int depth) {
    RecursionLowering pass = new RecursionLowering(PointerOrders.separate(group), depth);
    Signature first = pass.first;
    Signature signature =
        new Signature(
            first.name(), first.parameters(), first.result(), effects, first.doc(), first.span());
    return new Lowered(new Function(signature, pass.body()), pass.stack.frameBytes());
  }

  private boolean isTailCall(Stmt statement) {
    return statement instanceof Stmt.Continue jump && tailSites.contains(jump.target());
  }

  private List<Stmt> body() {
    findStates();
    List<Stmt> body = declarations();
    List<Stmt> turn = new ArrayList<>();
    for (ControlFlow.Segment segment : states) {
      if (turn.size() == flow.entries.size() && !resumed.isEmpty()) {
        turn.add(inState(states.size(), pop()));
      }
      List<Stmt> steps = List.of(new Stmt.Block(segment.label, segment(segment)));
      turn.add(states.size() == 1 ? steps.get(0) : inState(states.indexOf(segment), steps));
    }
    body.add(new Stmt.Loop(loop, List.of(), Exprs.TRUE, turn, List.of(), Exprs.TRUE, first.span()));
    parameters.copied(first).forEach(pointer -> body.add(assign(pointer.read(), local(pointer))));
    if (first.result() != Scalar.VOID) {
      body.add(new Stmt.Return(flow.result(first.result()), Span.NONE));
    }
    return body;
  }

  private void findStates() {
    Set<ControlFlow.Segment> reached = new HashSet<>(flow.entries.values());
    Deque<ControlFlow.Segment> unread = new ArrayDeque<>(flow.entries.values());
    while (!unread.isEmpty()) {
      Stmts.walk(
          unread.remove().body,
          statement -> {
            ControlFlow.CallSite site = isTailCall(statement) ? null : flow.site(statement);
            ControlFlow.Segment next = site != null ? site.next() : flow.target(statement);
            if (site != null) {
              resumed.put(site.next(), site);
            }
            if (next != null && reached.add(next)) {
              unread.add(next);
            }
          });
    }
    states.addAll(Lists.filter(flow.segments.values(), reached::contains));
  }

  private List<Stmt> declarations() {
    List<Variable> own = new ArrayList<>(flow.results.values());
    if (states.size() > 1) {
      own.add(state);
    }
    if (!resumed.isEmpty()) {
      own.add(stack.depth);
    }
    Set<Variable> shared = new LinkedHashSet<>();
    flow.entries.keySet().forEach(function -> shared.addAll(function.parameters()));
    for (ControlFlow.Segment segment : states) {
      shared.addAll(liveness.variables(segment));
      // One that is only assigned there is not live, and yet must be in scope.
      shared.addAll(assignedButNotDeclared(segment.body));
    }
    List<Stmt> declarations = new ArrayList<>();
    for (Variable variable : shared) {
      Variable stands = parameters.origin(variable);
      if (stands == null) {
        stands = new Variable(variable.name(), variable.type(), Variable.Kind.VAR);
        Expr value =
            first.parameters().contains(variable) ? variable.read() : Exprs.zero(variable.type());
        declarations.add(new Stmt.Declare(stands, value, Span.NONE));
      }
      replaced.put(variable, stands.read());
    }
    own.forEach(
        variable ->
            declarations.add(new Stmt.Declare(variable, Exprs.zero(variable.type()), Span.NONE)));
    return declarations;
  }

  private static List<Variable> assignedButNotDeclared(List<Stmt> body) {
    Set<Variable> assigned = Stmts.changed(body);
    Stmts.walk(
        body,
        statement -> {
          if (statement instanceof Stmt.Declare declare) {
            assigned.remove(declare.variable());
          }
        });
    return Lists.filter(assigned, Variable::local);
  }

  private Expr local(Variable variable) {
    return requireNonNull(replaced.get(variable));
  }

  private Stmt inState(int number, List<Stmt> steps) {
    return Rewrites.when(Exprs.binary(Operator.EQUAL, state.read(), Exprs.of(number)), steps);
  }

  private List<Stmt> segment(ControlFlow.Segment segment) {
    ControlFlow.CallSite site = resumed.get(segment);
    List<Stmt> body = new Rewriter(replaced).statements(segment.body);
    return Rewrites.concat(
        site == null ? List.of() : restore(site),
        Stmts.flatMap(body, statement -> lower(segment, statement)));
  }

  private List<Stmt> lower(ControlFlow.Segment segment, Stmt statement) {
    ControlFlow.CallSite site = flow.site(statement);
    ControlFlow.Segment target = flow.target(statement);
    List<Stmt> out = new ArrayList<>();
    if (statement instanceof Stmt.Declare declare && replaced.containsKey(declare.variable())) {
      return List.of(new Stmt.Assign(local(declare.variable()), declare.value(), declare.span()));
    } else if (statement instanceof Stmt.Return exit) {
      if (exit.value() != null) {
        out.add(new Stmt.Assign(flow.result(exit.value().type()), exit.value(), exit.span()));
      }
      if (resumed.isEmpty()) {
        return Rewrites.concat(out, List.of(new Stmt.Break(loop, Span.NONE)));
      }
    } else if (site != null) {
      call(site, isTailCall(statement), out);
      target = flow.entry(site.call().callee());
    } else if (target == null) {
      return List.of(statement);
    }
    if (states.size() > 1) {
      out.add(
          assign(state.read(), Exprs.of(target == null ? states.size() : states.indexOf(target))));
    }
    out.add(new Stmt.Break(segment.label, Span.NONE));
    return out;
  }

  private void call(ControlFlow.CallSite site, boolean tail, List<Stmt> out) {
    Expr.Call call = site.call();
    List<Stmt> passing = new ArrayList<>();
    for (int i = 0; i < call.operands().size(); i++) {
      Variable parameter = call.callee().parameters().get(i);
      if (parameters.origin(parameter) == null) {
        Expr argument = new Rewriter(replaced).expression(call.operands().get(i));
        // One argument may read the parameter that another is about to replace.
        Variable held =
            new Variable(parameter.name() + "Next", parameter.type(), Variable.Kind.LET);
        out.add(new Stmt.Declare(held, argument, call.span()));
        passing.add(assign(local(parameter), held.read()));
      }
    }
    if (tail) {
      Expr count = local(tailCalls);
      out.add(overflow(count, Math.max(TAIL_CALLS, capacity), call));
      out.add(assign(count, Exprs.binary(Operator.ADD, count, Exprs.of(1))));
    } else {
      out.add(overflow(stack.depth.read(), capacity, call));
      if (resumed.size() > 1) {
        out.add(assign(state.read(), Exprs.of(states.indexOf(site.next()))));
      }
      List<Expr> saved = saved(site);
      List<Expr> frame = stack.frame(saved);
      for (int i = 0; i < saved.size(); i++) {
        out.add(assign(frame.get(i), saved.get(i)));
      }
      out.add(stack.move(1));
      if (replaced.containsKey(tailCalls)) {
        out.add(assign(local(tailCalls), Exprs.of(0)));
      }
    }
    out.addAll(passing);
  }

  private Stmt overflow(Expr count, int limit, Expr.Call call) {
    Site site =
        new Site(
            StackOverflowError.class.getName(),
            call.callee().name()
                + " is more than "
                + limit
                + " calls deep; if that is meant, raise the limit with @RecursionDepth",
            List.of(),
            call.span());
    return Rewrites.when(
        Exprs.binary(Operator.GREATER_EQUAL, count, Exprs.of(limit)),
        new Stmt.Report(site, Exprs.TRUE, List.of()),
        new Stmt.Return(
            first.result() == Scalar.VOID ? null : Exprs.zero(first.result()), Span.NONE));
  }

  /**
   * What a call keeps on the stack. The state to come back to is first, unless there is only one.
   */
  private List<Expr> saved(ControlFlow.CallSite site) {
    Collection<Variable> copiedBack = copiedBack(site).values();
    List<Expr> saved = new ArrayList<>(resumed.size() > 1 ? List.of(state.read()) : List.of());
    for (Expr place : liveness.places(site.next())) {
      Variable root = requireNonNull(Exprs.root(place));
      if (parameters.origin(root) == null && !copiedBack.contains(root)) {
        saved.add(new Rewriter(replaced).expression(place));
      }
    }
    return saved;
  }

  /** The caller's locals that a call may change, by the callee's pointer to each. */
  private Map<Variable, Variable> copiedBack(ControlFlow.CallSite site) {
    Signature callee = site.call().callee();
    Map<Variable, Variable> targets = new LinkedHashMap<>();
    for (Variable pointer : parameters.copied(callee)) {
      Expr operand = site.call().operands().get(callee.parameters().indexOf(pointer));
      targets.put(pointer, ((Expr.Read) operand).variable());
    }
    return targets;
  }

  private List<Stmt> pop() {
    Expr next =
        resumed.size() > 1
            ? stack.frame(List.of(state.read())).get(0)
            : Exprs.of(states.indexOf(resumed.keySet().iterator().next()));
    return List.of(
        Rewrites.when(
            Exprs.binary(Operator.EQUAL, stack.depth.read(), Exprs.of(0)),
            new Stmt.Break(loop, Span.NONE)),
        stack.move(-1),
        assign(state.read(), next));
  }

  private List<Stmt> restore(ControlFlow.CallSite site) {
    List<Stmt> out = new ArrayList<>();
    List<Stmt> copies = new ArrayList<>();
    copiedBack(site)
        .forEach(
            (pointer, target) -> {
              if (liveness.variables(site.next()).contains(target)
                  || parameters.origin(target) != null) {
                Variable held =
                    new Variable(pointer.name() + "After", pointer.type(), Variable.Kind.LET);
                out.add(new Stmt.Declare(held, local(pointer), Span.NONE));
                copies.add(assign(local(target), held.read()));
              }
            });
    List<Expr> saved = saved(site);
    List<Expr> frame = stack.frame(saved);
    for (int i = resumed.size() > 1 ? 1 : 0; i < saved.size(); i++) {
      out.add(assign(saved.get(i), frame.get(i)));
    }
    return Rewrites.concat(out, copies);
  }

  private static Stmt assign(Expr place, Expr value) {
    return new Stmt.Assign(place, value, Span.NONE);
  }
}
