package dev.execbench.scoring.image;

/** scikit-image's default resizing: a Gaussian blur where it shrinks, then linear interpolation. */
final class Resize {
  private Resize() {}

  static float[] of(float[] values, int width, int height, int newWidth, int newHeight) {
    // The smaller of the two intermediate pictures, which is never larger than both ends.
    if ((long) newWidth * height <= (long) width * newHeight) {
      return rows(rows(values, width, newWidth), height, newHeight);
    }
    float[] turned = rows(values, width, width);
    return rows(rows(rows(turned, height, newHeight), width, newWidth), newHeight, newHeight);
  }

  /** Resizes each row, and transposes the result. */
  private static float[] rows(float[] values, int length, int newLength) {
    int count = values.length / length;
    double factor = (double) length / newLength;
    double[] weights = gaussian(Math.max(0, (factor - 1) / 2));
    float[] result = new float[count * newLength];
    for (int row = 0; row < count; row++) {
      for (int i = 0; i < newLength; i++) {
        double position = (i + 0.5) * factor - 0.5;
        int left = (int) Math.floor(position);
        double share = position - left;
        double sum = 0;
        for (int k = 0; k < weights.length; k++) {
          int at = left + k - weights.length / 2;
          double first = values[row * length + mirror(at, length)];
          double second = values[row * length + mirror(at + 1, length)];
          sum += weights[k] * (first + share * (second - first));
        }
        result[i * count + row] = (float) sum;
      }
    }
    return result;
  }

  private static double[] gaussian(double sigma) {
    int radius = (int) (4 * sigma + 0.5);
    double[] weights = new double[2 * radius + 1];
    double total = 0;
    for (int k = -radius; k <= radius; k++) {
      weights[k + radius] = k == 0 ? 1 : Math.exp(-0.5 * k * k / (sigma * sigma));
      total += weights[k + radius];
    }
    for (int k = 0; k < weights.length; k++) {
      weights[k] /= total;
    }
    return weights;
  }

  private static int mirror(int index, int length) {
    if (index >= 0 && index < length) {
      return index;
    }
    int period = Math.max(1, 2 * length - 2);
    int at = Math.floorMod(index, period);
    return at < length ? at : period - at;
  }
}
