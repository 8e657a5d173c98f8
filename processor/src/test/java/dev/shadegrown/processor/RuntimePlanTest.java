package dev.shadegrown.processor;

import static com.google.common.truth.Truth.assertThat;

import dev.shadegrown.generated.Encoded;
import dev.shadegrown.internal.CodePiece;
import dev.shadegrown.internal.EntrySchedule;
import dev.shadegrown.internal.InPlace;
import dev.shadegrown.internal.Proof;
import dev.shadegrown.internal.ProofEvaluator;
import dev.shadegrown.internal.Range;
import dev.shadegrown.internal.RangeOp;
import dev.shadegrown.internal.RuntimePlan;
import dev.shadegrown.internal.Schedule;
import dev.shadegrown.internal.SharedBinding;
import dev.shadegrown.internal.Slicing;
import dev.shadegrown.internal.TrackedBuffer;
import dev.shadegrown.internal.VariantFlag;
import dev.shadegrown.processor.emit.java.Encoder;
import java.util.List;
import org.junit.jupiter.api.Test;

class RuntimePlanTest {
  /** Item i of as many as the extent indexes an array whose length is the parameter at 4. */
  private static final Proof PROOF =
      new Proof(
          List.of(
              new Proof.Read(Proof.Input.EXTENT, 0),
              new Proof.Read(Proof.Input.PARAM, 4),
              new Proof.Constant(Range.NATURAL),
              new Proof.Operation(RangeOp.LESS, 2, 0),
              new Proof.Operation(RangeOp.OUTSIDE, 3, 1),
              new Proof.Constant(Range.EMPTY)),
          List.of(new Proof.Goal(4, 2), new Proof.Goal(5, 4)));

  @Test
  void survivesTheBindersText() {
    RuntimePlan plan =
        new RuntimePlan(
            List.of(PROOF, Proof.EMPTY, Proof.UNPROVABLE),
            List.of(List.of(Slicing.WHOLE, Slicing.UPDATED), List.of(), List.of()),
            List.of(
                new EntrySchedule(
                    true,
                    false,
                    0,
                    List.of(
                        new Schedule(
                            VariantFlag.SMALL_TILES, 64, 32, 2, 5, 8, true, false, 3, PROOF)),
                    List.of(4, 16),
                    true),
                new EntrySchedule(false, true, 2, List.of(), List.of(), false),
                new EntrySchedule(false, false, 0, List.of(), List.of(), false)),
            new RuntimePlan.Loops(List.of(0, 12), List.of("starts")),
            List.of(
                new TrackedBuffer(
                    "ps",
                    TrackedBuffer.Use.MOVES,
                    List.of(
                        new TrackedBuffer.Slot(
                            "",
                            -1,
                            true,
                            1,
                            List.of(new TrackedBuffer.Slot("inner", 0, false, 1, List.of())))))),
            List.of(new InPlace(1, "x", "y", PROOF)),
            List.of(
                new SharedBinding(
                    2,
                    PROOF,
                    List.of(
                        new SharedBinding.Slots(
                            SharedBinding.Combiner.MAX,
                            List.of(
                                new SharedBinding.Step("t"), new SharedBinding.Step("", 1, 2)))))),
            "checks",
            List.of("counter.total"),
            List.of(
                new CodePiece(
                    "f",
                    true,
                    List.of(VariantFlag.NATIVE_I64),
                    List.of(VariantFlag.NATIVE_F64),
                    List.of("g"),
                    "// é - 1\nfn f() {}\n")));
    Encoder text = new Encoder();
    plan.write(text::value);
    assertThat(RuntimePlan.read(new Encoded(text.text()))).isEqualTo(plan);
  }

  @Test
  void aProofAsksForTheChecksThatADispatchCouldFail() {
    ProofEvaluator evaluator = new ProofEvaluator(PROOF);
    for (int items : new int[] {10, 11, 11, 10, 0}) {
      assertThat(
              evaluator.requiredChecks(
                  (input, which) -> Range.of(input == Proof.Input.EXTENT ? items : 10)))
          .isEqualTo(items > 10 ? 2 : 0);
    }
  }
}
