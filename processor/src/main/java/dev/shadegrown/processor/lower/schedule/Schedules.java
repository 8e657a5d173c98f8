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
import dev.shadegrown.processor.analyse.proof.DispatchFormula;
import dev.shadegrown.processor.analyse.proof.Proofs;
import dev.shadegrown.processor.diagnostic.Span;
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
import dev.shadegrown.processor.ir.rewrite.Rewrites;
import dev.shadegrown.processor.layout.Generated;
import dev.shadegrown.processor.layout.ShaderInterface;
import dev.shadegrown.processor.lower.check.CheckInsertion;
import dev.shadegrown.processor.lower.optimise.PartialUnrolling;
import dev.shadegrown.processor.lower.optimise.Unrolling;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Adds each entry's schedules, as arms that a {@link VariantFlag} selects in place of its plain
 * code. They have no checks, so the runtime takes one only for a dispatch that needs none.
 */
public final class Schedules {

  private final Program source;
  private final ShaderInterface shader;
  private final Map<Signature, List<Schedule>> byEntry = new HashMap<>();
  private final List<String> report = new ArrayList<>();
  private final Map<Signature, Integer> maxUnrolled = new HashMap<>();
  private @Nullable Program unrolled;
  private @Nullable Usage usage;

  /** Takes the program before any check is lowered. */
  public Schedules(Program source, ShaderInterface shader) {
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
    Map<Signature, Function> entries = new HashMap<>();
    List<Function> added = new ArrayList<>();
    for (Program.Entry entry : source.entries()) {
      List<Plan> plans = plans(entry, plain.checking().proofs().get(byEntry.size()));
      byEntry.put(entry.signature(), Lists.map(plans, Plan::schedule));
      if (!plans.isEmpty()) {
        Function function = requireNonNull(plain.index().get(entry.signature()));
        entries.put(entry.signature(), function.withBody(choice(entry, plans, function, added)));
      }
    }
    if (added.isEmpty()) {
      return plain;
    }
    Program own = unrolled().withFunctions(Rewrites.concat(unrolled().functions(), added));
    own = CheckInsertion.unchecked(own, Lists.map(added, Function::signature), shader);
    Map<Signature, Function> all = PartialUnrolling.lower(own, shader, maxUnrolled).index();
    // A helper that a vertex or fragment entry calls has no checks there either.
    plain.functions().forEach(it -> all.putIfAbsent(it.signature(), it));
    all.putAll(entries);
    return plain.withFunctions(List.copyOf(all.values()));
  }

  private List<Stmt> choice(
      Program.Entry entry, List<Plan> plans, Function plain, List<Function> added) {
    Generated generated = shader.generated();
    Expr id = SystemInputs.of(SystemValue.WORKGROUP_ID).read();
    Expr origin = unsigned(Exprs.component(requireNonNull(generated.origin()).read(), 0));
    Expr group =
        plus(origin, plus(Exprs.component(id, 0), times(Exprs.component(id, 1), Folding.ROW)));
    List<Expr> arguments = List.of(group, SystemInputs.of(SystemValue.LOCAL_INDEX).read());
    List<Stmt> body = plain.body();
    for (Plan plan : plans) {
      VariantFlag flag = plan.schedule().flag();
      Variable number = new Variable("group", Scalar.UINT, Variable.Kind.PARAMETER);
      Variable lane = new Variable("invocation", Scalar.UINT, Variable.Kind.PARAMETER);
      String name = entry.signature().name() + "_" + flag.name().toLowerCase(Locale.ROOT);
      Signature signature =
          new Signature(
              name, List.of(number, lane), Scalar.VOID, true, "", entry.signature().span());
      Inputs inputs =
          new Inputs(
              number.read(),
              lane.read(),
              requireNonNull(generated.count()).read(),
              requireNonNull(generated.many()).read());
      maxUnrolled.put(signature, plan.maxUnrolled());
      added.add(new Function(signature, plan.writer().apply(inputs)));
      Stmt call = new Stmt.Evaluate(new Expr.Call(signature, arguments, Span.NONE), Span.NONE);
      body = List.of(new Stmt.If(VariantFlags.read(flag), List.of(call), body, Span.NONE));
    }
    return body;
  }

  private List<Plan> plans(Program.Entry entry, Proof proof) {
    ShaderDecl.Entry decl = entry.decl();
    List<Plan> plans = new ArrayList<>();
    if (decl.index() == null || !Proofs.checked(entry)) {
      return plans;
    }
    try {
      Candidate candidate = candidate(entry, proof);
      attempt(entry, "tiles", candidate, Tiling::of, plans);
      attempt(entry, "split loops", candidate, (c, d) -> List.of(LoopSplitting.of(c, d)), plans);
    } catch (Obstacle obstacle) {
      note(entry, obstacle.span, "no schedule, since " + obstacle.getMessage());
    }
    if (decl.indexDimensions() == 1 && plans.size() == 2 && plans.get(0).schedule().height() == 1) {
      // On one axis a split loop has more loads in flight than any tile.
      Collections.reverse(plans);
    }
    return plans;
  }

  private Candidate candidate(Program.Entry entry, Proof proof) {
    ShaderDecl.Entry decl = entry.decl();
    if (decl.sizeStated() || decl.parameters().size() > 1) {
      throw new Obstacle(decl.span(), "it states its workgroup size, or reads its workgroup");
    } else if (!hasPattern(decl)) {
      throw new Obstacle(decl.span(), "it has one axis and no loop");
    } else if (proof.alwaysChecks()) {
      throw new Obstacle(decl.span(), "it has a check that no dispatch can rule out");
    }
    if (usage == null) {
      usage = Usage.of(unrolled());
    }
    return Candidate.of(unrolled(), entry, usage.of(entry.signature()), shader);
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

  private void attempt(
      Program.Entry entry,
      String kind,
      Candidate candidate,
      java.util.function.BiFunction<Candidate, Conditions, List<Plan>> planner,
      List<Plan> plans) {
    DispatchFormula formula = new DispatchFormula(unrolled(), shader, entry.decl());
    try {
      for (Plan plan : planner.apply(candidate, new Conditions(formula, candidate.code()))) {
        plans.add(plan);
        note(entry, plan.span(), plan.schedule().flag() + ": " + plan.summary());
      }
    } catch (Obstacle obstacle) {
      note(entry, obstacle.span, "no " + kind + ", since " + obstacle.getMessage());
    }
  }

  /** A short loop of constant length is better written out than scheduled. */
  private Program unrolled() {
    if (unrolled == null) {
      unrolled = Unrolling.lower(source);
    }
    return unrolled;
  }

  private void note(Program.Entry entry, Span span, String text) {
    Span at = (span.equals(Span.NONE) ? entry.decl().span() : span).inUserCode();
    String name = source.decl().java().flat() + "." + entry.decl().name();
    report.add(at.file() + ":" + at.line() + ": " + name + ": " + text);
  }
}
