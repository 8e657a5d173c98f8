package dev.shadegrown.processor.lower.target;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.internal.Intrinsic.Trait;
import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Builtin;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Label;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Operator;
import dev.shadegrown.processor.ir.Program;
import dev.shadegrown.processor.ir.ShaderDecl;
import dev.shadegrown.processor.ir.Signature;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.SystemInputs;
import dev.shadegrown.processor.ir.SystemValue;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Type.Scalar;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.ir.rewrite.Rewriter;
import dev.shadegrown.processor.ir.rewrite.Rewrites;
import dev.shadegrown.processor.layout.ShaderInterface;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Writes zeros: into large variables, and into workgroup memory, which only browsers clear. */
public final class ZeroInitialisation {
  /** The longest array that is stored whole and not filled by a loop. */
  private static final int MAX_WHOLE = 8;

  private static final Builtin STORE =
      Builtin.of("atomicStore", "atomicStore(&$0, $1)", "($0 = $1)", Trait.EFFECT, Trait.WRITES);

  private ZeroInitialisation() {}

  /** Starts each entry by zeroing its workgroup memory, with all its invocations together. */
  public static Program workgroupMemory(Program program, ShaderInterface shader, Target target) {
    Set<Variable> used = Set.copyOf(TargetModule.globalsOf(program));
    Map<Signature, List<Stmt>> prologues = new HashMap<>();
    for (Program.Entry entry : program.entries()) {
      List<Stmt> stores = new ArrayList<>();
      for (ShaderDecl.Parameter parameter : entry.decl().parameters()) {
        Variable variable = parameter.variable();
        if (variable.kind() == Variable.Kind.WORKGROUP
            && used.contains(variable)
            && !entry.trusted()) {
          stores.addAll(together(variable.read(), invocations(entry.decl(), shader)));
        }
      }
      List<String> barrier =
          target == Target.WGSL
              ? List.of("workgroupBarrier()")
              : List.of("memoryBarrierShared()", "barrier()");
      if (!stores.isEmpty()) {
        barrier.forEach(
            call -> stores.add(new Stmt.Evaluate(Rewrites.spell(call, Scalar.VOID), Span.NONE)));
      }
      prologues.put(entry.signature(), stores);
    }
    return program.mapBodies(
        f -> Rewrites.concat(prologues.getOrDefault(f.signature(), List.of()), f.body()));
  }

  /** The {@code UINT} number of invocations in a workgroup. */
  public static Expr invocations(ShaderDecl.Entry entry, ShaderInterface shader) {
    int fixed =
        requireNonNull(shader.entry(entry).workgroups()).size().stream().reduce(1, (a, b) -> a * b);
    Expr count = Exprs.unsigned(fixed);
    for (Variable override : entry.workgroupSizeFrom()) {
      Expr axis = Exprs.convert(Scalar.UINT, override.read());
      count = count.equals(Exprs.unsigned(1)) ? axis : Exprs.binary(Operator.MULTIPLY, count, axis);
    }
    return count;
  }

  private static List<Stmt> together(Expr place, Expr invocations) {
    Expr own = SystemInputs.of(SystemValue.LOCAL_INDEX).read();
    return place.type() instanceof Type.Array
        ? elements(place, own, invocations)
        : List.of(
            Rewrites.when(Exprs.binary(Operator.EQUAL, own, Exprs.unsigned(0)), clear(place)));
  }

  /** The statements by which one invocation zeroes a place. */
  public static List<Stmt> clear(Expr place) {
    Type type = place.type();
    if (type instanceof Type.Atomic atomic) {
      Expr store =
          new Expr.Apply(
              STORE, List.of(place, Exprs.zero(atomic.element())), Scalar.VOID, Span.NONE);
      return List.of(new Stmt.Evaluate(store, Span.NONE));
    }
    if (!byParts(type)) {
      return List.of(new Stmt.Assign(place, Exprs.zero(type), Span.NONE));
    }
    if (type instanceof Type.Struct struct) {
      return IntStream.range(0, struct.members().size())
          .boxed()
          .flatMap(i -> clear(new Expr.Field(place, i)).stream())
          .toList();
    }
    return elements(place, Exprs.unsigned(0), Exprs.unsigned(1));
  }

  /** One loop over the innermost elements of an array, however many dimensions it has. */
  private static List<Stmt> elements(Expr array, Expr first, Expr step) {
    Variable k = Variable.temporary("k", Scalar.UINT, Variable.Kind.VAR);
    int total = elementCount(array.type());
    Expr element = array;
    while (element.type() instanceof Type.Array level) {
      int inner = elementCount(level.element());
      Expr index =
          inner == 1 ? k.read() : Exprs.binary(Operator.DIVIDE, k.read(), Exprs.unsigned(inner));
      if (inner * level.length() < total) {
        index = Exprs.binary(Operator.REMAINDER, index, Exprs.unsigned(level.length()));
      }
      element = new Expr.Index(element, index, Span.NONE);
    }
    if (Integer.valueOf(total).equals(Exprs.intValue(step))) {
      // One for each invocation needs no loop, which wgpu-native would count the turns of.
      return new Rewriter(Map.of(k, first)).foldingMembers().statements(clear(element));
    }
    return List.of(
        new Stmt.Loop(
            new Label("clear"),
            List.of(new Stmt.Declare(k, first, Span.NONE)),
            Exprs.binary(Operator.LESS, k.read(), Exprs.unsigned(total)),
            clear(element),
            List.of(
                new Stmt.Assign(k.read(), Exprs.binary(Operator.ADD, k.read(), step), Span.NONE)),
            Exprs.TRUE,
            Span.NONE));
  }

  private static int elementCount(Type type) {
    return type instanceof Type.Array array ? array.length() * elementCount(array.element()) : 1;
  }

  /** Whether a type is too large to store whole, or holds an atomic. */
  public static boolean byParts(Type type) {
    if (type instanceof Type.Array array) {
      return array.length() > MAX_WHOLE || array.element().mutable();
    }
    return type instanceof Type.Atomic
        || (type instanceof Type.Struct struct
            && struct.mutable()
            && Lists.any(struct.members(), member -> byParts(member.type())));
  }
}
