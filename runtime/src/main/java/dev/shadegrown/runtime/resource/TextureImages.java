package dev.shadegrown.runtime.resource;

import dev.shadegrown.internal.ImageSource;
import dev.shadegrown.internal.ImageTarget;
import java.awt.image.BufferedImage;

/** Converts between textures and images. */
public final class TextureImages {
  private TextureImages() {}

  public static void write(BufferedImage image, TextureView texture) {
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

  public static BufferedImage image(TextureView texture) {
    var target =
        new ImageTarget(texture.width(), texture.height(), TexelValues.plain(texture, false));
    texture.download(target::write);
    return target.image();
  }
}
