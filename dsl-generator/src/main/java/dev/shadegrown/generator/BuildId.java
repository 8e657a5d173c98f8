package dev.shadegrown.generator;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import javax.lang.model.element.Modifier;

/**
 * Generates the id that a binder must share with its runtime. They agree on much that no signature
 * shows, such as the layout of a failure record, so the id is a digest of all their sources: nobody
 * has to remember to raise it.
 */
final class BuildId {
  private static final List<String> MODULES = List.of("dsl-api", "processor", "runtime");

  private BuildId() {}

  static void write(Path checkout, Path output) throws IOException {
    // A sum, so that the order in which a file system lists the files does not matter.
    long sum = 0;
    for (String module : MODULES) {
      try (Stream<Path> files = Files.walk(checkout.resolve(module + "/src/main/java"))) {
        for (Path file : files.filter(path -> path.toString().endsWith(".java")).toList()) {
          CRC32 digest = new CRC32();
          digest.update(Files.readString(file).replace("\r", "").getBytes(UTF_8));
          sum += digest.getValue();
        }
      }
    }
    TypeSpec type =
        TypeSpec.classBuilder("BuildId")
            .addModifiers(Modifier.FINAL)
            .addMethod(MethodSpec.constructorBuilder().addModifiers(Modifier.PRIVATE).build())
            .addMethod(
                MethodSpec.methodBuilder("value")
                    .addModifiers(Modifier.STATIC)
                    .returns(String.class)
                    .addStatement("return $S", Long.toHexString(sum))
                    .build())
            .build();
    Api.write(output, "dev.shadegrown.internal", type);
  }
}
