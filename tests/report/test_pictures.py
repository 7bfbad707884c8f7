import io
import math

import numpy as np
import pytest
from PIL import Image

from grader.checking.pictures import Boundary, Curves
from grader.report.pictures import png

X, Y = [[-1, -1], [1, 1], [1, -1]], [-1, 1, 1]
WAVE = np.linspace(0, 6, 200)


def test_the_positive_side_is_the_blue_one():
    pixels = np.array(Image.open(io.BytesIO(png(Boundary(X, Y, [1, 0], 0)))).convert("RGB"), int)
    blueness = pixels[len(pixels) // 3, :, 2] - pixels[len(pixels) // 3, :, 0]
    assert np.median(np.flatnonzero(blueness < -10)) < np.median(np.flatnonzero(blueness > 10)) - 100


@pytest.mark.filterwarnings("error::RuntimeWarning", "error::UserWarning")
@pytest.mark.parametrize(
    "picture",
    [
        Boundary(X, Y, [0, 0], 0, marked=1),
        Boundary(X, Y, [1e308, -1e308], 1e308),
        Boundary(X, Y, [5e-324, 0], 1),
        Boundary(X, Y, [None, math.inf], 0),  # stored as JSON, NaN comes back as None
        Boundary([[1e9, 1e9]], [1], [1, -1], 0, marked=0),
        Curves(WAVE, np.sin(WAVE), np.sin(WAVE * 40)),
        Curves([0, 1, 2], [0, 0, 0], [1e308, None, -math.inf]),
    ],
)
def test_any_answer_gives_a_small_picture(picture):
    data = png(picture)
    assert Image.open(io.BytesIO(data)).format == "PNG" and len(data) <= 25_000
