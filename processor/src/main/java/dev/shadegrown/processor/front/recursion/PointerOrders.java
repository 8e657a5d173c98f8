package dev.shadegrown.processor.front.recursion;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Function;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Signature;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.ir.rewrite.Rewriter;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Copies the functions of a group for each order in which they get the first function's pointers,
 * as a merge sort's two arrays change places. Each copy then names its arrays directly. Exchanging
 * their contents at every call would be slow, and Mesa's OpenGL driver miscompiles it.
 */
final class PointerOrders {
  /** Enough for every order of three pointers. */
  private static final int MAX_COPIES = 6;

  /** A function, and for each parameter the first function's pointer that it is, if any. */
  private record Order(Signature function, List<Optional<Variable>> pointers) {}

  private final Map<Signature, Function> source = new HashMap<>();
  private final Map<Order, Signature> copies = new HashMap<>();
  private final Deque<Order> unread = new ArrayDeque<>();

  private PointerOrders() {}

  /** The group with its copies, or as it is if they would be too many. The first stays first. */
  static List<Function> separate(List<Function> group) {
    PointerOrders pass = new PointerOrders();
    group.forEach(function -> pass.source.put(function.signature(), function));
    Signature first = group.get(0).signature();
    Order start =
        new Order(
            first,
            Lists.map(
                first.parameters(),
                parameter ->
                    Optional.of(parameter).filter(own -> own.kind() == Variable.Kind.POINTER)));
    if (Lists.filter(start.pointers(), Optional::isPresent).size() < 2) {
      return group;
    }
    pass.copies.put(start, first);
    pass.unread.add(start);
    List<Function> functions = new ArrayList<>();
    while (!pass.unread.isEmpty()) {
      if (functions.size() == MAX_COPIES * group.size()) {
        return group;
      }
      functions.add(pass.copy(pass.unread.remove()));
    }
    return functions;
  }

  private Function copy(Order order) {
    Signature signature = requireNonNull(copies.get(order));
    Map<Variable, Expr> renamed = new HashMap<>();
    Map<Expr, Optional<Variable>> pointers = new HashMap<>();
    for (int i = 0; i < signature.parameters().size(); i++) {
      Expr parameter = signature.parameters().get(i).read();
      renamed.put(order.function().parameters().get(i), parameter);
      pointers.put(parameter, order.pointers().get(i));
    }
    Rewriter rewriter =
        new Rewriter(renamed)
            .copying()
            .simplifying(
                expr ->
                    expr instanceof Expr.Call call && source.containsKey(call.callee())
                        ? redirect(call, pointers)
                        : expr);
    return new Function(
        signature, rewriter.statements(requireNonNull(source.get(order.function())).body()));
  }

  private Expr redirect(Expr.Call call, Map<Expr, Optional<Variable>> pointers) {
    Signature callee = call.callee();
    Signature copy =
        copies.computeIfAbsent(
            new Order(
                callee,
                Lists.map(
                    call.operands(), operand -> pointers.getOrDefault(operand, Optional.empty()))),
            order -> {
              unread.add(order);
              return new Signature(
                  callee.name(),
                  Lists.map(callee.parameters(), Variable::copy),
                  callee.result(),
                  true,
                  callee.doc(),
                  callee.span());
            });
    return new Expr.Call(copy, call.operands(), call.span());
  }
}
