"""Export homework 4's real data from the copy that scikit-learn ships."""

from pathlib import Path

import numpy as np
from sklearn.datasets import load_iris

TARGET = Path(__file__).parent.parent / "reference" / "hw4" / "data" / "iris.csv"
HEADER = "sepal_length_cm,sepal_width_cm,petal_length_cm,petal_width_cm,species"


def main() -> None:
    table = np.column_stack(load_iris(return_X_y=True))
    np.savetxt(TARGET, table, fmt="%g", delimiter=",", header=HEADER, comments="")


if __name__ == "__main__":
    main()
