package dev.shadegrown.cli;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** A command that uses the GPU, and so repeats its command line in a {@link ChildJvm}. */
abstract class GpuCommand implements Callable<Integer> {
  private static final String IS_CHILD = "shadegrown.child";

  @Spec private @Nullable CommandSpec spec;

  /** Does the work, in the child, and returns the exit code. */
  abstract int execute() throws IOException, InterruptedException;

  @Override
  public final Integer call() throws IOException, InterruptedException {
    if (Boolean.getBoolean(IS_CHILD)) {
      return execute();
    }
    List<String> arguments =
        requireNonNull(spec).root().commandLine().getParseResult().originalArgs();
    // The optimising JIT would take longer to pay off than a person waits between two edits.
    List<String> options =
        List.of("-D" + IS_CHILD + "=true", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC");
    return ChildJvm.run(options, List.of(), Main.class.getName(), arguments);
  }
}
