package dev.execbench.scoring.image;

import static com.google.common.base.Preconditions.checkArgument;

import dev.execbench.value.Bytes;

/**
 * Structural similarity (Wang et al., 2004) of two PNG files, from -1 to 1, with scikit-image's
 * defaults: the mean over channels, and over every window of 7 by 7 pixels, of {@code (2 mx my +
 * c1) (2 sxy + c2) / ((mx^2 + my^2 + c1) (sx^2 + sy^2 + c2))}. Thread-safe.
 *
 * <p>The candidate is first resized to the reference. Plots are mostly background, so two that have
 * nothing in common still score well above 0.
 *
 * <p>Both methods throw {@link IllegalArgumentException} for a file that is no PNG or has over 16
 * million pixels, and for a reference that is smaller than one window.
 */
public final class Ssim {
  private static final int SIDE = 7;
  private static final double AREA = SIDE * SIDE;
  private static final double C1 = Math.pow(0.01 * 255, 2);
  private static final double C2 = Math.pow(0.03 * 255, 2);

  private Ssim() {}

  /** Over red, green and blue, as the pictures look on a white page. */
  public static double of(Bytes reference, Bytes candidate) {
    return compare(Picture.decode(reference), Picture.decode(candidate), true);
  }

  /** Over red, green, blue and alpha, as CIBench does. Opaque pictures get a quarter for free. */
  public static double withAlpha(Bytes reference, Bytes candidate) {
    return compare(Picture.decode(reference), Picture.decode(candidate), false);
  }

  private static double compare(Picture wanted, Picture given, boolean onWhite) {
    checkArgument(
        Math.min(wanted.width, wanted.height) >= SIDE,
        "The reference is smaller than 7 by 7 pixels");
    int channels = onWhite ? Picture.ALPHA : Picture.ALPHA + 1;
    double sum = 0;
    for (int channel = 0; channel < channels; channel++) {
      float[] values = given.channel(channel, onWhite);
      if (given.width != wanted.width || given.height != wanted.height) {
        values = Resize.of(values, given.width, given.height, wanted.width, wanted.height);
      }
      sum += mean(wanted.channel(channel, onWhite), values, wanted.width, wanted.height);
    }
    return sum / channels;
  }

  /** Slides the window by adding and taking away whole numbers, so no error builds up. */
  private static double mean(float[] a, float[] b, int width, int height) {
    int[][] columns = new int[4][width];
    double total = 0;
    for (int row = 0; row < height; row++) {
      addRow(columns, a, b, row * width, 1);
      if (row >= SIDE) {
        addRow(columns, a, b, (row - SIDE) * width, -1);
      }
      int[] window = new int[4];
      for (int column = 0; row >= SIDE - 1 && column < width; column++) {
        for (int k = 0; k < window.length; k++) {
          window[k] += columns[k][column] - (column >= SIDE ? columns[k][column - SIDE] : 0);
        }
        total += column >= SIDE - 1 ? similarity(window) : 0;
      }
    }
    return total / ((double) (width - SIDE + 1) * (height - SIDE + 1));
  }

  private static void addRow(int[][] columns, float[] a, float[] b, int start, int sign) {
    for (int i = 0; i < columns[0].length; i++) {
      int x = (int) a[start + i];
      int y = (int) b[start + i];
      columns[0][i] += sign * x;
      columns[1][i] += sign * y;
      columns[2][i] += sign * (x * x + y * y);
      columns[3][i] += sign * x * y;
    }
  }

  private static double similarity(int[] sums) {
    double product = (double) sums[0] * sums[1] / (AREA * AREA);
    double squares = ((double) sums[0] * sums[0] + (double) sums[1] * sums[1]) / (AREA * AREA);
    double variances = (sums[2] - AREA * squares) / (AREA - 1);
    double covariance = (sums[3] - AREA * product) / (AREA - 1);
    return (2 * product + C1) * (2 * covariance + C2) / ((squares + C1) * (variances + C2));
  }
}
