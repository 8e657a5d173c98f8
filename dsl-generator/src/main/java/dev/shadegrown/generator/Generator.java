package dev.shadegrown.generator;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The build's entry point. */
public final class Generator {
  private Generator() {}

  /** Writes the sources under the only argument, which is a folder inside the checkout. */
  public static void main(String[] args) throws IOException {
    Api api = new Api();
    Vectors.declare(api);
    Matrices.declare(api);
    Numerics.declare(api);
    Bits.declare(api);
    Stages.declare(api);
    Textures.declare(api);
    Path output = Path.of(args[0]);
    api.write(output);
    Path checkout = output.toAbsolutePath();
    while (!Files.isDirectory(checkout.resolve("processor/src"))) {
      checkout = requireNonNull(checkout.getParent(), "not in the checkout");
    }
    BuildId.write(checkout, output);
    ReflectionModel reflection = new ReflectionModel(checkout.resolve("dsl-api/src/main/java"));
    Api.write(output, ReflectionCode.PACKAGE, ReflectionCode.reader(reflection));
    Api.write(output, ReflectionCode.PACKAGE, ReflectionCode.components(reflection));
  }
}
