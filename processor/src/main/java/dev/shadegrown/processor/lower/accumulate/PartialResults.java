package dev.shadegrown.processor.lower.accumulate;

import static dev.shadegrown.processor.ir.Exprs.binary;
import static dev.shadegrown.processor.ir.Operator.NOT_EQUAL;
import static java.util.Objects.requireNonNull;

import dev.shadegrown.Stage;
import dev.shadegrown.internal.ScratchBuffer;
import dev.shadegrown.processor.analyse.Usage;
import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Accumulation;
import dev.shadegrown.processor.ir.Atomics;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Function;
import dev.shadegrown.processor.ir.Label;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Program;
import dev.shadegrown.processor.ir.Signature;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.SystemInputs;
import dev.shadegrown.processor.ir.SystemValue;
import dev.shadegrown.processor.ir.Type.Scalar;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.ir.rewrite.Code;
import dev.shadegrown.processor.ir.rewrite.Rewrites;
import dev.shadegrown.processor.layout.ShaderInterface;
import dev.shadegrown.processor.lower.target.ZeroInitialisation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;

/**
 * Schedules deferrable accumulations in three levels, so that few reach storage. An invocation
 * keeps a register for each, for as long as it stays on one slot. From there values go to a {@link
 * WorkgroupTable}, and when the workgroup is done, to storage. An {@code @Index} entry also gets
 * {@link PersistentWorkgroups}, so that this happens seldom.
 */
public final class PartialResults {
  /** WebGPU's default limit on workgroup memory. */
  private static final int BYTES = 16_384;

  /** An entry that has more workgroup memory of its own is left alone. */
  private static final int MAX_OWN_BYTES = BYTES / 2;

  private static final int MAX_TABLES = ScratchBuffer.MAX_TOTALS;
  private static final int MAX_REGISTERS = 32;

  /**
   * One invocation's partial result at one place in the code.
   *
   * @param key the slot that it belongs to
   */
  private record Register(WorkgroupTable table, Monoid monoid, Expr key, Expr value) {}

  private final ShaderInterface shader;
  private final Expr lane = new Variable("lane", Scalar.INT, Variable.Kind.PRIVATE).read();
  private final Map<Accumulator, WorkgroupTable> tables = new LinkedHashMap<>();
  private final Map<Signature, Register> registers = new LinkedHashMap<>();
  private final List<Function> functions = new ArrayList<>();
  private final Set<Signature> persistent = new HashSet<>();

  public PartialResults(ShaderInterface shader) {
    this.shader = shader;
  }

  /** Known after {@link #finishEntries}. */
  public boolean isPersistent(Program.Entry entry) {
    return persistent.contains(entry.signature());
  }

  /**
   * Sends accumulations to registers and tables. Copies of a call that are made later share them.
   */
  public Program defer(Program program) {
    if (!Lists.any(program.functions(), AtomicAccumulation::accumulates)) {
      return program;
    }
    Usage usage = Usage.of(program);
    Set<Signature> excluded = new HashSet<>();
    int room = BYTES;
    for (Program.Entry entry : program.entries()) {
      int own = shader.entry(entry.decl()).workgroupMemory();
      if (entry.decl().stage() != Stage.COMPUTE || own > MAX_OWN_BYTES) {
        usage.of(entry.signature()).functions().forEach(f -> excluded.add(f.signature()));
      } else {
        room = Math.min(room, BYTES - own);
      }
    }
    Set<Accumulator> wanted = new LinkedHashSet<>();
    rewrite(program, excluded, (code, step) -> wanted.add(step.accumulator()));
    allot(List.copyOf(wanted).subList(0, Math.min(wanted.size(), MAX_TABLES)), room);
    Program deferred = rewrite(program, excluded, this::defer);
    return deferred.withFunctions(Rewrites.concat(functions, deferred.functions()));
  }

  private static Program rewrite(
      Program program, Set<Signature> excluded, BiConsumer<Code, Accumulator.Step> writer) {
    return program.mapBodies(
        function ->
            excluded.contains(function.signature())
                ? function.body()
                : Accumulator.rewrite(function.body(), Accumulation::deferrable, writer));
  }

  /** Single slots get what they need, and the arrays equal numbers of entries. */
  private void allot(List<Accumulator> accumulators, int bytes) {
    List<Accumulator> arrays = Lists.filter(accumulators, one -> !one.bounds(shader).isEmpty());
    int left = bytes;
    int perEntry = 0;
    for (Accumulator one : accumulators) {
      int entry = WorkgroupTable.entryBytes(one.monoid());
      if (arrays.contains(one)) {
        perEntry += entry;
      } else {
        left -=
            WorkgroupTable.MAX_COPIES * entry
                + (one.monoid().needsLock() ? LastWorkgroup.BYTES : 0);
      }
    }
    for (Accumulator one : accumulators) {
      // WebGPU counts each variable in units of 16 bytes.
      int capacity = arrays.contains(one) ? (left / perEntry) & -4 : WorkgroupTable.MAX_COPIES;
      WorkgroupTable table = new WorkgroupTable(one, capacity, lane, shader);
      tables.put(one, table);
      functions.add(table.add);
    }
  }

