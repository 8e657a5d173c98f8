package dev.shadegrown.runtime.image;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.system.libc.LibCStdlib;
import org.lwjgl.util.ktx.KTX;
import org.lwjgl.util.ktx.ktxTexture2;

/**
 * Khronos's own decoder of Zstandard and Basis Universal, as the main class of a {@link
 * KtxProcess}.
 */
final class LibKtx {
  private LibKtx() {}

  /**
   * Answers each target format and file with an error, or else with nothing and the decoded file.
   */
  public static void main(String[] unused) throws IOException {
    var in = new DataInputStream(System.in);
    var out = new DataOutputStream(System.out);
    while (true) {
      String target = in.readUTF();
      try {
        byte[] decoded = decode(in.readNBytes(in.readInt()), target);
        out.writeUTF("");
        out.writeInt(decoded.length);
        out.write(decoded);
      } catch (IOException refused) {
        out.writeUTF(String.valueOf(refused.getMessage()));
      }
      out.flush();
    }
  }

  /** Returns a KTX2 file that has the same texels as a GPU reads them. */
  private static byte[] decode(byte[] file, String target) throws IOException {
    ByteBuffer source = MemoryUtil.memAlloc(file.length).put(0, file);
    try (MemoryStack stack = MemoryStack.stackPush()) {
      PointerBuffer address = stack.mallocPointer(1);
      int flags =
          KTX.KTX_TEXTURE_CREATE_LOAD_IMAGE_DATA_BIT | KTX.KTX_TEXTURE_CREATE_SKIP_KVDATA_BIT;
      check(KTX.ktxTexture2_CreateFromMemory(source, flags, address));
      ktxTexture2 texture = ktxTexture2.create(address.get(0));
      try {
        if (KTX.ktxTexture2_NeedsTranscoding(texture)) {
          check(KTX.ktxTexture2_TranscodeBasis(texture, transcodeFormat(target), 0));
        }
        PointerBuffer size = stack.mallocPointer(1);
        check(KTX.ktxTexture2_WriteToMemory(texture, address, size));
        try {
          byte[] decoded = new byte[Math.toIntExact(size.get(0))];
          address.getByteBuffer(0, decoded.length).get(decoded);
          return decoded;
        } finally {
          LibCStdlib.nfree(address.get(0));
        }
      } finally {
        KTX.ktxTexture2_Destroy(texture);
      }
    } finally {
      MemoryUtil.memFree(source);
    }
  }

  private static int transcodeFormat(String target) {
    return switch (target.replace("-srgb", "")) {
      case "bc1-rgba-unorm" -> KTX.KTX_TTF_BC1_RGB;
      case "bc3-rgba-unorm" -> KTX.KTX_TTF_BC3_RGBA;
      case "bc4-r-unorm" -> KTX.KTX_TTF_BC4_R;
      case "bc5-rg-unorm" -> KTX.KTX_TTF_BC5_RG;
      case "bc7-rgba-unorm" -> KTX.KTX_TTF_BC7_RGBA;
      case "etc2-rgb8unorm" -> KTX.KTX_TTF_ETC1_RGB;
      case "etc2-rgba8unorm" -> KTX.KTX_TTF_ETC2_RGBA;
      case "astc-4x4-unorm" -> KTX.KTX_TTF_ASTC_LDR_4x4_RGBA;
      default -> KTX.KTX_TTF_RGBA32;
    };
  }

  private static void check(int status) throws IOException {
    if (status != KTX.KTX_SUCCESS) {
      throw new IOException(KTX.ktxErrorString(status));
    }
  }
}
