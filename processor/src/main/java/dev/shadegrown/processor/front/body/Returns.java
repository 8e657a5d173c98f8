package dev.shadegrown.processor.front.body;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.Tree;
import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Variable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/**
 * A function's return statements, which are written last, once it is known what they must carry.
 */
final class Returns {
  /**
   * How a result comes back.
   *
   * @param leaves each leaf as the first return gives it
   * @param echoed for each leaf, the parameter that every return hands back, else null
   */
  record Result(
      Shape shape, Type type, List<ValueSplitter.Leaf> leaves, List<@Nullable Variable> echoed) {
    /** The leaves, given what a call returned and what it was passed. */
    List<Expr> unpack(Expr returned, Map<Variable, Expr> passed) {
      boolean single = Collections.frequency(echoed, null) == 1;
      List<Expr> values = new ArrayList<>();
      int member = 0;
      for (Variable parameter : echoed) {
        values.add(
            parameter != null
                ? requireNonNull(passed.get(parameter))
                : single ? returned : new Expr.Field(returned, member++));
      }
      return values;
    }
  }

  private final Frame f;
  private final IdentityHashMap<Stmt, List<ValueSplitter.Leaf>> carried = new IdentityHashMap<>();
  private List<ValueSplitter.Leaf> first = List.of();
  private @Nullable Shape shape;
  private @Nullable TypeMirror declared;
  private @Nullable Type stored;
  private boolean recursive;

  Returns(Frame f) {
    this.f = f;
  }

  void declare(TypeMirror type) {
    declared = type;
  }

  /** Makes an entry return the type that its interface has. */
  void storeAs(Type type) {
    stored = type;
  }

  void add(Value value, Tree at) {
    List<ValueSplitter.Leaf> leaves = split(value, at);
    carried.put(leave(at), leaves);
  }

  private List<ValueSplitter.Leaf> split(Value value, Tree at) {
    Value converted = declared == null ? value : Conversions.assign(f, value, declared, at);
    if (stored != null && stored != Type.Scalar.VOID) {
      converted = new Value.Data(Places.stored(f, converted, stored, at));
    }
    ValueSplitter split = new ValueSplitter(f, at, root -> root.kind() == Variable.Kind.VAR);
    Shape next = BranchMerge.agree(f, shape, split.add(converted, "value"), at);
    first = shape == null ? split.leaves() : first;
    shape = next;
    return split.leaves();
  }

  /**
   * Fixes the result before the function is finished, for a recursive call. It is like that of an
   * earlier return, or else what the declaration suggests; null if neither tells.
   */
  @Nullable Result forecast(String name, Tree at) {
    recursive = true;
    if (shape == null && declared != null) {
      TypeMirror type = declared;
      f.capture(() -> Optional.ofNullable(sample(type, at)).ifPresent(value -> split(value, at)));
    }
    return shape == null ? null : result(name);
  }

  private @Nullable Value sample(TypeMirror type, Tree at) {
    if (type.getKind() == TypeKind.VOID) {
      return Value.Absent.VOID;
    }
    Type known = f.context.typeReader.peek(type, null);
    if (known != null && !known.mutable() && !known.opaque()) {
      return new Value.Data(Exprs.zero(Conversions.computed(known)));
    }
    for (Map.Entry<Element, Value> local : f.locals.entrySet()) {
      if (local.getKey().getKind() == ElementKind.PARAMETER
          && local.getValue() != Value.Absent.POISON
          && f.context.workspace.types().isSameType(local.getKey().asType(), type)) {
        return Names.contents(f, local.getValue(), at);
      }
    }
    return known instanceof Type.Struct ? new Value.Fresh(Exprs.zero(known)) : null;
  }

  /** Leaves the function with no value of note, as after a throw. */
  Stmt leave(Tree at) {
    Stmt statement = new Stmt.Return(null, f.span(at));
    f.emit(statement);
    f.aliases.jump(true);
    return statement;
  }

  Result result(String name) {
    if (shape == null) {
      // A method that only throws still has the type that it declares.
      Type type =
          declared == null || declared.getKind() == TypeKind.VOID
              ? null
              : f.context.typeReader.peek(declared, null);
      first =
          type == null || type.mutable()
              ? List.of()
              : List.of(
                  new ValueSplitter.Leaf("value", Exprs.zero(Conversions.computed(type)), false));
      shape =
          first.isEmpty()
              ? new Shape.Fixed(Value.Absent.VOID)
              : new Shape.Leaf(0, first.get(0).expr().type());
    }
    List<@Nullable Variable> echoed = new ArrayList<>();
    List<Type.Member> members = new ArrayList<>();
    for (ValueSplitter.Leaf leaf : first) {
      Variable parameter = shape instanceof Shape.Leaf || recursive ? null : echo(echoed.size());
      echoed.add(parameter);
      if (parameter == null) {
        boolean taken = Lists.any(members, member -> member.name().equals(leaf.name()));
        members.add(
            new Type.Member(
                taken ? leaf.name() + "_" + members.size() : leaf.name(), leaf.expr().type()));
      }
    }
    Type type =
        members.size() > 1
            ? new Type.Struct(name + "Result", members)
            : members.isEmpty() ? Type.Scalar.VOID : members.get(0).type();
    return new Result(shape, type, first, echoed);
  }

  private @Nullable Variable echo(int position) {
    Expr expr = first.get(position).expr();
    boolean always =
        Lists.all(carried.values(), leaves -> leaves.get(position).expr().equals(expr));
    return always
            && expr instanceof Expr.Read read
            && read.variable().kind() == Variable.Kind.PARAMETER
        ? read.variable()
        : null;
  }

  /** The function's body, with its returns filled in. */
  List<Stmt> body(Result result) {
    if (f.raw != null) {
      return List.of();
    }
    List<Stmt> body =
        Stmts.flatMap(
            f.top,
            statement ->
                List.of(statement instanceof Stmt.Return exit ? fill(exit, result) : statement));
    int last = body.size() - 1;
    if (carried.isEmpty() && result.type() != Type.Scalar.VOID && !Stmts.endsInJump(body)) {
      body.add(new Stmt.Return(Exprs.zero(result.type()), Span.NONE));
    }
    return last >= 0 && body.get(last) instanceof Stmt.Return exit && exit.value() == null
        ? body.subList(0, last)
        : body;
  }

  private Stmt fill(Stmt.Return exit, Result result) {
    List<ValueSplitter.Leaf> leaves = carried.get(exit);
    if (result.type() == Type.Scalar.VOID) {
      return exit;
    }
    if (leaves == null) {
      return new Stmt.Return(Exprs.zero(result.type()), exit.span());
    }
    List<Expr> values =
        IntStream.range(0, leaves.size())
            .filter(i -> result.echoed().get(i) == null)
            .mapToObj(i -> leaves.get(i).expr())
            .toList();
    return new Stmt.Return(
        values.size() == 1 ? values.get(0) : new Expr.Construct(result.type(), values),
        exit.span());
  }
}
