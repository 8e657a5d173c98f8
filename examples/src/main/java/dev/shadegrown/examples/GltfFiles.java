package dev.shadegrown.examples;

import static java.util.Objects.requireNonNullElse;

import de.javagl.jgltf.impl.v2.Buffer;
import de.javagl.jgltf.impl.v2.Skin;
import de.javagl.jgltf.model.GltfModel;
import de.javagl.jgltf.model.GltfModels;
import de.javagl.jgltf.model.io.GltfAsset;
import de.javagl.jgltf.model.io.GltfAssetReader;
import de.javagl.jgltf.model.io.GltfReference;
import de.javagl.jgltf.model.io.v2.GltfAssetV2;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/** Reads a model, and the files beside it that it names. */
final class GltfFiles {
  private static final Set<String> KNOWN_EXTENSIONS =
      Set.of("KHR_mesh_quantization", "KHR_lights_punctual");

  private GltfFiles() {}

  static GltfModel read(Path file) throws IOException {
    GltfAsset asset =
        new GltfAssetReader().readWithoutReferences(new ByteArrayInputStream(bytes(file)));
    if (!(asset instanceof GltfAssetV2 second)) {
      throw new IOException("it is glTF 1; convert it to glTF 2");
    }
    for (String extension :
        requireNonNullElse(second.getGltf().getExtensionsRequired(), List.<String>of())) {
      if (!KNOWN_EXTENSIONS.contains(extension)) {
        throw new IOException("it needs " + extension + "; export it without that");
      }
    }
    for (Skin skin : requireNonNullElse(second.getGltf().getSkins(), List.<Skin>of())) {
      if (skin.getInverseBindMatrices() == null) {
        throw new IOException("a skin has no inverse bind matrices, which the reader needs");
      }
    }
    // The reader's own way misses names with %20 in them, and goes on without a file that is
    // missing.
    for (GltfReference reference : asset.getReferences()) {
      String name =
          URLDecoder.decode(reference.getUri().replace("+", "%2B"), StandardCharsets.UTF_8);
      Path part = file.resolveSibling(name);
      if (!Files.isRegularFile(part)) {
        throw new IOException(
            "it names the file " + part + ", which is missing; copy the model with all its files");
      }
      reference.getTarget().accept(ByteBuffer.wrap(bytes(part)).order(ByteOrder.LITTLE_ENDIAN));
    }
    for (Buffer buffer : requireNonNullElse(second.getGltf().getBuffers(), List.<Buffer>of())) {
      // The buffer inside a .glb has no name.
      ByteBuffer data = buffer.getUri() == null ? null : asset.getReferenceData(buffer.getUri());
      if (data != null && data.capacity() < buffer.getByteLength()) {
        throw new IOException(
            "%s has %d of its %d bytes; copy it again"
                .formatted(buffer.getUri(), data.capacity(), buffer.getByteLength()));
      }
    }
    return GltfModels.create(asset);
  }

  private static byte[] bytes(Path file) throws IOException {
    if (!Files.isRegularFile(file)) {
      throw new IOException("there is no file " + file);
    }
    return Files.readAllBytes(file);
  }
}
