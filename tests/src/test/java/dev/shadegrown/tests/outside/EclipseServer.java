package dev.shadegrown.tests.outside;

import static java.util.concurrent.TimeUnit.MINUTES;

import dev.shadegrown.setup.Tools;
import dev.shadegrown.testkit.Command;
import dev.shadegrown.testkit.Scratch;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;
import org.eclipse.lsp4j.ClientCapabilities;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.DiagnosticSeverity;
import org.eclipse.lsp4j.DidChangeWatchedFilesParams;
import org.eclipse.lsp4j.FileChangeType;
import org.eclipse.lsp4j.FileEvent;
import org.eclipse.lsp4j.InitializeParams;
import org.eclipse.lsp4j.InitializedParams;
import org.eclipse.lsp4j.MessageParams;
import org.eclipse.lsp4j.PublishDiagnosticsParams;
import org.eclipse.lsp4j.jsonrpc.Launcher;
import org.eclipse.lsp4j.jsonrpc.services.JsonNotification;
import org.eclipse.lsp4j.jsonrpc.services.JsonRequest;
import org.eclipse.lsp4j.services.LanguageServer;

/** Eclipse's language server on one Maven project, offline, driven as VS Code drives it. */
final class EclipseServer implements AutoCloseable {
  /** The server, with its request to build. */
  public interface Server extends LanguageServer {
    @JsonRequest("java/buildWorkspace")
    CompletableFuture<Integer> build(boolean full);
  }

  /** Takes what the server announces. */
  public static final class Client {
    private final Map<Path, List<Diagnostic>> problems = new ConcurrentHashMap<>();
    private final CompletableFuture<Object> ready = new CompletableFuture<>();
    private final List<String> log = new CopyOnWriteArrayList<>();

    @JsonNotification("textDocument/publishDiagnostics")
    public void diagnostics(PublishDiagnosticsParams file) {
      problems.put(Path.of(URI.create(file.getUri())), file.getDiagnostics());
    }

    @JsonNotification("language/status")
    public void status(Map<String, String> status) {
      if (status.get("type").equals("ServiceReady")) {
        ready.complete(status);
      }
    }

    @JsonNotification("window/logMessage")
    public void log(MessageParams message) {
      log.add(message.getMessage());
    }

    @JsonNotification("language/eventNotification")
    public void event(Object ignored) {}
  }

  private final Client client = new Client();
  private final Process process;
  private final Server server;

  EclipseServer() throws Exception {
    Path home = Tools.jdtls();
    Path launcher =
        Scratch.filesUnder(home.resolve("plugins")).stream()
            .filter(jar -> jar.getFileName().toString().startsWith("org.eclipse.equinox.launcher_"))
            .findFirst()
            .orElseThrow();
    // Even with Gradle import off, the server asks the web for Gradle's versions. So it gets no
    // proxy from the environment, and can resolve no name.
    Path noHosts = Scratch.write(Scratch.folder().resolve("hosts"), "127.0.0.1 localhost\n");
    ProcessBuilder command =
        new ProcessBuilder(
                Command.jdk("java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-Djdk.net.hosts.file=" + noHosts,
                "-Duser.home=" + Scratch.folder(),
                "-Declipse.application=org.eclipse.jdt.ls.core.id1",
                "-Declipse.product=org.eclipse.jdt.ls.core.product",
                "-Dosgi.sharedConfiguration.area=" + home.resolve("config_linux"),
                "-Dosgi.sharedConfiguration.area.readOnly=true",
                "-Dosgi.configuration.cascaded=true",
                "--add-modules=ALL-SYSTEM",
                "-jar",
                launcher.toString(),
                "-configuration",
                Scratch.folder().toString(),
                "-data",
                Scratch.folder().toString())
            .redirectError(ProcessBuilder.Redirect.DISCARD);
    command.environment().keySet().retainAll(Set.of("PATH", "LC_ALL"));
    process = command.start();
    Launcher<Server> connection =
        Launcher.createLauncher(
            client, Server.class, process.getInputStream(), process.getOutputStream());
    var _ = connection.startListening();
    server = connection.getRemoteProxy();
  }

  /** Imports a project, whose dependencies are all in a repository. */
  @SuppressWarnings("deprecation") // The server finds the project by its root URI.
  void open(Path project, Path repository) throws Exception {
    Path maven =
        Scratch.write(
            Scratch.folder().resolve("settings.xml"),
            "<settings><offline>true</offline><localRepository>%s</localRepository></settings>"
                .formatted(repository));
    InitializeParams start = new InitializeParams();
    start.setRootUri(project.toUri().toString());
    start.setCapabilities(new ClientCapabilities());
    start.setInitializationOptions(
        Map.of(
            "settings",
            Map.of(
                "java.import.gradle.enabled", false,
                "java.import.maven.offline.enabled", true,
                "java.autobuild.enabled", false,
                "java.configuration.maven.userSettings", maven.toString())));
    server.initialize(start).get(3, MINUTES);
    server.initialized(new InitializedParams());
    client.ready.get(3, MINUTES);
  }

  /** Saves a file, as an editor does. */
  void save(Path file, String text) throws InterruptedException {
    // Eclipse may see a file's time in whole seconds.
    Thread.sleep(1100);
    Scratch.write(file, text);
    FileEvent change = new FileEvent(file.toUri().toString(), FileChangeType.Changed);
    server
        .getWorkspaceService()
        .didChangeWatchedFiles(new DidChangeWatchedFilesParams(List.of(change)));
  }

  /**
   * Builds what has changed, or all, until the errors pass a test. The server takes in saves and
   * announces errors on other threads, so one build may be too early.
   */
  void buildUntil(boolean full, Predicate<List<String>> done) throws Exception {
    for (int attempt = 0; attempt < 30; attempt++) {
      server.build(full).get(3, MINUTES);
      Thread.sleep(500);
      if (done.test(errors())) {
        return;
      }
    }
    throw new AssertionError("The errors are " + errors() + "\n" + String.join("\n", client.log));
  }

  /** Each as {@code File.java:line: text}. */
  private List<String> errors() {
    return client.problems.entrySet().stream()
        .flatMap(
            file ->
                file.getValue().stream()
                    .filter(problem -> problem.getSeverity() == DiagnosticSeverity.Error)
                    .map(
                        problem ->
                            "%s:%d: %s"
                                .formatted(
                                    file.getKey().getFileName(),
                                    problem.getRange().getStart().getLine() + 1,
                                    problem.getMessage())))
        .toList();
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
