package dev.execbench.scoring.image;

import static com.google.common.base.Preconditions.checkArgument;

import dev.execbench.value.Bytes;
import java.awt.image.BufferedImage;
import java.awt.image.IndexColorModel;
import java.awt.image.Raster;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.stream.ImageInputStream;
import javax.imageio.stream.MemoryCacheImageInputStream;

/** A decoded PNG file, in 8-bit red, green, blue and alpha. */
final class Picture {
  static final int ALPHA = 3;

  /** A small file can claim any size, so this is checked before decoding. */
  private static final long MOST_PIXELS = 16_000_000;

  private static final int[] SHIFTS = {16, 8, 0, 24};

  final int width;
  final int height;
  private final int[] argb;

  private Picture(BufferedImage image) {
    width = image.getWidth();
    height = image.getHeight();
    Raster raster = image.getRaster();
    if (raster.getNumBands() > 2 || image.getColorModel() instanceof IndexColorModel) {
      argb = image.getRGB(0, 0, width, height, null, 0, width);
      return;
    }
    // getRGB would take grey for linear light, and brighten it.
    int drop = Math.max(0, raster.getSampleModel().getSampleSize(0) - 8);
    argb = new int[width * height];
    for (int i = 0; i < argb.length; i++) {
      int grey = raster.getSample(i % width, i / width, 0) >> drop;
      int alpha =
          raster.getNumBands() == 1 ? 255 : raster.getSample(i % width, i / width, 1) >> drop;
      argb[i] = (alpha << 24) | (grey * 0x010101);
    }
  }

  static Picture decode(Bytes png) {
    ImageReader reader = ImageIO.getImageReadersByFormatName("png").next();
    try (ImageInputStream in =
        new MemoryCacheImageInputStream(new ByteArrayInputStream(png.toByteArray()))) {
      reader.setInput(in, true, true);
      long pixels = (long) reader.getWidth(0) * reader.getHeight(0);
      checkArgument(pixels <= MOST_PIXELS, "The picture has more than 16 million pixels");
      return new Picture(reader.read(0));
    } catch (IOException e) {
      throw new IllegalArgumentException("The picture is not a PNG file that can be read", e);
    } finally {
      reader.dispose();
    }
  }

  /** One channel, row by row; {@code onWhite}, as it looks on a white page. */
  float[] channel(int channel, boolean onWhite) {
    float[] values = new float[argb.length];
    for (int i = 0; i < values.length; i++) {
      int value = (argb[i] >>> SHIFTS[channel]) & 255;
      int alpha = onWhite ? argb[i] >>> 24 : 255;
      values[i] = Math.round(255 - (255 - value) * alpha / 255f);
    }
    return values;
  }
}
