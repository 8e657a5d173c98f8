package dev.shadegrown.launcher;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.Writer;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What {@code ./shadegrown} and {@code shadegrown.cmd} share: it runs the tests, or builds what
 * another command needs, which the script then starts.
 *
 * <p>The scripts run this file from its source, before anything is built. So it uses only the JDK.
 */
public final class Launcher {
  private static final List<String> WITH_SHADERS = List.of("std", "runtime", "cli", "benchmarks");

  private final Path root = Path.of(System.getProperty("shadegrown.root"));
  private final Path archive = Path.of(System.getProperty("shadegrown.archive"));
  private final Path built = root.resolve(".launcher");
  private final Path jar = built.resolve("shadegrown.jar");
  private final Path log = built.resolve("build.log");

  /** Has the time at which the last good build started, and lists its sources for the script. */
  private final Path stamp = built.resolve("stamp");

  private Launcher() {}

  /** Takes the user's command line, or {@code --is-current} to ask by the exit code. */
  public static void main(String[] args) throws InterruptedException {
    try {
      System.exit(new Launcher().run(List.of(args)));
    } catch (IOException e) {
      say(e.getClass() == IOException.class ? e.getMessage() : "cannot build: " + e);
      System.exit(1);
    }
  }

  private int run(List<String> args) throws IOException, InterruptedException {
    String command = args.isEmpty() ? "" : args.get(0);
    boolean help = args.size() > 1 && List.of("--help", "-h").contains(args.get(1));
    if (command.equals("--is-current")) {
      return isStale() ? 1 : 0;
    }
    if (command.equals("test") && !help) {
      return start(maven(testArguments(args.subList(1, args.size()))).inheritIO()).waitFor();
    }
    if (command.equals("bench") && !help) {
      say("building the benchmarks");
      Process build = start(packaging("benchmarks", "--quiet").redirectErrorStream(true));
      build.getInputStream().transferTo(System.err);
      if (build.waitFor() != 0) {
        return 1;
      }
    }
    prepare();
    return command.equals("test")
        ? start(java("dev.shadegrown.cli.Main", "test", "--help").inheritIO()).waitFor()
        : 0;
  }

  private static List<String> testArguments(List<String> given) {
    String option = given.isEmpty() ? "" : given.get(0);
    List<String> arguments = new ArrayList<>(List.of("-Dsurefire.failIfNoSpecifiedTests=false"));
    arguments.addAll(
        switch (option) {
          case "--compiler" -> List.of("test", "--also-make", "--projects", "processor");
          case "--tools" -> List.of("clean", "verify", "-Ptools");
          // Maven does not recompile when only the lint is new, hence the clean.
          default -> List.of("clean", "verify", "-Dlint");
        });
    boolean ours = option.equals("--compiler") || option.equals("--tools");
    arguments.addAll(given.subList(ours ? 1 : 0, given.size()));
    return arguments;
  }

  /** Brings the jar and its archive up to date. The system frees the lock of a killed launcher. */
  private void prepare() throws IOException, InterruptedException {
    if (!isStale() && Files.exists(archive)) {
      return;
    }
    Files.createDirectories(built);
    try (FileChannel lock = FileChannel.open(built.resolve("lock"), CREATE, WRITE)) {
      if (lock.tryLock() == null) {
        say("waiting for another launcher's build");
        lock.lock();
      }
      if (isStale()) {
        build();
      }
      if (!Files.exists(archive)) {
        archiveClasses();
      }
    }
  }

  /** The parent's pom lists the modules of the runnable jar first, up to cli. */
  private List<String> sources() throws IOException {
    List<String> sources = new ArrayList<>(List.of("pom.xml"));
    Matcher module =
        Pattern.compile("<module>(.+)</module>").matcher(Files.readString(root.resolve("pom.xml")));
    while (!sources.contains("cli/pom.xml") && module.find()) {
      sources.addAll(List.of(module.group(1) + "/pom.xml", module.group(1) + "/src/main"));
    }
    return sources;
  }

  private boolean isStale() throws IOException {
    if (!Files.exists(stamp)) {
      return true;
    }
    FileTime started = Files.getLastModifiedTime(stamp);
    for (String source : sources()) {
      try (Stream<Path> newer =
          Files.find(
              root.resolve(source),
              Integer.MAX_VALUE,
              (path, attributes) -> attributes.lastModifiedTime().compareTo(started) > 0)) {
        if (newer.findAny().isPresent()) {
          return true;
        }
      }
    }
    return false;
  }

  private void build() throws IOException, InterruptedException {
    ProcessBuilder maven = packaging("cli");
    say("building, which happens only when its sources have changed");
    for (File old : requireNonNull(built.toFile().listFiles())) {
      if (!old.getName().equals("lock") && !old.toPath().equals(jar)) {
        delete(old);
      }
    }
    Path started = Files.writeString(built.resolve("started"), String.join(" ", sources()) + "\n");
    if (!runLogged(maven)) {
      List<String> all = Files.readAllLines(log, ISO_8859_1);
      List<String> errors = all.stream().filter(line -> line.matches("\\[ERROR] .+")).toList();
      // A Maven that cannot start reports no error of its own.
      (errors.isEmpty() ? all : errors).stream().limit(20).forEach(Launcher::repeat);
      throw new IOException("the build failed; its output is in " + log);
    }
    Path copy = built.resolve("shadegrown.jar.new");
    Files.copy(root.resolve("cli/target/shadegrown.jar"), copy, REPLACE_EXISTING);
    try {
      Files.move(copy, jar, ATOMIC_MOVE);
    } catch (FileSystemException e) {
      throw new IOException("cannot replace " + jar + "; end the commands that still use it", e);
    }
    Files.move(started, stamp, ATOMIC_MOVE);
  }

