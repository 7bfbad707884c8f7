"""Make homework 6's synthetic data. Run it with a seed of your own to get labels that nobody has seen."""

import os
import runpy
import sys
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn import pipeline, preprocessing, svm
from sklearn.linear_model import LogisticRegression

FOLDER = Path(__file__).resolve().parent.parent / "reference" / "hw6"
SOUND_SHARE = 0.6
SIZES = {"train": 400, "validation": 200, "leaderboard": 500, "graded": 1500}


def castings(rng: np.random.Generator, count: int) -> pd.DataFrame:
    """A casting is sound if it was poured near the right temperature and speed. Exactly 60% are."""
    heat, speed, damp, carbon, mass = rng.normal(size=(5, count))
    stress = np.hypot(heat, speed - 0.4 * heat) + 0.15 * damp + rng.normal(0, 0.1, count)
    frame = pd.DataFrame(
        {
            "temperature": 1400 + 12 * heat,
            "speed": 30 + 4 * speed,
            "humidity": 50 + 5 * damp,
            "carbon": 3.2 + 0.2 * carbon,
            "mass": 80 + 10 * mass,
        }
    ).round(3)
    return frame.assign(label=np.where(stress <= np.quantile(stress, SOUND_SHARE), "sound", "cracked"))


def write_variants(known: pd.DataFrame, test: pd.DataFrame) -> None:
    """Other models' predictions, each saved in another way."""
    useful = ["temperature", "speed", "humidity"]

    def predicted(*steps: object) -> pd.DataFrame:
        model = pipeline.make_pipeline(preprocessing.StandardScaler(), *steps).fit(
            known[useful], known["label"]
        )
        return pd.DataFrame({"id": test["id"], "label": model.predict(test[useful])}).reset_index(drop=True)

    paths = {
        name: FOLDER / "variants" / name / "predictions.csv" for name in ("loops", "tables", "numerical")
    }
    predicted(svm.SVC()).sort_values("label", kind="stable").to_csv(paths["tables"])
    predicted(svm.NuSVC(nu=0.25)).iloc[::-1, ::-1].to_csv(paths["loops"], sep=";", index=False)
    quadratic = predicted(preprocessing.PolynomialFeatures(), LogisticRegression())
    quadratic.astype({"id": float}).to_csv(paths["numerical"], index=False)


def main(seed: int) -> None:
    rng = np.random.default_rng(seed)
    tables = {name: castings(rng, count) for name, count in SIZES.items()}
    for name in ("train", "validation"):
        tables[name].to_csv(FOLDER / "data" / f"{name}.csv", index=False)
    test = pd.concat([tables[name].assign(part=name) for name in ("leaderboard", "graded")])
    test = test.iloc[rng.permutation(len(test))]
    test.insert(0, "id", np.arange(1001, 1001 + len(test)))
    test.drop(columns=["label", "part"]).to_csv(FOLDER / "data" / "test.csv", index=False)
    test[["id", "part", "label"]].to_csv(FOLDER / "hidden_data" / "test_labels.csv", index=False)
    write_variants(pd.concat([tables["train"], tables["validation"]]), test)
    os.chdir(FOLDER)
    runpy.run_path("regression.py")  # which writes the solution's predictions.csv


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 6)
