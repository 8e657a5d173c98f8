package dev.shadegrown.runtime;

import dev.shadegrown.internal.ImageSource;
import dev.shadegrown.internal.ImageTarget;
import java.awt.image.BufferedImage;

/** Converts between textures and images. */
final class Pictures {
  private Pictures() {}

  static void write(BufferedImage image, GpuTexture2D<?> texture) {
    if (image.getWidth() != texture.width() || image.getHeight() != texture.height()) {
      throw new IllegalArgumentException(
          "an image of "
              + image.getWidth()
              + " x "
              + image.getHeight()
              + " does not fit "
              + texture);
    }
    texture.upload(new ImageSource(image, TexelValues.plain(texture, false))::read);
  }

  static BufferedImage image(GpuTexture2D<?> texture) {
    var target =
        new ImageTarget(texture.width(), texture.height(), TexelValues.plain(texture, false));
    texture.download(target::write);
    return target.image();
  }
}
