"""Export the Wisconsin breast-cancer cells, binarised, for hw1 and hw2. Needs scikit-learn."""

from pathlib import Path

import numpy as np
from sklearn.datasets import load_breast_cancer

REFERENCE = Path(__file__).resolve().parent.parent / "reference"
FEATURES = 10
TRAINING_ROWS = 200

CREDIT = f"""\
# Breast-cancer cells

Each row describes the cell nuclei in one image of a breast mass. `cells_train.tsv` has {TRAINING_ROWS} rows
and `cells_test.tsv` has {569 - TRAINING_ROWS}. Both are tab-separated, with a header, and the label
comes last.

| Column | 1 means | 0 means |
|---|---|---|
| `radius` to `fractal_dimension` | above the median of the training rows | at or below it |
| `malignant` | malignant | benign |

## Credit

Breast Cancer Wisconsin (Diagnostic), by William H. Wolberg, W. Nick Street and Olvi L. Mangasarian, from the
UCI Machine Learning Repository, as shipped with scikit-learn. Licence: CC BY 4.0
(https://creativecommons.org/licenses/by/4.0/).

Changes: of the 30 measurements only the {FEATURES} means are kept, under shorter names. The rows are shuffled
and split in two, each measurement is reduced to 0 or 1 as above, and the diagnosis is coded with 1 for
malignant.
"""


def main() -> None:
    cells = load_breast_cancer()
    # RandomState, unlike default_rng, promises the same stream in every NumPy release.
    order = np.random.RandomState(0).permutation(len(cells.data))
    measurements = cells.data[order, :FEATURES]
    large = measurements > np.median(measurements[:TRAINING_ROWS], axis=0)
    malignant = cells.target_names[cells.target[order]] == "malignant"
    train, test = np.split(np.column_stack([large, malignant]), [TRAINING_ROWS])

    names = [name.removeprefix("mean ").replace(" ", "_") for name in cells.feature_names[:FEATURES]]
    header = "\t".join([*names, "malignant"])
    for homework in ("hw1", "hw2"):
        folder = REFERENCE / homework / "data"
        folder.mkdir(parents=True, exist_ok=True)
        for name, rows in (("cells_train.tsv", train), ("cells_test.tsv", test)):
            np.savetxt(folder / name, rows, fmt="%d", delimiter="\t", header=header, comments="")
        (folder / "README.md").write_text(CREDIT, encoding="utf-8")


if __name__ == "__main__":
    main()
