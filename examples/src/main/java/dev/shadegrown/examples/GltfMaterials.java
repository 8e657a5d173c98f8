package dev.shadegrown.examples;

import static dev.shadegrown.Builtins.vec3;
import static dev.shadegrown.Builtins.vec4;
import static java.util.Objects.requireNonNullElse;

import de.javagl.jgltf.model.GltfConstants;
import de.javagl.jgltf.model.ImageModel;
import de.javagl.jgltf.model.TextureModel;
import de.javagl.jgltf.model.v2.MaterialModelV2;
import dev.shadegrown.AddressMode;
import dev.shadegrown.FilterMode;
import dev.shadegrown.Sampler;
import dev.shadegrown.SamplerState;
import dev.shadegrown.TexelFormat;
import dev.shadegrown.Vec4;
import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.runtime.GpuTexture2D;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Puts a model's materials and images on the GPU, each once. */
final class GltfMaterials {
  private record Image(ImageModel file, boolean srgb) {}

  private final Gpu gpu;
  private final Map<MaterialModelV2, Pbr_MaterialGpu> materials = new HashMap<>();
  private final Map<Image, GpuTexture2D<? extends TexelFormat<Vec4>>> images = new HashMap<>();

  GltfMaterials(Gpu gpu) {
    this.gpu = gpu;
  }

  Pbr_MaterialGpu of(MaterialModelV2 material) {
    return materials.computeIfAbsent(material, this::upload);
  }

  private Pbr_MaterialGpu upload(MaterialModelV2 m) {
    float[] color = m.getBaseColorFactor();
    float[] emission = m.getEmissiveFactor();
    return new Pbr_MaterialGpu(
        vec4(color[0], color[1], color[2], color[3]),
        layer(m.getBaseColorTexture(), m.getBaseColorTexcoord(), true),
        m.getMetallicFactor(),
        m.getRoughnessFactor(),
        layer(m.getMetallicRoughnessTexture(), m.getMetallicRoughnessTexcoord(), false),
        m.getNormalScale(),
        layer(m.getNormalTexture(), m.getNormalTexcoord(), false),
        m.getOcclusionStrength(),
        layer(m.getOcclusionTexture(), m.getOcclusionTexcoord(), false),
        vec3(emission[0], emission[1], emission[2]),
        layer(m.getEmissiveTexture(), m.getEmissiveTexcoord(), true),
        m.getAlphaMode() == MaterialModelV2.AlphaMode.MASK ? m.getAlphaCutoff() : 0,
        m.getAlphaMode() == MaterialModelV2.AlphaMode.BLEND);
  }

  private Pbr_LayerGpu layer(@Nullable TextureModel texture, @Nullable Integer set, boolean srgb) {
    if (texture == null || texture.getImageModel() == null) {
      return new Pbr_LayerGpu(null, Sampler.LINEAR, false);
    }
    return new Pbr_LayerGpu(
        images.computeIfAbsent(new Image(texture.getImageModel(), srgb), this::upload),
        sampler(texture),
        set != null && set > 0);
  }

  private GpuTexture2D<? extends TexelFormat<Vec4>> upload(Image image) {
    try {
      return gpu.textures().srgb(image.srgb).mipmapped().decode(image.file.getImageData());
    } catch (UncheckedIOException e) {
      String uri = requireNonNullElse(image.file.getUri(), "data:");
      throw new IllegalArgumentException(
          (uri.startsWith("data:") ? "" : uri + ": ") + e.getMessage(), e);
    }
  }

  private static Sampler sampler(TextureModel texture) {
    boolean blocky = Objects.equals(texture.getMagFilter(), GltfConstants.GL_NEAREST);
    return Sampler.of(
        new SamplerState(
            blocky ? FilterMode.NEAREST : FilterMode.LINEAR,
            FilterMode.LINEAR,
            FilterMode.LINEAR,
            address(texture.getWrapS()),
            address(texture.getWrapT()),
            AddressMode.REPEAT,
            0,
            32,
            1));
  }

  private static AddressMode address(@Nullable Integer wrap) {
    return switch (requireNonNullElse(wrap, GltfConstants.GL_REPEAT)) {
      case GltfConstants.GL_CLAMP_TO_EDGE -> AddressMode.CLAMP_TO_EDGE;
      case GltfConstants.GL_MIRRORED_REPEAT -> AddressMode.MIRROR_REPEAT;
      default -> AddressMode.REPEAT;
    };
  }
}
