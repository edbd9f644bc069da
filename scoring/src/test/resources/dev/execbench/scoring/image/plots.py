"""plots.py FOLDER: draws plots, and prints pairs of them with scikit-image's SSIM."""

# mypy: disable-error-code="import-not-found"
import itertools
import sys

import numpy as np
from matplotlib.figure import Figure
from PIL import Image
from skimage.metrics import structural_similarity
from skimage.transform import resize

SIZES = [(4.4, 3.3), (3.1, 2.2), (5.5, 2.4), (8.0, 6.0), (2.9, 4.1)]


def draw(path: str, kind: int, seed: int, size: tuple[float, float]) -> None:
    values = np.random.default_rng(seed).normal(size=(8, 8))
    figure = Figure(figsize=size, dpi=80)
    axes = figure.subplots()
    if kind == 0:
        axes.plot(values.cumsum(axis=0))
    elif kind == 1:
        axes.scatter(values[:4], values[4:], c=values[:4])
    elif kind == 2:
        axes.hist(values.ravel())
    elif kind == 3:
        axes.imshow(values)
    else:
        axes.pie(abs(values[0]))
    figure.savefig(path)


paths = [f"{sys.argv[1]}/{number}.png" for number in range(15)]
for number, size in enumerate([(4.0, 3.0)] * 10 + SIZES):
    draw(paths[number], number % 5, number % 10, size)
same_size = list(itertools.combinations(range(10), 2))[:30]
for first, second in same_size + list(itertools.product(range(3), range(10, 15))):
    a, b = (np.asarray(Image.open(paths[number])) for number in (first, second))
    if a.shape != b.shape:
        b = (255 * resize(b, a.shape[:2])).astype(np.uint8)
    scores = [structural_similarity(a[..., :n], b[..., :n], channel_axis=-1) for n in (3, 4)]
    print(*scores, first, second)
