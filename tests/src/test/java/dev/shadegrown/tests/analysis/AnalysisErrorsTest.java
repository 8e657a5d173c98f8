package dev.shadegrown.tests.analysis;

import static com.google.common.truth.Truth.assertThat;
import static com.google.testing.compile.CompilationSubject.assertThat;

import com.google.testing.compile.Compilation;
import dev.shadegrown.testkit.Javac;
import dev.shadegrown.tests.layout.Refusals;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A line that ends in {@code // tag: text} must get that error, and no other line may get one. */
class AnalysisErrorsTest {
  private static final String SOURCE =
      Javac.IMPORTS
          + """
          class Cases {
            record In(@Location(0) Vec2 uv) {}
            @Shader record EarlyReturn(Texture2D<Vec4> image, Sampler linear) {
              @FragmentEntry Vec4 fragment(In in) {
                if (in.uv().x() < 0.5f) return Vec4.ZERO;
                return look(in.uv());
              }
              Vec4 look(Vec2 uv) {
                return image.sample(linear, uv); // uniformity: sample before the branch, or use sampleLevel
              }
            }
            @Shader record ShortCircuit(float cut) {
              @FragmentEntry Vec4 fragment(In in) {
                return vec4(in.uv().x() > cut && dpdx(in.uv().y()) > 0f ? 1f : 0f); // uniformity: dpdx needs its neighbouring fragments
              }
            }
            @Shader record Guarded(int[] out) {
              @ComputeEntry void run(@GlobalId int i) {
                if (i >= out.length) return;
                workgroupBarrier(); // uniformity: workgroupBarrier must be reached by all invocations together
              }
            }
            @Shader record Counted(AtomicInteger count) {
              @ComputeEntry void run(@LocalId int i) {
                if (count.get() > 0) storageBarrier(); // uniformity: storageBarrier must be reached
              }
            }
            record Tally(AtomicInteger count, int limit) {}
            @Shader record BesideAnAtomic(@Storage Tally tally) {
              @ComputeEntry void run(@LocalId int i) {
                if (tally.limit() > 0) storageBarrier(); // uniformity: tally, which invocations may write
              }
            }
            @Shader record RawBarrier(int[] out) {
              @Raw(wgsl = "workgroupBarrier();")
              static void sync() {} // uniformity: workgroupBarrier must be reached
              @ComputeEntry void run(@LocalId int i) { if (i > 0) sync(); }
            }
            @Shader record Lanes(int[] out) {
              @ComputeEntry void run(@LocalId int i) {
                out[i] = subgroupShuffleXor(i, i); // uniformity: needs the same argument in every invocation
              }
            }
            @Shader record Stages(Texture2D<Vec4> image, Sampler linear, Vec4[] out) {
              @ComputeEntry void run(@Index int i) {
                out[i] = image.sample(linear, vec2(0f)); // wrong-stage: only fragment entries may call it; use sampleLevel
                discard(); // wrong-stage: exists only in the fragment stage
                workgroupBarrier(); // index-workgroup: take @GlobalId and @LocalId
              }
              @FragmentEntry Vec4 fragment() {
                storageBarrier(); // wrong-stage: exists only in the compute stage
                return Vec4.ONE;
              }
              @VertexEntry Vec4 vertex() {
                System.out.println("here"); // print-stage: only compute and fragment entries can print
                return Vec4.ONE;
              }
            }
            @Shader record Texels(Texture2D<UVec4> ids, Sampler linear, StorageTexture2D<R32Uint> out) {
              @FragmentEntry Vec4 fragment(In in) {
                out.store(ivec2(0, 0), Vec4.ONE); // texel-type: out holds UVec4 texels, and this store is of a Vec4; store a UVec4
                return ids.sample(linear, in.uv()); // texel-type: integers cannot be filtered, so use load
              }
            }
          }
          """;

  @Test
  void eachMarkedLineGetsItsErrorAndUniformityShowsTheCallAndTheBranch() {
    Compilation compilation = Refusals.checkFile(SOURCE);
    for (String note :
        List.of(
            "Cases.java:6: note: called from here\n +return look",
            "Cases.java:5: note: the flow diverges at this branch\n +if \\(in.uv",
            "Cases.java:4: note: that depends on in,")) {
      assertThat(compilation).hadErrorContainingMatch(note).inFile(Javac.file(SOURCE)).onLine(9);
    }
  }

  @Test
  void acceptsWhatIsUniform() {
    Javac.compile(
            Javac.IMPORTS
                + """
                @Shader record Fine(int rounds, int[] table, int[] out) {
                  @ComputeEntry void run(@WorkgroupId int group, @LocalId int lane, @Workgroup(64) int[] tile) {
                    if (group >= table[0]) return;
                    for (int i = 0; i < rounds + out.length; i++) {
                      if (lane < i) tile[lane] += table[lane] / rounds;
                      workgroupBarrier();
                    }
                    while (workgroupUniformLoad(tile, 0) > 0) {
                      out[lane] = tile[lane]--;
                      workgroupBarrier();
                    }
                  }
                }
                """)
        .validated();
  }
}
