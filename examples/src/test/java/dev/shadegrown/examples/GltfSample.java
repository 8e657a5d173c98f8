package dev.shadegrown.examples;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.shadegrown.Mat4;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import javax.imageio.ImageIO;

/**
 * Writes a small model: an upright square, 2 wide, that faces +z. Its top edge follows a joint,
 * which moves 2 to the right in the first half of each second and back in the second.
 */
final class GltfSample {
  static final int COLOR = 0xC08040;
  static final int NORMAL = 0xA0B0F0;

  private static final String ANIMATION =
      """
      "animations": [{"samplers": [{"input": 7, "output": 8}],
        "channels": [{"sampler": 0, "target": {"node": 2, "path": "translation"}}]}],
      """;

  private GltfSample() {}

  static Path write(Path folder, boolean tangents, boolean animated) throws IOException {
    ByteBuffer data = ByteBuffer.allocate(400).order(ByteOrder.LITTLE_ENDIAN);
    for (int corner = 0; corner < 4; corner++) {
      int right = corner & 1;
      int top = corner >> 1;
      put(data, 2 * right - 1, 2 * top - 1, 0, 0, 0, 1, 1, 0, 0, 1);
      // Coordinates of 16 bits, and then joints and weights of 8.
      data.putShort((short) -right).putShort((short) (top - 1)).putInt(top).putInt(255);
    }
    data.put(new byte[] {0, 1, 2, 2, 1, 3, 0, 0});
    put(data, 0, 0.5f, 1, 0, 1, 0, 2, 1, 0, 0, 1, 0);
    put(data, Mat4.IDENTITY.toArray());
    put(data, Mat4.translation(0, -1, 0).toArray());
    Files.write(folder.resolve("square data.bin"), data.array());
    String json =
        """
        {"asset": {"version": "2.0"},
         "scenes": [{"nodes": [0, 1]}],
         "nodes": [{"mesh": 0, "skin": 0}, {"children": [2]}, {"translation": [0, 1, 0]}],
         "skins": [{"joints": [1, 2], "inverseBindMatrices": 9}],
         %s
         "meshes": [{"primitives": [{"indices": 6, "material": 0, "attributes":
           {"POSITION": 0, "NORMAL": 1, %s "TEXCOORD_0": 3, "JOINTS_0": 4, "WEIGHTS_0": 5}}]}],
         "materials": [{"normalTexture": {"index": 1}, "pbrMetallicRoughness":
           {"baseColorTexture": {"index": 0}, "metallicFactor": 0.25, "roughnessFactor": 0.5}}],
         "textures": [{"source": 0}, {"source": 1}],
         "images": [{"uri": "%s"}, {"uri": "%s"}],
         "buffers": [{"uri": "square%%20data.bin", "byteLength": 400}],
         "bufferViews": [{"buffer": 0, "byteLength": 208, "byteStride": 52},
           {"buffer": 0, "byteOffset": 208, "byteLength": 184}],
         "accessors": [
           {"bufferView": 0, "count": 4, "componentType": 5126, "type": "VEC3"},
           {"bufferView": 0, "count": 4, "componentType": 5126, "type": "VEC3", "byteOffset": 12},
           {"bufferView": 0, "count": 4, "componentType": 5126, "type": "VEC4", "byteOffset": 24},
           {"bufferView": 0, "count": 4, "componentType": 5123, "type": "VEC2", "byteOffset": 40, "normalized": true},
           {"bufferView": 0, "count": 4, "componentType": 5121, "type": "VEC4", "byteOffset": 44},
           {"bufferView": 0, "count": 4, "componentType": 5121, "type": "VEC4", "byteOffset": 48, "normalized": true},
           {"bufferView": 1, "count": 6, "componentType": 5121, "type": "SCALAR"},
           {"bufferView": 1, "count": 3, "componentType": 5126, "type": "SCALAR", "byteOffset": 8},
           {"bufferView": 1, "count": 3, "componentType": 5126, "type": "VEC3", "byteOffset": 20},
           {"bufferView": 1, "count": 2, "componentType": 5126, "type": "MAT4", "byteOffset": 56}]}
        """
            .formatted(
                animated ? ANIMATION : "",
                tangents ? "\"TANGENT\": 2," : "",
                png(COLOR),
                png(NORMAL));
    return Files.writeString(folder.resolve("square.gltf"), json);
  }

