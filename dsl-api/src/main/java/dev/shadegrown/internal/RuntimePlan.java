package dev.shadegrown.internal;

import static java.util.Collections.nCopies;

import dev.shadegrown.generated.Encoded;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What the runtime must know of a shader's code beyond its reflection, with the one codec that
 * takes it there from the compiler. It uses no lambda, which would slow a program's start.
 *
 * @param proofs by entry
 * @param slicings by entry, what it does with each binding; empty if it cannot run in slices
 * @param schedules by entry
 * @param loops what the turns of its loops depend on
 * @param tracked the buffers whose slots hold objects on the host
 * @param inPlace the inputs that may be the same array as an output
 * @param shared the bindings in which items might meet
 * @param drawChecks the name of the constant whose bits turn on the checks of draws; empty if they
 *     have none
 * @param immutableResults what a WGSL file writes that the host's own objects cannot take back
 * @param pieces the code that differs between variants
 */
public record RuntimePlan(
    List<Proof> proofs,
    List<List<Slicing>> slicings,
    List<EntrySchedule> schedules,
    Loops loops,
    List<TrackedBuffer> tracked,
    List<InPlace> inPlace,
    List<SharedBinding> shared,
    String drawChecks,
    List<String> immutableResults,
    List<CodePiece> pieces) {
  /**
   * The inputs that decide how long a shader runs.
   *
   * @param params the offsets of members of the parameters
   * @param bindings the names of buffers and textures
   */
  public record Loops(List<Integer> params, List<String> bindings) {
    public static final Loops NONE = new Loops(List.of(), List.of());
  }

  private enum StepKind {
    CONSTANT,
    READ,
    OPERATION
  }

  /** The plan of code that the compiler has not translated, so that it runs just as it is. */
  public static RuntimePlan unchecked(int entries, List<String> immutableResults) {
    return new RuntimePlan(
        nCopies(entries, Proof.EMPTY),
        nCopies(entries, List.of()),
        nCopies(entries, new EntrySchedule(false, false, 0, List.of(), List.of(), false)),
        Loops.NONE,
        List.of(),
        List.of(),
        List.of(),
        "",
        immutableResults,
        List.of());
  }

  /** Whether some piece of the code is for variants with this flag. */
  public boolean hasVariant(VariantFlag flag) {
    for (CodePiece piece : pieces) {
      if (piece.on().contains(flag)) {
        return true;
      }
    }
    return false;
  }

  /**
   * The WGSL of one variant: the shared code, and the pieces that it reaches under these flags.
   *
   * @param numbers for its {@link Placeholders}; only a schedule or a specialised variant has any
   */
  public String link(String common, Set<VariantFlag> flags, Map<Integer, Integer> numbers) {
    return link(common, flags, numbers, null);
  }

  /** The same, ending with an entry that is left out unless it is named here. */
  public String link(
      String common,
      Set<VariantFlag> flags,
      Map<Integer, Integer> numbers,
      @Nullable String optionalEntry) {
    String last = "";
    StringBuilder wgsl = new StringBuilder(common);
    Set<String> needed = new HashSet<>();
    for (int i = pieces.size() - 1; i >= 0; i--) {
      CodePiece piece = pieces.get(i);
      if (piece.fits(flags) && piece.name().equals(optionalEntry)) {
        needed.addAll(piece.uses());
        last = piece.wgsl();
      } else if (piece.fits(flags) && (piece.root() || needed.contains(piece.name()))) {
        needed.addAll(piece.uses());
        wgsl.append(piece.wgsl());
      }
    }
    wgsl.append(last);
    return numbers.isEmpty()
        ? wgsl.toString()
        : Placeholders.fill(wgsl.toString(), numbers, !flags.contains(VariantFlag.IEEE_F64));
  }

  /**
   * Gives {@code out} the numbers, flags, strings, constants and lists that {@link #read} reads.
   */
  public void write(Consumer<Object> out) {
    out.accept(proofs.size());
    for (int i = 0; i < proofs.size(); i++) {
      write(proofs.get(i), out);
      out.accept(slicings.get(i));
      EntrySchedule schedule = schedules.get(i);
      write(out, schedule.serial(), schedule.persistent(), schedule.locks());
      out.accept(schedule.alternatives().size());
      for (Schedule it : schedule.alternatives()) {
        write(
            out, it.flag(), it.width(), it.height(), it.depth(), it.minWorkgroups(), it.minTrips());
        write(out, it.ordered(), it.doubles(), it.loops());
        write(it.formula(), out);
      }
      write(out, schedule.params(), schedule.gains());
    }
    write(out, loops.params, loops.bindings);
    out.accept(tracked.size());
    for (TrackedBuffer buffer : tracked) {
      buffer.write(out);
    }
    out.accept(inPlace.size());
    for (InPlace pair : inPlace) {
      write(out, pair.entry(), pair.input(), pair.output());
      write(pair.overlap(), out);
    }
    out.accept(shared.size());
    for (SharedBinding binding : shared) {
      out.accept(binding.entry());
      write(binding.overlap(), out);
      SharedBinding.write(binding.accumulated(), out);
    }
    write(out, drawChecks, immutableResults);
    out.accept(pieces.size());
    for (CodePiece piece : pieces) {
      write(out, piece.name(), piece.root(), piece.on(), piece.off(), piece.uses(), piece.wgsl());
    }
  }

  private static void write(Proof proof, Consumer<Object> out) {
    out.accept(proof.steps().size());
    for (Proof.Step step : proof.steps()) {
      if (step instanceof Proof.Constant known) {
        write(out, StepKind.CONSTANT, Range.min(known.range()), Range.max(known.range()));
      } else if (step instanceof Proof.Read read) {
        write(out, StepKind.READ, read.input(), read.which());
      } else if (step instanceof Proof.Operation next) {
        write(out, StepKind.OPERATION, next.op(), next.left(), next.right());
      }
    }
    out.accept(proof.goals().size());
    for (Proof.Goal goal : proof.goals()) {
      write(out, goal.step(), goal.bits());
    }
  }

  private static void write(Consumer<Object> out, Object... values) {
    for (Object value : values) {
      out.accept(value);
    }
  }

  /** Reads what {@link #write} wrote. */
  public static RuntimePlan read(Encoded in) {
    List<Proof> proofs = new ArrayList<>();
    List<List<Slicing>> slicings = new ArrayList<>();
    List<EntrySchedule> schedules = new ArrayList<>();
    for (int left = in.number(); left > 0; left--) {
      proofs.add(proof(in));
      slicings.add(constants(in, Slicing.values()));
      schedules.add(
          new EntrySchedule(
              in.flag(), in.flag(), in.number(), alternatives(in), numbers(in), in.flag()));
    }
    Loops loops = new Loops(numbers(in), in.strings());
    List<TrackedBuffer> tracked = new ArrayList<>();
    for (int left = in.number(); left > 0; left--) {
      tracked.add(TrackedBuffer.read(in));
    }
    List<InPlace> inPlace = new ArrayList<>();
    for (int left = in.number(); left > 0; left--) {
      inPlace.add(new InPlace(in.number(), in.string(), in.string(), proof(in)));
    }
    List<SharedBinding> shared = new ArrayList<>();
    for (int left = in.number(); left > 0; left--) {
      shared.add(new SharedBinding(in.number(), proof(in), SharedBinding.accumulated(in)));
    }
    String drawChecks = in.string();
    List<String> immutable = in.strings();
    List<CodePiece> pieces = new ArrayList<>();
    for (int left = in.number(); left > 0; left--) {
      pieces.add(
          new CodePiece(
              in.string(),
              in.flag(),
              constants(in, VariantFlag.values()),
              constants(in, VariantFlag.values()),
              in.strings(),
              in.string()));
    }
    return new RuntimePlan(
        proofs,
        slicings,
        schedules,
        loops,
        tracked,
        inPlace,
        shared,
        drawChecks,
        immutable,
        pieces);
  }

  private static List<Integer> numbers(Encoded in) {
    List<Integer> numbers = new ArrayList<>();
    for (int left = in.number(); left > 0; left--) {
      numbers.add(in.number());
    }
    return numbers;
  }

  private static List<Schedule> alternatives(Encoded in) {
    List<Schedule> schedules = new ArrayList<>();
    for (int left = in.number(); left > 0; left--) {
      VariantFlag flag = in.constant(VariantFlag.values());
      schedules.add(
          new Schedule(
              flag,
              in.number(),
              in.number(),
              in.number(),
              in.number(),
              in.number(),
              in.flag(),
              in.flag(),
              in.number(),
              proof(in)));
    }
    return schedules;
  }

  private static Proof proof(Encoded in) {
    List<Proof.Step> steps = new ArrayList<>();
    for (int left = in.number(); left > 0; left--) {
      StepKind kind = in.constant(StepKind.values());
      if (kind == StepKind.CONSTANT) {
        steps.add(new Proof.Constant(Range.of(in.number(), in.number())));
      } else if (kind == StepKind.READ) {
        steps.add(new Proof.Read(in.constant(Proof.Input.values()), in.number()));
      } else {
        steps.add(new Proof.Operation(in.constant(RangeOp.values()), in.number(), in.number()));
      }
    }
    List<Proof.Goal> goals = new ArrayList<>();
    for (int left = in.number(); left > 0; left--) {
      goals.add(new Proof.Goal(in.number(), in.number()));
    }
    return new Proof(steps, goals);
  }

  private static <E extends Enum<E>> List<E> constants(Encoded in, E[] all) {
    List<E> constants = new ArrayList<>();
    for (int left = in.number(); left > 0; left--) {
      constants.add(in.constant(all));
    }
    return constants;
  }
}
