package dev.shadegrown.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import dev.shadegrown.setup.Cache;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * Keeps what {@code run} compiled, so that an unchanged program starts without javac.
 *
 * <p>An index, named for the file and all that affects javac, lists the main class and the sources
 * of the last compile. The classes are in a folder named for those sources' text too, so a folder
 * never changes under a program that is running from it.
 */
final class ProgramCache {
  private static final Duration KEPT_UNUSED = Duration.ofDays(14);

  /** A program is two entries: its index and its classes. */
  private static final int MOST_ENTRIES = 200;

  private static final String LOCK = ".lock";

  private final Path root = Cache.ofUser().root().resolve("programs");
  private final Path file;
  private final List<String> javacArguments;
  private final Path index;

  record Program(Path classes, String mainClass) {
    /** Keeps the classes in the cache until the result is closed, however long the program runs. */
    Closeable keep() throws IOException {
      FileChannel channel = FileChannel.open(classes.resolve(LOCK), READ);
      channel.lock(0, 1, true);
      return channel;
    }
  }

  ProgramCache(Path file, CompilerOptions options) throws IOException {
    this.file = file;
    javacArguments = options.javacArguments();
    List<String> inputs = new ArrayList<>(javacArguments);
    inputs.addAll(List.of(file.toAbsolutePath().toString(), Runtime.version().toString()));
    for (String entry : ChildJvm.classPath(options.libraries()).split(File.pathSeparator, -1)) {
      inputs.addAll(stamps(Path.of(entry)));
    }
    index = root.resolve(hash(inputs) + ".index");
  }

  Program program() throws IOException {
    if (Files.exists(index)) {
      List<String> lines = Files.readAllLines(index);
      List<Path> sources = lines.stream().skip(1).map(Path::of).toList();
      if (sources.stream().allMatch(Files::exists)) {
        Path classes = folderOf(sources.stream().map(InputFile::read));
        if (Files.exists(classes)) {
          Files.setLastModifiedTime(classes, FileTime.from(Instant.now()));
          Files.setLastModifiedTime(index, FileTime.from(Instant.now()));
          return new Program(classes, lines.getFirst());
        }
      }
    }
    return compile();
  }

  private Program compile() throws IOException {
    if (!root.toFile().mkdirs() && !Files.isWritable(root)) {
      throw new UserError("cannot write to " + root + "; set XDG_CACHE_HOME to a folder of yours");
    }
    InProcessJavac compiler = new InProcessJavac(javacArguments);
    List<Outline> sources = SourceTree.closure(List.of(file), compiler);
    Path work = Files.createTempDirectory(root, "work");
    try {
      compiler.compile(sources, work.resolve("classes"));
      List<InputFile> inputs = new ArrayList<>(sources.stream().map(Outline::file).toList());
      compiler.wgslFiles().forEach(wgsl -> inputs.add(InputFile.read(wgsl)));
      Path classes = folderOf(inputs.stream());
      String mainClass = sources.getFirst().mainClass().orElseThrow(() -> noMain(file));
      List<String> lines = new ArrayList<>(List.of(mainClass));
      inputs.forEach(input -> lines.add(input.path().toAbsolutePath().toString()));
      Files.createFile(work.resolve("classes").resolve(LOCK));
      publish(work.resolve("classes"), classes);
      Files.move(Files.write(work.resolve("index"), lines), index, ATOMIC_MOVE);
      prune();
      return new Program(classes, mainClass);
    } finally {
      Cache.delete(work);
    }
  }

  static UserError noMain(Path file) {
    return new UserError(
        file + " has no main method to run; add one, or get its shaders with: shadegrown compile");
  }

  private static void publish(Path compiled, Path classes) throws IOException {
    try {
      Files.move(compiled, classes, ATOMIC_MOVE);
    } catch (IOException e) {
      // Another run may have compiled the same text at the same time.
      if (!Files.isDirectory(classes)) {
        throw e;
      }
    }
    Files.setLastModifiedTime(classes, FileTime.from(Instant.now()));
  }

  private void prune() throws IOException {
    long oldest = Instant.now().minus(KEPT_UNUSED).toEpochMilli();
    // The times are read once, since other runs change them meanwhile.
    List<Map.Entry<File, Long>> newestFirst =
        Stream.of(requireNonNull(root.toFile().listFiles()))
            .map(entry -> Map.entry(entry, entry.lastModified()))
            .sorted(Map.Entry.<File, Long>comparingByValue().reversed())
            .toList();
    for (int i = 0; i < newestFirst.size(); i++) {
      File entry = newestFirst.get(i).getKey();
      boolean unwanted = i >= MOST_ENTRIES || newestFirst.get(i).getValue() < oldest;
      // Of runs that prune at the same time, only one can rename an entry.
      File claimed = new File(entry + "-" + ProcessHandle.current().pid());
      if (unwanted && !isRunning(entry.toPath()) && entry.renameTo(claimed)) {
        claimed.setLastModified(Instant.now().toEpochMilli());
        Cache.delete(claimed.toPath());
      }
    }
  }

  private static boolean isRunning(Path entry) {
    try (FileChannel channel = FileChannel.open(entry.resolve(LOCK), WRITE)) {
      return channel.tryLock(0, 1, false) == null;
    } catch (IOException holdsNoClasses) {
      return false;
    }
  }

  private Path folderOf(Stream<InputFile> sources) {
    Stream<String> texts = sources.map(InputFile::text);
    return root.resolve(hash(Stream.concat(Stream.of(index.toString()), texts).toList()));
  }

  /** Describes a jar, or each file in a folder, well enough to notice a change. */
  private static List<String> stamps(Path entry) throws IOException {
    if (!Files.exists(entry)) {
      throw new UserError("the class path names " + entry + ", which does not exist");
    }
    try (Stream<Path> files = Files.walk(entry.toRealPath())) {
      return files
          .map(Path::toFile)
          .map(file -> file + " " + file.length() + " " + file.lastModified())
          .toList();
    }
  }

  private static String hash(List<String> parts) {
    return UUID.nameUUIDFromBytes(String.join("\0", parts).getBytes(UTF_8)).toString();
  }
}