  /**
   * The same square as a .glb, with two morph targets, of which the second is sparse. The first
   * moves the top edge 2 to the right, and the second moves it 1 to the left. The mesh weighs the
   * first with a quarter. The animation takes the first from 0 to 1, and the second from 1 to 0, in
   * a second.
   */
  static Path writeMorphed(Path folder, boolean animated) throws IOException {
    ByteBuffer data = ByteBuffer.allocate(152).order(ByteOrder.LITTLE_ENDIAN);
    put(data, -1, -1, 0, 1, -1, 0, -1, 1, 0, 1, 1, 0);
    put(data, 0, 0, 0, 0, 0, 0, 2, 0, 0, 2, 0, 0);
    data.putInt(2).putInt(3);
    put(data, -1, 0, 0, -1, 0, 0);
    put(data, 0, 1, 0, 1, 1, 0);
    String animation =
        """
        "animations": [{"samplers": [{"input": 3, "output": 4}],
          "channels": [{"sampler": 0, "target": {"node": 0, "path": "weights"}}]}],
        """;
    String json =
        """
        {"asset": {"version": "2.0"},
         "nodes": [{"mesh": 0}],
         %s
         "meshes": [{"weights": [0.25, 0], "primitives": [{"mode": 5, "material": 0,
           "attributes": {"POSITION": 0}, "targets": [{"POSITION": 1}, {"POSITION": 2}]}]}],
         "materials": [{"pbrMetallicRoughness":
           {"baseColorTexture": {"index": 0}, "metallicFactor": 0}}],
         "textures": [{"source": 0}],
         "images": [{"uri": "%s"}],
         "buffers": [{"byteLength": 152}],
         "bufferViews": [{"buffer": 0, "byteLength": 152},
           {"buffer": 0, "byteOffset": 96, "byteLength": 8},
           {"buffer": 0, "byteOffset": 104, "byteLength": 24}],
         "accessors": [
           {"bufferView": 0, "count": 4, "componentType": 5126, "type": "VEC3"},
           {"bufferView": 0, "count": 4, "componentType": 5126, "type": "VEC3", "byteOffset": 48},
           {"count": 4, "componentType": 5126, "type": "VEC3", "sparse": {"count": 2,
             "indices": {"bufferView": 1, "componentType": 5125}, "values": {"bufferView": 2}}},
           {"bufferView": 0, "count": 2, "componentType": 5126, "type": "SCALAR", "byteOffset": 128},
           {"bufferView": 0, "count": 4, "componentType": 5126, "type": "SCALAR", "byteOffset": 136}]}
        """
            .formatted(animated ? animation : "", png(COLOR));
    return Files.write(folder.resolve("morphed.glb"), glb(json, data.array()));
  }

  private static byte[] glb(String json, byte[] data) {
    byte[] text = (json + " ".repeat(-json.length() & 3)).getBytes(US_ASCII);
    ByteBuffer file =
        ByteBuffer.allocate(28 + text.length + data.length).order(ByteOrder.LITTLE_ENDIAN);
    file.put("glTF".getBytes(US_ASCII)).putInt(2).putInt(file.capacity());
    file.putInt(text.length).put("JSON".getBytes(US_ASCII)).put(text);
    return file.putInt(data.length).put("BIN\0".getBytes(US_ASCII)).put(data).array();
  }

  private static void put(ByteBuffer data, float... numbers) {
    for (float number : numbers) {
      data.putFloat(number);
    }
  }

  private static String png(int rgb) throws IOException {
    var image = new BufferedImage(1, 1, BufferedImage.TYPE_INT_RGB);
    image.setRGB(0, 0, rgb);
    var bytes = new ByteArrayOutputStream();
    ImageIO.write(image, "png", bytes);
    return "data:image/png;base64," + Base64.getEncoder().encodeToString(bytes.toByteArray());
  }
}
