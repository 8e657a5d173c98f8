package dev.shadegrown.generator;

import java.io.IOException;
import java.nio.file.Path;

/** The build's entry point. */
public final class Generator {
  private Generator() {}

  /** Writes the sources under the directory that the only argument names. */
  public static void main(String[] args) throws IOException {
    Api api = new Api();
    Vectors.declare(api);
    Matrices.declare(api);
    Numerics.declare(api);
    Bits.declare(api);
    Stages.declare(api);
    Textures.declare(api);
    api.write(Path.of(args[0]));
    BuildId.write(Path.of(args[0]));
  }
}
