package dev.shadegrown.processor.lower.check;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.internal.Proof;
import dev.shadegrown.internal.VariantFlag;
import dev.shadegrown.processor.analyse.Reach;
import dev.shadegrown.processor.analyse.Usage;
import dev.shadegrown.processor.analyse.proof.Proofs;
import dev.shadegrown.processor.analyse.range.InputRanges;
import dev.shadegrown.processor.analyse.range.RangeFacts;
import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Checking;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Function;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Program;
import dev.shadegrown.processor.ir.Signature;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.SystemInputs;
import dev.shadegrown.processor.ir.SystemValue;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.ir.VariantFlags;
import dev.shadegrown.processor.ir.rewrite.Rewriter;
import dev.shadegrown.processor.ir.rewrite.Rewrites;
import dev.shadegrown.processor.layout.ShaderInterface;
import dev.shadegrown.processor.layout.Variant;
import dev.shadegrown.processor.lower.dispatch.DeferredStores;
import dev.shadegrown.processor.lower.dispatch.ElementwiseKernels;
import dev.shadegrown.processor.lower.dispatch.IndexGuard;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Lowers each entry, and what it calls, to code that fails where Java would throw. */
public final class CheckInsertion {
  /** One lowering of a function; a built-in's is made for each call, to report that call's line. */
  private record Key(Signature signature, CheckMode mode, Span callSite) {}

  /**
   * A lowered function.
   *
   * @param fails whether it, or a callee, can record a failure
   */
  record Lowered(Signature signature, boolean fails) {}

  final ShaderInterface shader;
  final FailureReporting failures;
  final OriginFunctions origins;
  final SignedDivision divisions = new SignedDivision();

  private final Map<Signature, Function> source;
  private final Program program;
  private final Map<Key, Lowered> done = new HashMap<>();
  private final Set<Signature> infallible = new HashSet<>();
  private final Map<Signature, Function> functions = new LinkedHashMap<>();
  private final List<Proof> drawProofs = new ArrayList<>();
  private final Program rolled;
  private @Nullable Usage usage;
  private @Nullable Proofs proofs;
  private @Nullable Boolean cooperates;

  private CheckInsertion(Program program, Program rolled, ShaderInterface shader) {
    this.shader = shader;
    this.rolled = rolled;
    this.program = program;
    source = program.index();
    failures = new FailureReporting(shader.generated(), program.checking().sites());
    origins = new OriginFunctions(shader.generated().objects());
  }

  /**
   * Lowers a program. Afterwards it holds no {@code Report}, and every {@code Evaluate} is a call.
   *
   * @param rolled the program as it was before loops were unrolled, which proofs follow
   */
  public static Program lower(Program program, Program rolled, ShaderInterface shader) {
    if (program.entries().isEmpty()) {
      return program.withFunctions(List.of());
    }
    CheckInsertion pass = new CheckInsertion(program, rolled, shader);
    Expr globalId = SystemInputs.of(SystemValue.GLOBAL_ID).read();
    for (Program.Entry entry : program.entries()) {
      if (shader.generated().draw() == null) {
        pass.entry(entry, globalId);
      } else {
        pass.drawEntry(entry);
      }
    }
    List<Function> all = new ArrayList<>(pass.divisions.functions());
    all.addAll(pass.failures.functions());
    all.addAll(pass.origins.functions());
    all.addAll(pass.functions.values());
    return program.withFunctions(all).withChecking(pass.checking());
  }

  /** Lowers some functions and all that they call without checks, and drops the others. */
  public static Program unchecked(Program program, List<Signature> roots, ShaderInterface shader) {
    CheckInsertion pass = new CheckInsertion(program, program, shader);
    roots.forEach(root -> pass.callee(root, CheckMode.UNCHECKED, Span.NONE));
    return program.withFunctions(
        Rewrites.concat(
            List.copyOf(pass.divisions.functions()), List.copyOf(pass.functions.values())));
  }

