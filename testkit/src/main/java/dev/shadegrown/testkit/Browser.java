package dev.shadegrown.testkit;

import com.google.gson.JsonElement;
import com.microsoft.playwright.Browser.NewContextOptions;
import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Playwright;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.shadegrown.setup.Tools;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** One headless Chromium for each test JVM, with real WebGPU and WebGL2 in software. */
public final class Browser {
  private static final String FLAGS =
      """
      --disable-quic --disable-gpu-watchdog --no-proxy-server
      --enable-unsafe-webgpu --enable-features=Vulkan --use-vulkan=swiftshader
      --use-angle=swiftshader --use-webgpu-adapter=swiftshader --enable-unsafe-swiftshader
      """;

  private static final String HOME =
      """
      <!doctype html><meta charset="utf-8"><script>
      let shared;
      const device = () => shared ??= navigator.gpu.requestAdapter()
          .then(adapter => adapter.requestDevice({requiredFeatures: [...adapter.features]}));
      </script>
      """;

  private static final Map<String, String> CONTENT_TYPES =
      Map.of(
          "html", "text/html; charset=utf-8",
          "js", "text/javascript",
          "mjs", "text/javascript",
          "css", "text/css",
          "json", "application/json");

  private static @Nullable Browser shared;

  private final List<Path> folders = new CopyOnWriteArrayList<>();
  private final HttpServer server;
  private final PlaywrightThread thread = new PlaywrightThread();
  private final BrowserContext context;
  private final Page home;

  private Browser() {
    // The server's thread inherits the daemon flag of its starter, and so lets the JVM end.
    server = thread.call(this::startServer);
    // Fetching these may take longer than a call is given.
    Path node = Tools.node();
    Path chromium = Tools.chromium();
    context = thread.call(() -> launch(node, chromium));
    home = open(Scratch.write(Scratch.folder().resolve("index.html"), HOME));
  }

  /** Returns the browser, which starts on first use and ends with the JVM. */
  public static synchronized Browser shared() {
    if (shared == null || shared.thread.timedOut()) {
      shared = new Browser();
    }
    return shared;
  }

  /**
   * Runs a script in an empty page, as {@link Page#evaluate} does. There {@code await device()}
   * gives a shared {@code GPUDevice} with every feature and the default limits.
   */
  public JsonElement evaluate(String script, Object input) {
    return home.evaluate(script, input);
  }

  /** Serves a folder on the loopback interface and returns its address, which ends in a slash. */
  public synchronized URI serve(Path folder) {
    folders.add(folder.toAbsolutePath().normalize());
    int port = server.getAddress().getPort();
    return URI.create("http://127.0.0.1:" + port + "/" + (folders.size() - 1) + "/");
  }

  /** Serves the folder of an HTML file, and opens the file in a new tab. */
  public Page open(Path html) {
    return open(serve(html.resolveSibling(".")).resolve(html.getFileName().toString()));
  }

  /** Opens an address in a new tab of 800 by 600 pixels, and waits for its load event. */
  public Page open(URI page) {
    return open(page, "");
  }

  /** The same, and runs {@code firstScript} before any script of the page's own. */
  public Page open(URI page, String firstScript) {
    return thread.call(
        () -> {
          com.microsoft.playwright.Page tab = context.newPage();
          Page opened = new Page(thread, tab);
          tab.addInitScript(firstScript);
          tab.navigate(page.toString());
          return opened;
        });
  }

  private static BrowserContext launch(Path node, Path chromium) {
    Map<String, String> forPlaywright =
        Map.of(
            "PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1",
            "PLAYWRIGHT_NODEJS_PATH", node.toString(),
            "TMPDIR", Scratch.folder().toString());
    // The browser has a Vulkan driver of its own, which these would hide.
    Map<String, String> forChromium = new HashMap<>(System.getenv());
    List.of("VK_DRIVER_FILES", "VK_LOADER_DRIVERS_SELECT", "LD_LIBRARY_PATH", "DISPLAY")
        .forEach(forChromium::remove);
    List<String> flags = new ArrayList<>(List.of(FLAGS.strip().split("\\s+")));
    flags.add("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
    BrowserContext context =
        Playwright.create(new Playwright.CreateOptions().setEnv(forPlaywright))
            .chromium()
            .launch(
                new BrowserType.LaunchOptions()
                    .setExecutablePath(chromium)
                    .setArgs(flags)
                    .setEnv(forChromium)
                    // Chromium refuses to start as root unless its sandbox is off.
                    .setChromiumSandbox(!System.getProperty("user.name").equals("root")))
            .newContext(
                new NewContextOptions()
                    .setViewportSize(800, 600)
                    .setPermissions(List.of("clipboard-read", "clipboard-write")));
    // Shorter than the limit on a call, so that Playwright can say what it was waiting for.
    context.setDefaultTimeout(1000 * (PlaywrightThread.TIMEOUT_SECONDS - 30));
    return context;
  }

  private HttpServer startServer() {
    InetSocketAddress any = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
    HttpServer started = Scratch.unchecked(() -> HttpServer.create(any, 0, "/", this::respond));
    started.start();
    return started;
  }

  private void respond(HttpExchange exchange) throws IOException {
    try (exchange) {
      String[] parts = exchange.getRequestURI().getPath().split("/", 3);
      if (parts.length < 3) {
        exchange.sendResponseHeaders(204, -1); // the favicon
        return;
      }
      Path folder = folders.get(Integer.parseInt(parts[1]));
      Path file = folder.resolve(parts[2]).normalize();
      if (!file.startsWith(folder) || !Files.isRegularFile(file)) {
        exchange.sendResponseHeaders(404, -1);
        return;
      }
      String extension = parts[2].substring(parts[2].lastIndexOf('.') + 1);
      String type = CONTENT_TYPES.getOrDefault(extension, "application/octet-stream");
      exchange.getResponseHeaders().set("Content-Type", type);
      exchange.sendResponseHeaders(200, 0);
      Files.copy(file, exchange.getResponseBody());
    }
  }
}
