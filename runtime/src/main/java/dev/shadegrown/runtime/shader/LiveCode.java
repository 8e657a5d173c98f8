package dev.shadegrown.runtime.shader;

import dev.shadegrown.generated.Encoded;
import dev.shadegrown.reflect.Codec;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.invoke.MethodHandles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/**
 * The versions of one shader that {@code shadegrown run --watch} compiles while the program runs.
 * Each is a file in a folder, named for the binder and numbered from 1. They all suit the binder
 * class that is loaded, since a change of layout starts the program again.
 */
public final class LiveCode {
  /** The system property that names the folder. */
  public static final String PROPERTY = "shadegrown.watch";

  private static final String FOLDER = System.getProperty(PROPERTY, "");

  /** A constant, so that other programs pay nothing for the tests of it. */
  public static final boolean ON = !FOLDER.isEmpty();

  private static final long POLL_NANOS = 5_000_000;

  private final MethodHandles.Lookup binder;
  private final Codec<?>[] given;
  private final CompiledShader first;
  private CompiledShader latest;
  private int version;
  private long polledAt = System.nanoTime() - POLL_NANOS;

  LiveCode(CompiledShader first, MethodHandles.Lookup binder, Codec<?>[] given) {
    this.first = first;
    this.binder = binder;
    this.given = given;
    latest = first;
  }

  /** Hands a program the next version of the two texts in a binder. */
  public static void publish(Path folder, String binder, String wgsl, String description)
      throws IOException {
    int version = 1;
    while (Files.exists(file(folder, binder, version))) {
      version++;
    }
    Path whole = Files.writeString(folder.resolve("next"), wgsl + '\0' + description);
    Files.move(whole, file(folder, binder, version), StandardCopyOption.ATOMIC_MOVE);
  }

  private static Path file(Path folder, String binder, int version) {
    return folder.resolve(binder + '.' + version);
  }

  synchronized CompiledShader latest() {
    long now = System.nanoTime();
    if (now - polledAt >= POLL_NANOS) {
      polledAt = now;
      String name = binder.lookupClass().getName();
      int known = version;
      while (Files.exists(file(Path.of(FOLDER), name, version + 1))) {
        version++;
      }
      if (version > known) {
        latest = read(file(Path.of(FOLDER), name, version));
      }
    }
    return latest;
  }

  private CompiledShader read(Path file) {
    try {
      String[] texts = Files.readString(file).split("\0", 2);
      var next = new CompiledShader(this, binder, texts[0], new Encoded(texts[1]), given);
      // The JVM still has the first values of the statics, which only shaders use if they changed.
      next.tables.retainAll(first.tables);
      return next;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
