package dev.shadegrown.processor.analyse.proof;

import dev.shadegrown.Stage;
import dev.shadegrown.internal.Proof;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Function;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Program;
import dev.shadegrown.processor.ir.Signature;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.layout.ShaderInterface;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * The proofs of a shader's entries, and the bit of {@code checks} that each check depends on.
 * Checks that stand or fall together share a bit, as do others once the bits run out.
 */
public final class Proofs {
  private final List<Program.Entry> entries;
  private final Map<Signature, Prover> provers = new LinkedHashMap<>();
  private final Map<Obligation, Integer> bits = new LinkedHashMap<>();
  private final Map<List<Integer>, Integer> checkBits = new HashMap<>();
  private final Map<List<Integer>, Integer> signBits = new HashMap<>();

  /** Follows the compute entries of the runtime's variant. */
  public Proofs(Program program, ShaderInterface shader) {
    entries = program.entries();
    Map<Signature, Function> functions = program.index();
    for (Program.Entry entry : entries) {
      Prover prover = checked(entry) ? Prover.of(program, functions, shader, entry) : null;
      if (prover != null) {
        provers.put(entry.signature(), prover);
      }
    }
  }

  /**
   * The proof that asks for some bits unless a test holds.
   *
   * @param test over the parameters, the lengths, the number of workgroups and {@code counts}
   * @param counts what the test reads for the number of items on each axis
   */
  public static Proof unless(
      Expr test,
      int bits,
      List<Variable> counts,
      Program program,
      Program.Entry entry,
      ShaderInterface shader) {
    try {
      return Prover.unless(test, bits, counts, program, entry, shader);
    } catch (Formula.TooLarge e) {
      return Proof.always(bits);
    }
  }

  /** Whether the runtime's variant of an entry has checks. */
  public static boolean checked(Program.Entry entry) {
    return entry.decl().stage() == Stage.COMPUTE && !entry.trusted();
  }

  /** The bit that is set until a check is proved to pass, for code that depends on it. */
  public int bit(Obligation obligation) {
    return bits.computeIfAbsent(obligation, this::choose);
  }

  /** Whether an entry has a check, among those that have bits, that no dispatch can rule out. */
  public boolean alwaysChecks(Program.Entry entry) {
    Prover prover = provers.get(entry.signature());
    return prover == null
        || Lists.any(
            bits.keySet(), it -> it.kind() != Obligation.Kind.SIGN && alwaysChecks(entry, it));
  }

  /** Whether an entry reaches a check that no dispatch can rule out. */
  public boolean alwaysChecks(Program.Entry entry, Obligation obligation) {
    Prover prover = provers.get(entry.signature());
    return prover == null || Objects.equals(prover.violations.get(obligation), prover.formula.any);
  }

  /** Each entry's proof, once all code has its bits. */
  public List<Proof> byEntry() {
    return Lists.map(entries, entry -> checked(entry) ? proof(entry) : Proof.EMPTY);
  }

  private Proof proof(Program.Entry entry) {
    Prover prover = provers.get(entry.signature());
    if (prover == null) {
      return Proof.UNPROVABLE;
    }
    Map<Integer, Integer> bitsByStep = new LinkedHashMap<>();
    bits.forEach(
        (obligation, bit) -> {
          Integer step = prover.violations.get(obligation);
          if (step != null && step != prover.formula.empty) {
            bitsByStep.merge(step, bit, (a, b) -> a | b);
          }
        });
    return prover.formula.proof(bitsByStep);
  }

  private int choose(Obligation obligation) {
    List<Integer> steps = new ArrayList<>();
    boolean provable = false;
    for (Prover prover : provers.values()) {
      Integer step = prover.violations.get(obligation);
      provable |= step != null && step != prover.formula.any;
      steps.add(step == null ? prover.formula.empty : step);
    }
    boolean sign = obligation.kind() == Obligation.Kind.SIGN;
    if (!provable) {
      return sign ? 0 : Proof.UNPROVED_BIT;
    }
    Map<List<Integer>, Integer> shared = sign ? signBits : checkBits;
    int first = sign ? Proof.FIRST_SIGN_BIT : 1;
    int count =
        Integer.numberOfTrailingZeros(sign ? Proof.SHARED_SLOTS_BIT : Proof.LOOP_LIMIT_BIT) - first;
    return shared.computeIfAbsent(steps, unused -> 1 << (first + shared.size() % count));
  }
}
