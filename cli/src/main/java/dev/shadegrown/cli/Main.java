package dev.shadegrown.cli;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.runtime.GpuException;
import dev.shadegrown.setup.SetupException;
import java.io.IOException;
import java.io.UncheckedIOException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;

/** The entry point of the launcher and of the runnable jar. */
@Command(
    name = "shadegrown",
    description = "Compiles Java classes to GPU shaders, and runs them.",
    mixinStandardHelpOptions = true,
    scope = ScopeType.INHERIT,
    versionProvider = Main.Version.class,
    subcommands = {
      RunCommand.class,
      CompileCommand.class,
      ExportCommand.class,
      ImportCommand.class,
      PreviewCommand.class,
      DoctorCommand.class,
      TestCommand.class,
      BenchCommand.class
    })
public final class Main {
  private Main() {}

  /** Runs one command. The exit code is 1 for a failure, and 2 for a wrong command line. */
  public static void main(String[] args) {
    System.exit(execute(args));
  }

  static int execute(String... args) {
    CommandLine line = new CommandLine(new Main());
    line.setExpandAtFiles(false).setExecutionExceptionHandler(Main::report);
    // What follows the file belongs to the user's program, even --help.
    requireNonNull(line.getSubcommands().get("run")).setStopAtPositional(true);
    requireNonNull(line.getSubcommands().get("bench")).setUnmatchedOptionsArePositionalParams(true);
    return line.execute(args);
  }

  static String version() {
    return String.valueOf(Main.class.getPackage().getImplementationVersion());
  }

  private static int report(Exception error, CommandLine line, ParseResult parsed)
      throws Exception {
    switch (error) {
      case CompileFailure printed -> {}
      case UserError known -> System.err.println("shadegrown: " + error.getMessage());
      case SetupException known -> System.err.println("shadegrown: " + error.getMessage());
      case GpuException known -> System.err.println("shadegrown: " + error.getMessage());
      case UncheckedIOException io -> System.err.println("shadegrown: " + io.getCause());
      case IOException io -> System.err.println("shadegrown: " + io);
      default -> throw error;
    }
    return 1;
  }

  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"Shadegrown " + version()};
    }
  }
}
