package dev.shadegrown.processor.lower.exact;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.Stage;
import dev.shadegrown.internal.Intrinsic.Trait;
import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Function;
import dev.shadegrown.processor.ir.Program;
import dev.shadegrown.processor.ir.Signature;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.layout.ShaderInterface;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The passes of this package, over a whole program. */
public final class Exactness {
  /** One lowering of a function; a built-in's is made for each call, to report that call's line. */
  private record Key(Signature signature, boolean checked, Span blame) {}

  /**
   * A lowered function.
   *
   * @param fails whether it, or a callee, can record a failure
   */
  record Lowered(Signature signature, boolean fails) {}

  final ShaderInterface shader;
  final Faults faults;
  final Remainders remainders = new Remainders();

  private final Map<Signature, Function> source;
  private final Map<Variable, Expr> constants;
  private final Map<Key, Lowered> done = new HashMap<>();
  private final Set<Signature> infallible = new HashSet<>();
  private final Set<Signature> synchronising = new HashSet<>();
  private final List<Function> functions = new ArrayList<>();

  private Exactness(Program program, ShaderInterface shader) {
    this.shader = shader;
    source = program.index();
    constants = program.constants();
    faults = new Faults(shader.generated());
    for (Function function : program.functions()) {
      if (synchronises(function.body())) {
        synchronising.add(function.signature());
      }
    }
  }

  /**
   * Lowers a program. Afterwards it holds no {@code Report}, and every {@code Evaluate} is a call.
   *
   * @param globalId the raw global id, which a failure in an entry without {@code @Index} reports
   */
  public static Program lower(Program program, ShaderInterface shader, Expr globalId) {
    if (program.entries().isEmpty()) {
      return program.withFunctions(List.of());
    }
    Exactness pass = new Exactness(program, shader);
    program.entries().forEach(entry -> pass.entry(entry, globalId));
    List<Function> all = new ArrayList<>(pass.remainders.functions());
    all.addAll(pass.faults.functions());
    all.addAll(pass.functions);
    return new Program(
        program.decl(), program.entries(), all, program.constants(), pass.faults.sites());
  }

  private void entry(Program.Entry entry, Expr globalId) {
    boolean checked =
        entry.decl().stage() == Stage.COMPUTE
            && !entry.trusted()
            && shader.generated().faults() != null;
    Function function = requireNonNull(source.get(entry.signature()));
    IndexGuard guard = new IndexGuard(entry.decl(), shader, checked ? faults : null);
    Facts facts = new Facts(constants);
    Inputs.bound(facts, entry.decl(), shader);
    Checks checks = new Checks(this, facts, checked, Span.NONE);
    List<Stmt> body = checks.block(guard.apply(function.body()));
    if (checks.fails()) {
      body = faults.reportOnExit(body, entry.decl().index() == null ? globalId : null);
    }
    functions.add(function.withBody(checks.fails() ? body : faults.withoutItem(body)));
  }

  /** Lowers a callee; {@code blame} is the user's line that a built-in's failure is put down to. */
  Lowered callee(Signature signature, boolean checked, Span blame) {
    boolean perCall = checked && builtIn(signature) && !infallible.contains(signature);
    Key key = new Key(signature, checked, perCall ? blame : Span.NONE);
    Lowered lowered = done.get(key);
    if (lowered == null) {
      Function function = requireNonNull(source.get(signature));
      Checks checks = new Checks(this, new Facts(constants), checked, key.blame());
      List<Stmt> body = checks.block(function.body());
      Signature own =
          checked
              ? new Signature(
                  signature.name(),
                  signature.parameters(),
                  signature.result(),
                  signature.effects() || checks.fails(),
                  signature.doc(),
                  signature.span())
              : signature;
      functions.add(new Function(own, body, function.raw()));
      lowered = new Lowered(own, checks.fails());
      if (perCall && !checks.fails()) {
        infallible.add(signature);
        key = new Key(signature, true, Span.NONE);
      }
      done.put(key, lowered);
    }
    return lowered;
  }

  private static boolean builtIn(Signature signature) {
    String owner = signature.span().owner();
    return owner.startsWith("dev.shadegrown.processor.")
        || owner.startsWith("dev.shadegrown.internal.");
  }

  /** Whether statements wait for other invocations, so that none may leave them alone. */
  boolean synchronises(List<Stmt> statements) {
    boolean[] found = {false};
    Stmts.walkExpressions(
        statements,
        expr ->
            found[0] |=
                (expr instanceof Expr.Call call && synchronising.contains(call.callee()))
                    || (expr instanceof Expr.Apply apply && apply.builtin().has(Trait.BARRIER)));
    return found[0];
  }
}
