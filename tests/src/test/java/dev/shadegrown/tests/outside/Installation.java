package dev.shadegrown.tests.outside;

import dev.shadegrown.testkit.Command;
import dev.shadegrown.testkit.Scratch;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Set;

/**
 * What a new user has: a fresh copy of the sources whose launcher has been used, installed into a
 * private Maven repository. The copy is then moved, so nothing installed can depend on it.
 */
public final class Installation {
  static final String VERSION = System.getProperty("shadegrown.version");

  private static final Path TESTS_JDK = Path.of(System.getProperty("java.home"));

  /** A JDK that the tests fetched lacks the certificates that this machine's own was given. */
  static final String MAVEN_OPTIONS =
      "-XX:TieredStopAtLevel=1 -Djavax.net.ssl.trustStore="
          + System.getProperty(
              "javax.net.ssl.trustStore", TESTS_JDK.resolve("lib/security/cacerts").toString());

  private static final Set<String> NOT_SOURCES = Set.of("target", ".git", ".launcher");

  private static Installation shared;

  final Path repository = Scratch.folder();
  final Path checkout = Scratch.folder().resolve("moved checkout");

  /** The results of two launchers that were started at once, with nothing built yet. */
  final List<Command.Result> firstUses;

  private Installation() throws IOException {
    Path clone = Scratch.folder().resolve("a clone");
    copySources(clone);
    borrowRepository(repository);
    Command version = Command.of(clone.resolve("shadegrown"), "--version").env("JAVA_HOME", null);
    try (Command.Running one = version.start();
        Command.Running other = version.start()) {
      firstUses = List.of(one.await().succeeded(), other.await().succeeded());
    }
    maven(clone, "install", "-DskipTests", "-Dmaven.test.skip", "-pl", "processor,runtime", "-am");
    Files.move(clone, checkout);
  }

  public static synchronized Installation get() {
    if (shared == null) {
      try {
        shared = new Installation();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return shared;
  }

  /** Returns an installed jar, such as {@code jar("processor", "-all")}. */
  Path jar(String module, String classifier) {
    String artifact = "shadegrown-" + module;
    String file = artifact + "-" + VERSION + classifier + ".jar";
    return repository.resolve(Path.of("dev", "shadegrown", artifact, VERSION, file));
  }

  void maven(Path project, Object... arguments) {
    mavenOn(TESTS_JDK, project, arguments);
  }

  void mavenOn(Path jdk, Path project, Object... arguments) {
    Command.of(
            "mvn",
            "--batch-mode",
            "--quiet",
            "-Dmaven.repo.local=" + repository,
            List.of(arguments))
        .env("JAVA_HOME", jdk)
        .env("MAVEN_OPTS", MAVEN_OPTIONS)
        .in(project)
        .run()
        .succeeded();
  }

  public Command launcher(Path workingFolder, Object... arguments) {
    return Command.of(checkout.resolve("shadegrown"), List.of(arguments)).in(workingFolder);
  }

  /** Runs a script from the manual, with the launcher and the tests' JDK on the PATH. */
  Command shell(Path workingFolder, String script) {
    String path = checkout + ":" + Command.jdk("") + ":" + System.getenv("PATH");
    return Command.of("sh", "-ec", script)
        .env("PATH", path)
        .env("REPOSITORY", repository)
        .in(workingFolder);
  }

  /** Links in all that the user's repository has downloaded, but none of our own artifacts. */
  static void borrowRepository(Path repository) throws IOException {
    for (File group : new File(System.getProperty("localRepository")).listFiles()) {
      if (!group.getName().equals("dev") && !group.getName().startsWith(".")) {
        Files.createSymbolicLink(repository.resolve(group.getName()), group.toPath());
      }
    }
  }

  static void copySources(Path clone) throws IOException {
    Files.walkFileTree(
        Manual.ROOT,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes)
              throws IOException {
            Path relative = Manual.ROOT.relativize(folder);
            if (relative.getNameCount() <= 2
                && NOT_SOURCES.contains(relative.getFileName().toString())) {
              return FileVisitResult.SKIP_SUBTREE;
            }
            Files.createDirectories(clone.resolve(relative));
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes)
              throws IOException {
            Files.copy(
                file,
                clone.resolve(Manual.ROOT.relativize(file)),
                StandardCopyOption.COPY_ATTRIBUTES);
            return FileVisitResult.CONTINUE;
          }
        });
  }
}
