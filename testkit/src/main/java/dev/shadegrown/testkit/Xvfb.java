package dev.shadegrown.testkit;

import dev.shadegrown.setup.Tools;
import java.awt.image.BufferedImage;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** An X server of its own for a test of a window. */
public final class Xvfb implements AutoCloseable {
  private static final int COLOUR_COUNT_OFFSET = 76;
  private static final int COLOUR_BYTES = 12;

  private final Path folder = Scratch.folder();
  private final int width;
  private final int height;
  private final Command.Running server;
  private final String display;

  /** Starts a server with one screen of this size and no window manager. */
  public Xvfb(int width, int height) {
    this.width = width;
    this.height = height;
    server =
        Command.of(
                Tools.xvfb(),
                List.of(
                    "-displayfd", 1, "-nolisten", "tcp", "-nocursor", "-noreset", "-fbdir", folder),
                List.of("-screen", 0, width + "x" + height + "x24"))
            .start();
    display = ":" + server.awaitOutput("^(\\d+)\\n").group(1);
  }

  /** Makes a command open its windows here, with the libraries of some more fetched tools. */
  public Command show(Command command, Path... tools) {
    // A fetched server brings the client libraries that the system may lack.
    String abi = System.getProperty("os.arch").replace("amd64", "x86_64") + "-linux-gnu";
    String libraries =
        Stream.concat(Stream.of(Tools.xvfb()), Stream.of(tools))
            .map(tool -> tool.resolveSibling("usr/lib/" + abi).toString())
            .collect(Collectors.joining(":"));
    String inherited = System.getenv().getOrDefault("LD_LIBRARY_PATH", "");
    Path locales = Tools.xvfb().resolveSibling("usr/share/X11/locale");
    if (Files.exists(locales)) {
      command.env("XLOCALEDIR", locales);
    }
    return command
        .env("DISPLAY", display)
        .env("WAYLAND_DISPLAY", null)
        .env("LD_LIBRARY_PATH", (inherited.isEmpty() ? "" : inherited + ":") + libraries);
  }

  /** Returns what the screen shows, read from the server's frame buffer in XWD format. */
  public BufferedImage screenshot() {
    ByteBuffer xwd =
        ByteBuffer.wrap(
            Scratch.unchecked(() -> Files.readAllBytes(folder.resolve("Xvfb_screen0"))));
    int start = xwd.getInt(0) + xwd.getInt(COLOUR_COUNT_OFFSET) * COLOUR_BYTES;
    int[] pixels = new int[width * height];
    xwd.position(start).order(ByteOrder.nativeOrder()).asIntBuffer().get(pixels);
    BufferedImage image = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
    image.setRGB(0, 0, width, height, pixels, 0, width);
    return image;
  }

  @Override
  public void close() {
    server.stop();
  }
}