  private Checking checking() {
    if (!drawProofs.isEmpty()) {
      return new Checking(failures.sites(), drawProofs);
    }
    return new Checking(
        failures.sites(),
        proofs == null
            ? Collections.nCopies(program.entries().size(), Proof.EMPTY)
            : proofs.byEntry());
  }

  private void entry(Program.Entry entry, Expr globalId) {
    boolean checked = Proofs.checked(entry) && shader.generated().faults() != null;
    Function function = requireNonNull(source.get(entry.signature()));
    Variable index = entry.decl().index();
    List<Stmt> item =
        index == null || !checked
            ? function.body()
            : Rewrites.concat(List.of(failures.enter(index.read())), function.body());
    StatementChecks checks =
        entryChecks(entry, checked ? CheckMode.PRECISE : CheckMode.UNCHECKED, item);
    List<Stmt> body = checks.block(item);
    Expr id = index == null ? globalId : null;
    if (!checks.fails()) {
      body = failures.withoutItem(body);
    } else if (proofs().alwaysChecks(entry)
        && QuickChecks.pays(body, functions, usage().of(entry.signature()))) {
      List<Stmt> flagging =
          failures.withoutItem(entryChecks(entry, CheckMode.QUICK, item).block(item));
      Stmt quick = unlessTracking(call(outline(function, "quickly", flagging), function));
      Stmt precise = call(outline(function, "precisely", body), function);
      List<Stmt> again = failures.reportOnExit(FailureReporting.replay(precise), id);
      body =
          List.of(
              quick, Rewrites.when(Exprs.not(FailureReporting.notFailed(CheckMode.QUICK)), again));
    } else {
      body = failures.reportOnExit(body, id);
    }
    add(function.withBody(index == null ? body : guard(entry, function, body, globalId)));
  }

  /** No check of a draw is proved from its numbers, so its proof says only whether it has any. */
  private void drawEntry(Program.Entry entry) {
    Function function = requireNonNull(source.get(entry.signature()));
    Reach reach = usage().of(entry.signature());
    StatementChecks checks = entryChecks(entry, CheckMode.PRECISE, function.body());
    List<Stmt> body = checks.block(function.body());
    boolean reports = checks.fails() || !reach.prints().isEmpty();
    drawProofs.add(reports ? Proof.always(Proof.UNPROVED_BIT) : Proof.EMPTY);
    if (reports || Lists.any(reach.functions(), LoopExits::hasLoop)) {
      body =
          Rewrites.concat(
              List.of(failures.enter(entry.decl().stage())), failures.reportOnExit(body, null));
    }
    add(function.withBody(body));
  }

  /** Only precise code keeps origins, so a run that needs them goes straight to it. */
  private Stmt unlessTracking(Stmt quick) {
    return origins.functions().isEmpty()
        ? quick
        : new Stmt.If(
            VariantFlags.read(VariantFlag.ORIGINS),
            List.of(FailureReporting.suspect(true)),
            List.of(quick),
            Span.NONE);
  }

  /** Runs the lowered code of one item for each item of the invocation. */
  private List<Stmt> guard(Program.Entry entry, Function function, List<Stmt> body, Expr globalId) {
    boolean streams =
        shader.variant() == Variant.RUNTIME
            && ElementwiseKernels.fits(
                function.body(), requireNonNull(entry.decl().index()), source);
    IndexGuard guard =
        new IndexGuard(entry.decl(), shader, globalId, streams ? function.body() : null);
    if (!guard.takesMany()) {
      return guard.one(body);
    }
    DeferredStores stores =
        new DeferredStores(body, entry.signature(), usage().of(entry.signature()));
    Signature item = outline(function, "item", stores.body());
    // Its calls are left as they are by the lowering of the code around them.
    done.put(new Key(item, CheckMode.UNCHECKED, Span.NONE), new Lowered(item, false));
    List<Stmt> many = guard.many(item, stores);
    return entryChecks(entry, CheckMode.UNCHECKED, many).block(many);
  }

