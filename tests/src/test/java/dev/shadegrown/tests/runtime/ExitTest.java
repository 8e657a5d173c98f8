package dev.shadegrown.tests.runtime;

import static com.google.common.truth.Truth.assertThat;

import dev.shadegrown.ComputeEntry;
import dev.shadegrown.Index;
import dev.shadegrown.Shader;
import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.testkit.Command;
import java.time.Duration;
import org.junit.jupiter.api.Test;

/** What becomes of the work of a Gpu that is still open as the JVM exits. */
final class ExitTest {
  @Shader
  record Talker(int[] out) {
    @ComputeEntry
    void run(@Index int i) {
      System.out.println("item " + i);
      out[i] = i;
    }
  }

  /** An element whose codec exits the JVM, and so does that with the Gpu's lock held. */
  record Exit(int code) {
    Exit {
      System.exit(code);
    }
  }

  @Shader
  record Exits(Exit[] all, int[] out) {
    @ComputeEntry
    void run(@Index int i) {
      out[i] = all.length;
    }
  }

  public static void main(String[] args) {
    Gpu gpu = Gpu.open();
    switch (args[0]) {
      case "locked" -> gpu.buffer(Exit[].class, 1).read();
      default ->
          ExitTest_TalkerGpu.bind(gpu, gpu.buffer(int[].class, 1)).run(Integer.parseInt(args[0]));
    }
  }

  private static Command.Result run(String argument) {
    return Command.java(ExitTest.class.getName(), argument)
        .limit(Duration.ofMinutes(1))
        .run()
        .succeeded();
  }

  @Test
  void aFailureIsReported() {
    assertThat(run("2").err())
        .containsMatch("never read.*\\R.*ArrayIndexOutOfBoundsException: Index 1 .*ExitTest.java");
  }

  @Test
  void soundWorkOnlyPrintsWhatItPrinted() {
    Command.Result result = run("1");
    assertThat(result.out().strip()).isEqualTo("item 0");
    assertThat(result.err().lines().filter(line -> !line.contains("in software")).toList())
        .isEmpty();
  }

  @Test
  void aLockThatIsNeverReleasedDoesNotStopTheExit() {
    assertThat(run("locked").err()).contains("may go unreported");
  }
}