  /** Archives the classes that the commands load. If that fails they only start more slowly. */
  private void archiveClasses() throws IOException, InterruptedException {
    say("  preparing a fast start");
    Path list = built.resolve("classes.txt");
    Path made = built.resolve("classes.new");
    boolean dumped =
        runLogged(java("dev.shadegrown.cli.TrainingRun", list.toString()))
            && runLogged(
                java(
                    "-Xshare:dump",
                    "-XX:SharedClassListFile=" + list,
                    "-XX:SharedArchiveFile=" + made));
    if (dumped) {
      Files.move(made, archive, ATOMIC_MOVE);
    } else {
      Files.createFile(archive);
    }
  }

  /** Keeps the output in the log, and shows a line for each module and each download. */
  private boolean runLogged(ProcessBuilder program) throws IOException, InterruptedException {
    Pattern module = Pattern.compile("Building shadegrown-(\\S+) .*(\\[\\d+/\\d+])");
    Process process = start(program.redirectErrorStream(true));
    // This charset takes any bytes, and gives them back unchanged.
    try (BufferedReader output = process.inputReader(ISO_8859_1);
        Writer kept = Files.newBufferedWriter(log, ISO_8859_1, CREATE, APPEND)) {
      for (String line = output.readLine(); line != null; line = output.readLine()) {
        kept.append(line).append(System.lineSeparator()).flush();
        Matcher building = module.matcher(line);
        if (line.contains("shadegrown: ")) {
          repeat(line.replaceFirst(".*?shadegrown: ", "shadegrown:   "));
        } else if (building.find()) {
          say("  " + building.group(2) + " " + building.group(1));
        }
      }
    }
    return process.waitFor() == 0;
  }

  /** The build of a module and those that it needs. */
  private ProcessBuilder packaging(String module, String... options) throws IOException {
    List<String> arguments =
        new ArrayList<>(List.of("package", "--also-make", "--projects", module));
    arguments.addAll(List.of("-DskipTests", "-Dmaven.test.skip"));
    arguments.addAll(List.of("-Dmaven.javadoc.skip", "-Dmaven.source.skip"));
    arguments.addAll(List.of(options));
    ProcessBuilder maven = maven(arguments);
    // Maven does not see that shaders were compiled by a processor that has since been rebuilt.
    for (String compiled : WITH_SHADERS) {
      delete(root.resolve(compiled).resolve("target/classes").toFile());
    }
    return maven;
  }

  private ProcessBuilder maven(List<String> arguments) throws IOException {
    String name = File.separatorChar == '\\' ? "mvn.cmd" : "mvn";
    File mvn =
        Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1))
            .map(folder -> new File(folder.replace("\"", ""), name).getAbsoluteFile())
            .filter(file -> file.isFile() && file.canExecute())
            .findFirst()
            .orElseThrow(
                () ->
                    new IOException(
                        "install Maven, version 3.8 or later, and put mvn on the PATH"));
    ProcessBuilder maven =
        new ProcessBuilder(mvn.toString(), "--batch-mode", "--no-transfer-progress");
    maven.command().addAll(arguments);
    // The optimising JIT does not pay off in a build, and newer JDKs warn of Maven's own libraries.
    String options =
        "-XX:TieredStopAtLevel=1 --enable-native-access=ALL-UNNAMED"
            + (Runtime.version().feature() >= 23 ? " --sun-misc-unsafe-memory-access=allow" : "");
    maven.environment().merge("MAVEN_OPTS", options, (given, ours) -> ours + " " + given);
    return maven.directory(root.toFile());
  }

  private ProcessBuilder java(String... arguments) {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    ProcessBuilder program =
        new ProcessBuilder(java, "--enable-native-access=ALL-UNNAMED", "-cp", jar.toString());
    program.command().addAll(List.of(arguments));
    return program;
  }

  /** Starts a process that has no input, and that ends with this one. */
  private static Process start(ProcessBuilder program) throws IOException {
    Process process = program.redirectInput(ProcessBuilder.Redirect.PIPE).start();
    process.getOutputStream().close();
    Runnable stop =
        () -> {
          if (process.isAlive()) {
            process.descendants().forEach(ProcessHandle::destroy);
            process.destroy();
          }
        };
    Runtime.getRuntime().addShutdownHook(new Thread(stop));
    return process;
  }

  private static void delete(File file) {
    File[] children = Files.isSymbolicLink(file.toPath()) ? null : file.listFiles();
    for (File child : children == null ? new File[0] : children) {
      delete(child);
    }
    file.delete();
  }

  /** Shows a line of another program's output, with the bytes that it had. */
  private static void repeat(String line) {
    System.err.writeBytes(line.getBytes(ISO_8859_1));
    System.err.println();
  }

  private static void say(String message) {
    System.err.println("shadegrown: " + message);
  }
}
