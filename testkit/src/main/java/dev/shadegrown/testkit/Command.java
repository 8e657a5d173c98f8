package dev.shadegrown.testkit;

import static dev.shadegrown.testkit.Scratch.unchecked;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A child process to run, with its output captured and a time limit. */
public final class Command {
  private final ProcessBuilder builder;
  private Duration limit = Duration.ofMinutes(5);

  private Command(List<?> words) {
    builder = new ProcessBuilder(words.stream().map(Object::toString).toList());
  }

  /** What a process that has ended left behind. */
  public record Result(int exit, String out, String err) {
    /** Returns this result, or fails with the output if the exit code is not zero. */
    public Result succeeded() {
      if (exit != 0) {
        throw new AssertionError("Exit code " + exit + "\n" + out + err);
      }
      return this;
    }
  }

  /** Returns a command of these words; a {@link List} among them gives its elements. */
  public static Command of(Object... words) {
    return new Command(flatten(List.of(words)).toList());
  }

  private static Stream<?> flatten(Object word) {
    return word instanceof List<?> list ? list.stream().flatMap(Command::flatten) : Stream.of(word);
  }

  /** Returns a program of the JDK that runs the tests, such as {@code javac}. */
  public static Path jdk(String program) {
    return Path.of(System.getProperty("java.home"), "bin", program);
  }

  /** Returns a JVM with the tests' class path; the words are its options, class and arguments. */
  public static Command java(Object... words) {
    return javaWith(Javac.testClassPath(), words);
  }

  static Command javaWith(String classPath, Object... words) {
    return of(
        jdk("java"),
        List.of("--enable-native-access=ALL-UNNAMED", "-XX:+UseSerialGC"),
        List.of("-XX:TieredStopAtLevel=1", "-cp", classPath),
        List.of(words));
  }

  /** Sets the working directory. */
  public Command in(Path folder) {
    builder.directory(folder.toFile());
    return this;
  }

  /** Sets an environment variable, or removes it if the value is null. */
  public Command env(String name, @Nullable Object value) {
    builder.environment().compute(name, (key, old) -> value == null ? null : value.toString());
    return this;
  }

  /** Sets the time after which the process is killed and the test fails: five minutes if unset. */
  public Command limit(Duration limit) {
    this.limit = limit;
    return this;
  }

  /** Runs the process to its end. */
  public Result run() {
    try (Running running = start()) {
      return running.await();
    }
  }

  /** Starts the process, with no input. */
  public Running start() {
    return new Running(builder, limit);
  }

  static void kill(ProcessHandle process) {
    List<ProcessHandle> family = Stream.concat(Stream.of(process), process.descendants()).toList();
    family.forEach(ProcessHandle::destroyForcibly);
    process.onExit().join();
  }

  /** A started process, which {@link #close} kills along with its own children. */
  public static final class Running implements AutoCloseable {
    private final Path out = Scratch.folder().resolve("out");
    private final Path err = out.resolveSibling("err");
    private final Duration limit;
    private final Process process;

    private Running(ProcessBuilder builder, Duration limit) {
      this.limit = limit;
      process = unchecked(builder.redirectOutput(out.toFile()).redirectError(err.toFile())::start);
      unchecked(
          () -> {
            process.getOutputStream().close();
            return process;
          });
    }

    /** Waits for the process to end. */
    public Result await() {
      if (!endsWithin(limit)) {
        throw new AssertionError("Still running after " + limit + "\n" + output());
      }
      return new Result(process.exitValue(), read(out), read(err));
    }

    /** Waits until the output, standard output first and then standard error, holds a pattern. */
    public Matcher awaitOutput(String regex) {
      long deadline = System.nanoTime() + limit.toNanos();
      while (true) {
        boolean ended = endsWithin(Duration.ofMillis(25));
        Matcher matcher = Pattern.compile(regex).matcher(output());
        if (matcher.find()) {
          return matcher;
        }
        if (ended || System.nanoTime() - deadline > 0) {
          throw new AssertionError("Never printed " + regex + "\n" + output());
        }
      }
    }

    /** Returns standard output and standard error so far. */
    public String output() {
      return read(out) + read(err);
    }

    /** Asks the process to end, as a terminal's user would, and waits for it. */
    public Result stop() {
      process.destroy();
      return await();
    }

    @Override
    public void close() {
      if (process.isAlive()) {
        kill(process.toHandle());
      }
    }

    private boolean endsWithin(Duration time) {
      try {
        return process.waitFor(time.toMillis(), TimeUnit.MILLISECONDS);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new AssertionError(e);
      }
    }

    private static String read(Path file) {
      return new String(unchecked(() -> Files.readAllBytes(file)), UTF_8);
    }
  }
}
