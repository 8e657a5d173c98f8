package dev.shadegrown.processor.lower.schedule;

import static dev.shadegrown.processor.lower.schedule.Emit.plus;
import static dev.shadegrown.processor.lower.schedule.Emit.times;
import static dev.shadegrown.processor.lower.schedule.Emit.unsigned;
import static java.util.Objects.requireNonNull;

import dev.shadegrown.internal.Folding;
import dev.shadegrown.internal.Proof;
import dev.shadegrown.internal.Schedule;
import dev.shadegrown.internal.VariantFlag;
import dev.shadegrown.processor.analyse.Usage;
import dev.shadegrown.processor.analyse.access.SharedSlots;
import dev.shadegrown.processor.analyse.access.Update;
import dev.shadegrown.processor.analyse.proof.Proofs;
import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Check;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Function;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Program;
import dev.shadegrown.processor.ir.ShaderDecl;
import dev.shadegrown.processor.ir.Signature;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.SystemInputs;
import dev.shadegrown.processor.ir.SystemValue;
import dev.shadegrown.processor.ir.Type.Scalar;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.ir.VariantFlags;
import dev.shadegrown.processor.ir.rewrite.Rewriter;
import dev.shadegrown.processor.ir.rewrite.Rewrites;
import dev.shadegrown.processor.layout.ShaderInterface;
import dev.shadegrown.processor.layout.Workgroups;
import dev.shadegrown.processor.lower.check.CheckInsertion;
import dev.shadegrown.processor.lower.optimise.CodeSize;
import dev.shadegrown.processor.lower.optimise.Unrolling;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Adds each entry's schedules, as arms that a {@link VariantFlag} selects in place of its plain
 * code. The runtime takes one only for a dispatch that needs no checks but the {@link KeptChecks}.
 */
public final class Schedules {

  /** In expression nodes. No loop with a longer body is written out. */
  private static final int MAX_SIZE = 100_000;

  private final Program source;
  private final SharedSlots slots;
  private final ShaderInterface shader;
  private final Map<Signature, List<Schedule>> byEntry = new HashMap<>();
  private final List<String> report = new ArrayList<>();
  private final CodeSize sizes = new CodeSize(MAX_SIZE);
  private @Nullable Proofs proofs;
  private @Nullable Program unrolled;
  private @Nullable Usage usage;

  /** Takes the program before any check is lowered. */
  public Schedules(Program source, SharedSlots slots, ShaderInterface shader) {
    this.slots = slots;
    this.source = source;
    this.shader = shader;
  }

  /** An entry's schedules, in the order in which a dispatch tries them. */
  public List<Schedule> of(Program.Entry entry) {
    return byEntry.getOrDefault(entry.signature(), List.of());
  }

  /** For the user: a line for each schedule, and for what ruled one out. */
  public List<String> report() {
    return report;
  }

  /** Takes the same program with its plain code finished. */
  public Program lower(Program plain) {
    Map<Signature, Function> functions = plain.index();
    List<Function> entries = new ArrayList<>();
    List<Function> replays = new ArrayList<>();
    List<Function> added = new ArrayList<>();
    for (Program.Entry entry : source.entries()) {
      Function function = requireNonNull(functions.remove(entry.signature()));
      Candidate candidate = candidate(entry, plain.checking().proofs().get(byEntry.size()));
      List<Plan> plans = candidate == null ? List.of() : plans(entry, candidate);
      byEntry.put(entry.signature(), Lists.map(plans, Plan::schedule));
      if (candidate != null && candidate.checks() != null && !plans.isEmpty()) {
        replays.add(replay(candidate.checks().replay, entry, function));
      }
      entries.add(function.withBody(choice(entry, plans, function, added)));
    }
    if (added.isEmpty()) {
      return plain;
    }
    // The replays are lowered already.
    List<Function> own = Rewrites.concat(Lists.map(replays, it -> it.withBody(List.of())), added);
    Program all = unrolled().withFunctions(Rewrites.concat(unrolled().functions(), own));
    all = CheckInsertion.unchecked(all, Lists.map(added, Function::signature), shader);
    // A helper that a vertex or fragment entry calls has no checks there either.
    for (Function function : Rewrites.concat(replays, Rewrites.concat(all.functions(), entries))) {
      functions.putIfAbsent(function.signature(), function);
    }
    return plain.withFunctions(List.copyOf(functions.values()));
  }

  /** An entry's plain code, as if a dispatch started at the item that it is given. */
  private Function replay(Signature signature, Program.Entry entry, Function plain) {
    Variable origin = requireNonNull(shader.generated().origin());
    Variable id = SystemInputs.of(SystemValue.GLOBAL_ID);
    Map<Variable, Expr> inputs =
        Map.of(
            requireNonNull(entry.decl().index()),
            signature.parameters().get(0).read(),
            origin,
            Exprs.zero(origin.type()),
            id,
            Exprs.zero(id.type()));
    return new Function(signature, new Rewriter(inputs).copying().statements(plain.body()));
  }