  private StatementChecks entryChecks(Program.Entry entry, CheckMode mode, List<Stmt> body) {
    RangeFacts facts = facts(mode, body);
    InputRanges.bound(facts, entry.decl());
    return new StatementChecks(this, facts, mode, Span.NONE);
  }

  /** Following ranges is most of this pass's work, and most unchecked code has no use for them. */
  private RangeFacts facts(CheckMode mode, List<Stmt> body) {
    return new RangeFacts(
        program.constants(),
        mode != CheckMode.UNCHECKED || Stmts.anyExpression(body, ExpressionChecks::asksRanges));
  }

  /** Made when the first check needs it, from the code as it was before loops were unrolled. */
  Proofs proofs() {
    if (proofs == null) {
      proofs = new Proofs(rolled, shader);
    }
    return proofs;
  }

  private Usage usage() {
    if (usage == null) {
      usage = Usage.of(program);
    }
    return usage;
  }

  /** Makes a function of a copy of an entry's body. */
  private Signature outline(Function entry, String manner, List<Stmt> body) {
    Map<Variable, Expr> renamed = new HashMap<>();
    List<Variable> parameters = new ArrayList<>();
    for (Variable input : entry.signature().parameters()) {
      Variable parameter = new Variable(input.name(), input.type(), Variable.Kind.PARAMETER);
      parameters.add(parameter);
      renamed.put(input, parameter.read());
    }
    Signature signature =
        new Signature(
            entry.signature().name() + "_" + manner,
            parameters,
            Type.Scalar.VOID,
            true,
            "",
            entry.signature().span());
    add(new Function(signature, new Rewriter(renamed).statements(body)));
    return signature;
  }

  private static Stmt call(Signature copy, Function entry) {
    List<Expr> inputs = Lists.map(entry.signature().parameters(), Variable::read);
    return new Stmt.Evaluate(new Expr.Call(copy, inputs, Span.NONE), Span.NONE);
  }

  private void add(Function function) {
    functions.put(
        function.signature(),
        shader.generated().draw() == null
            ? function
            : function.withBody(failures.reportOnDiscard(function.body())));
  }

  /**
   * Lowers a callee; {@code callSite} is the user's line that a built-in's failure is put down to.
   */
  Lowered callee(Signature signature, CheckMode mode, Span callSite) {
    boolean perCall =
        mode == CheckMode.PRECISE && signature.builtIn() && !infallible.contains(signature);
    Key key = new Key(signature, mode, perCall ? callSite : Span.NONE);
    Lowered lowered = done.get(key);
    if (lowered == null) {
      Function function = requireNonNull(source.get(signature));
      StatementChecks checks =
          new StatementChecks(this, facts(mode, function.body()), mode, key.callSite());
      List<Stmt> body = checks.block(function.body());
      Signature own =
          mode == CheckMode.UNCHECKED
              ? signature
              : new Signature(
                  signature.name(),
                  signature.parameters(),
                  signature.result(),
                  signature.effects() || checks.fails() || mayStop(body),
                  signature.doc(),
                  signature.span());
      add(new Function(own, body, function.raw()));
      lowered = new Lowered(own, checks.fails());
      if (perCall && !checks.fails()) {
        infallible.add(signature);
        key = new Key(signature, mode, Span.NONE);
      }
      done.put(key, lowered);
    }
    return lowered;
  }

  /** Whether {@link LoopExits} may give a body effects, through its loops or those of a callee. */
  private boolean mayStop(List<Stmt> body) {
    return Stmts.any(
            body,
            statement ->
                statement instanceof Stmt.Loop
                    || Lists.any(statement.expressions(), Exprs::effects))
        && cooperates();
  }

  private boolean cooperates() {
    if (cooperates == null) {
      cooperates = Cooperation.in(usage().all().functions());
    }
    return cooperates;
  }
}
