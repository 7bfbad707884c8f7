"""Exports the Wisconsin breast-cancer cells for hw5 from scikit-learn's copy."""

from pathlib import Path

import numpy as np
from sklearn.datasets import load_breast_cancer

TARGET = Path(__file__).parent.parent / "reference" / "hw5" / "data" / "cells.tsv"


def main() -> None:
    cells = load_breast_cancer()
    kept = [j for j, name in enumerate(cells.feature_names) if name.startswith("worst")]
    names = [cells.feature_names[j].replace(" ", "_") for j in kept]
    malignant = np.where(cells.target_names[cells.target] == "malignant", 1, -1)
    table = np.column_stack([cells.data[:, kept], malignant])
    np.savetxt(TARGET, table, fmt="%g", delimiter="\t", header="\t".join([*names, "malignant"]), comments="")


if __name__ == "__main__":
    main()