  private List<Stmt> choice(
      Program.Entry entry, List<Plan> plans, Function plain, List<Function> added) {
    List<Stmt> body = plain.body();
    for (Plan plan : plans) {
      Expr id = SystemInputs.of(SystemValue.WORKGROUP_ID).read();
      Expr origin = Exprs.component(requireNonNull(shader.generated().origin()).read(), 0);
      Expr place = plus(Exprs.component(id, 0), times(Exprs.component(id, 1), Folding.ROW));
      List<Expr> arguments =
          List.of(plus(unsigned(origin), place), SystemInputs.of(SystemValue.LOCAL_INDEX).read());
      List<Variable> parameters =
          Lists.map(
              List.of(plan.inputs().group(), plan.inputs().lane()),
              it -> ((Expr.Read) it).variable());
      VariantFlag flag = plan.schedule().flag();
      String name = entry.signature().name() + "_" + flag.name().toLowerCase(Locale.ROOT);
      Signature signature =
          new Signature(name, parameters, Scalar.VOID, true, "", entry.signature().span());
      added.add(new Function(signature, plan.body()));
      Stmt call = new Stmt.Evaluate(new Expr.Call(signature, arguments, Span.NONE), Span.NONE);
      body = List.of(new Stmt.If(VariantFlags.read(flag), List.of(call), body, Span.NONE));
    }
    return body;
  }

  private List<Plan> plans(Program.Entry entry, Candidate candidate) {
    List<Plan> plans = new ArrayList<>(attempt(entry, "tiles", () -> Tiling.of(candidate)));
    plans.addAll(attempt(entry, "split loops", () -> LoopSplitting.of(candidate)));
    // A split loop has more loads in flight than a tile that stages nothing.
    plans.sort(Comparator.comparing(plan -> plan.schedule().flag() == VariantFlag.BLOCKS));
    return plans;
  }

  /** Null if the entry can have no schedule. */
  private @Nullable Candidate candidate(Program.Entry entry, Proof proof) {
    ShaderDecl.Entry decl = entry.decl();
    if (decl.index() == null || !Proofs.checked(entry)) {
      return null;
    }
    try {
      Update shared = slots.alwaysShared(entry);
      if (decl.sizeStated() || decl.parameters().size() > 1) {
        throw new Obstacle(decl.span(), "it states its workgroup size, or reads its workgroup");
      } else if (shared != null) {
        throw new Obstacle(shared.span(), "items share this slot, which gets partial results");
      } else if (!hasPattern(decl)) {
        throw new Obstacle(decl.span(), "it has one axis and no loop");
      }
      KeptChecks checks = proof.alwaysChecks() ? keptChecks(entry) : null;
      Candidate.Context context = new Candidate.Context(unrolled(), entry, shader, sizes);
      return Candidate.of(context, requireNonNull(usage).of(entry.signature()), checks);
    } catch (Obstacle obstacle) {
      note(entry, obstacle.span, "no schedule, since " + obstacle.getMessage());
      return null;
    }
  }

  private KeptChecks keptChecks(Program.Entry entry) {
    Workgroups workgroups = requireNonNull(shader.entry(entry.decl()).workgroups());
    if (!workgroups.items().equals(workgroups.size())) {
      throw new Obstacle(entry.decl().span(), "it has no loop, and a check that always stays");
    }
    Proofs known = proofs == null ? new Proofs(source, shader) : proofs;
    proofs = known;
    return new KeptChecks(
        it -> !it.check().equals(Check.NONE) && known.alwaysChecks(entry, it), entry);
  }

  /** A quick test, which spares most shaders the analysis. */
  private boolean hasPattern(ShaderDecl.Entry decl) {
    return decl.indexDimensions() > 1
        || Lists.any(
            source.functions(),
            function ->
                !function.signature().builtIn()
                    && (Stmts.any(function.body(), Stmt.Loop.class::isInstance)
                        || Stmts.anyExpression(
                            function.body(),
                            expr ->
                                expr instanceof Expr.Binary binary
                                    && binary.op().divides()
                                    && binary.type() == Scalar.INT)));
  }

  private List<Plan> attempt(Program.Entry entry, String kind, Supplier<List<Plan>> planner) {
    try {
      List<Plan> plans = planner.get();
      plans.forEach(it -> note(entry, it.span(), it.schedule().flag() + ": " + it.summary()));
      return plans;
    } catch (Obstacle obstacle) {
      note(entry, obstacle.span, "no " + kind + ", since " + obstacle.getMessage());
      return List.of();
    }
  }

  /** A short loop of constant length is better written out than scheduled. */
  private Program unrolled() {
    if (unrolled == null) {
      unrolled = Unrolling.lower(source);
      usage = Usage.of(unrolled);
      unrolled.functions().forEach(function -> sizes.add(function.signature(), function.body()));
    }
    return unrolled;
  }

  private void note(Program.Entry entry, Span span, String text) {
    Span at = (span.equals(Span.NONE) ? entry.decl().span() : span).inUserCode();
    String name = source.decl().java().flat() + "." + entry.decl().name();
    report.add(at.file() + ":" + at.line() + ": " + name + ": " + text);
  }
}
