"""Export homework 3's real data from the copies that scikit-learn ships."""

from pathlib import Path

import numpy as np
from sklearn.datasets import load_digits, load_iris

DATA = Path(__file__).parent.parent / "reference" / "hw3" / "data"
IRIS_COLUMNS = ["sepal_length_mm", "sepal_width_mm", "petal_length_mm", "petal_width_mm", "species"]
DIGITS, IMAGES = [0, 1, 3, 8], 80


def save(name: str, columns: list[str], table: np.ndarray) -> None:
    np.savetxt(DATA / name, table, fmt="%d", delimiter=",", header=",".join(columns), comments="")


def main() -> None:
    centimetres, species = load_iris(return_X_y=True)
    save("iris.csv", IRIS_COLUMNS, np.column_stack([np.rint(10 * centimetres), species]))

    pixels, digit = load_digits(return_X_y=True)
    table = np.column_stack([pixels, digit])[np.isin(digit, DIGITS)][:IMAGES]
    save("digits.csv", [f"pixel_{index}" for index in range(64)] + ["digit"], table)


if __name__ == "__main__":
    main()
