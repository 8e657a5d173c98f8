package dev.shadegrown.runtime.image;

import com.twelvemonkeys.imageio.color.ColorSpaces;
import java.awt.Transparency;
import java.awt.color.ColorSpace;
import java.awt.color.ICC_ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.ColorConvertOp;
import java.awt.image.ColorModel;
import java.awt.image.ComponentColorModel;
import java.awt.image.WritableRaster;

/** Turns inks into red, green and blue, with as many bits. */
final class Cmyk {
  private static final int INKS = 4;

  private Cmyk() {}

  /** Returns any other image as it is. */
  static BufferedImage toRgb(BufferedImage image) {
    ColorModel inks = image.getColorModel();
    ColorSpace space = inks.getColorSpace();
    if (space.getType() != ColorSpace.TYPE_CMYK) {
      return image;
    }
    var model =
        new ComponentColorModel(
            ColorSpace.getInstance(ColorSpace.CS_sRGB),
            inks.hasAlpha(),
            false,
            Transparency.TRANSLUCENT,
            inks.getTransferType());
    int width = image.getWidth();
    int height = image.getHeight();
    WritableRaster from = image.getRaster();
    WritableRaster to = model.createCompatibleWritableRaster(width, height);
    long full = (1L << inks.getComponentSize(0)) - 1;
    int[] pixel = new int[from.getNumBands()];
    image.coerceData(false);
    for (int y = 0; y < height; y++) {
      for (int x = 0; x < width; x++) {
        from.getPixel(x, y, pixel);
        for (int channel = 0; channel < 3; channel++) {
          pixel[channel] = (int) (((full - pixel[channel]) * (full - pixel[3]) + full / 2) / full);
        }
        pixel[3] = inks.hasAlpha() ? pixel[INKS] : 0;
        to.setPixel(x, y, pixel);
      }
    }
    // The generic space is a profile of the operating system's, and so differs between machines.
    if (space instanceof ICC_ColorSpace
        && !space.equals(ColorSpaces.getColorSpace(ColorSpaces.CS_GENERIC_CMYK))) {
      new ColorConvertOp(space, model.getColorSpace(), null)
          .filter(
              from.createChild(0, 0, width, height, 0, 0, new int[] {0, 1, 2, 3}),
              to.createWritableChild(0, 0, width, height, 0, 0, new int[] {0, 1, 2}));
    }
    return new BufferedImage(model, to, false, null);
  }
}