  private void defer(Code code, Accumulator.Step step) {
    Accumulator accumulator = step.accumulator();
    Monoid monoid = accumulator.monoid();
    WorkgroupTable table = tables.get(accumulator);
    if (table == null) {
      Expr place = accumulator.place(step.indices());
      code.add(
          new Accumulation(monoid.combiner(), place, monoid.release(step.value()), false)
              .statement(Span.NONE));
    } else if (registers.size() >= MAX_REGISTERS) {
      code.call(
          table.add.signature(), List.of(accumulator.key(step.indices(), shader), step.value()));
    } else {
      code.call(register(accumulator, table, step.indices().isEmpty()), step.arguments());
    }
  }

  /** Makes the function that combines a step into a new register. */
  private Signature register(Accumulator accumulator, WorkgroupTable table, boolean oneSlot) {
    Monoid monoid = accumulator.monoid();
    String name = accumulator.name();
    Expr value = new Variable(name + "_partial", monoid.type(), Variable.Kind.PRIVATE).read();
    Expr key =
        oneSlot
            ? Exprs.of(0)
            : new Variable(name + "_key", Scalar.INT, Variable.Kind.PRIVATE).read();
    Function function =
        Code.procedure(
            name + "_in_register",
            accumulator.parameters(shader),
            (code, parameters) -> {
              if (!oneSlot) {
                Expr wanted = code.let("key", accumulator.key(parameters, shader));
                code.when(
                    binary(NOT_EQUAL, wanted, key),
                    then -> {
                      then.call(table.add.signature(), List.of(key, value));
                      then.assign(key, wanted);
                      then.assign(value, monoid.identity());
                    });
              }
              code.assign(value, monoid.combine(value, parameters.get(parameters.size() - 1)));
            });
    functions.add(function);
    registers.put(function.signature(), new Register(table, monoid, key, value));
    return function.signature();
  }

  /** Makes each entry empty its registers and tables first, and flush them last. */
  public Program finishEntries(Program program) {
    if (tables.isEmpty()) {
      return program;
    }
    Usage usage = Usage.of(program);
    Map<Signature, Program.Entry> entries = new HashMap<>();
    program.entries().forEach(entry -> entries.put(entry.signature(), entry));
    Set<Signature> added = new HashSet<>(Lists.map(functions, Function::signature));
    return program.mapBodies(
        function -> {
          Program.Entry entry = entries.get(function.signature());
          Set<Signature> reached = new HashSet<>();
          if (entry != null) {
            reached.addAll(Lists.map(usage.of(entry.signature()).functions(), Function::signature));
          }
          return entry == null || Collections.disjoint(reached, added)
              ? function.body()
              : Code.of(code -> finish(code, entry, function.body(), reached));
        });
  }

  private void finish(Code code, Program.Entry entry, List<Stmt> body, Set<Signature> reached) {
    List<Register> held =
        Lists.map(
            Lists.filter(registers.keySet(), reached::contains),
            key -> requireNonNull(registers.get(key)));
    Set<WorkgroupTable> used =
        new LinkedHashSet<>(
            Lists.filter(tables.values(), table -> reached.contains(table.add.signature())));
    held.forEach(register -> used.add(register.table()));
    Expr invocations =
        Exprs.convert(Scalar.INT, ZeroInitialisation.invocations(entry.decl(), shader));
    code.assign(lane, Exprs.convert(Scalar.INT, SystemInputs.of(SystemValue.LOCAL_INDEX).read()));
    used.forEach(table -> table.clear(code, invocations));
    held.forEach(register -> code.assign(register.value(), register.monoid().identity()));
    code.add(Atomics.barrier());
    Label end = new Label("item");
    Stmt work =
        new Stmt.Block(
            end,
            Stmts.flatMap(
                body,
                statement ->
                    List.of(
                        statement instanceof Stmt.Return exit
                            ? new Stmt.Break(end, exit.span())
                            : statement)));
    if (PersistentWorkgroups.fits(entry.decl())) {
      persistent.add(entry.signature());
      PersistentWorkgroups.run(code, work, entry.decl(), shader);
    } else {
      code.add(work);
    }
    for (Register register : held) {
      code.call(register.table().add.signature(), List.of(register.key(), register.value()));
    }
    code.add(Atomics.barrier());
    if (isPersistent(entry)) {
      LastWorkgroup.gather(code, used, lane, invocations, shader);
    }
    used.forEach(table -> table.flush(code, invocations));
  }
}
