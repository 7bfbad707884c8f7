"""A synthetic correct solution: the tree is a dictionary of paths, grown level by level in exact arithmetic."""

import sys

from splitting import likelihood


def read(path):
    with open(path) as file:
        return [line.split() for line in file]


def run(train_path, test_path, depth, train_out, test_out, metrics_out, print_out):
    header, *train = read(train_path)
    rows_at, split_at = {"": train}, {}
    for level in range(min(int(depth), len(header) - 1)):
        for path in [path for path in rows_at if len(path) == level]:
            *columns, y = zip(*rows_at[path], strict=True)
            scores = [likelihood(column, y) for column in columns]
            if max(scores) > likelihood("-" * len(y), y):
                j = split_at[path] = scores.index(max(scores))
                for row in rows_at[path]:
                    rows_at.setdefault(path + row[j], []).append(row)
    counts = {
        path: [sum(row[-1] == label for row in rows) for label in "01"] for path, rows in rows_at.items()
    }

    def predict(row, path=""):
        if path in split_at:
            return predict(row, path + row[split_at[path]])
        return "0" if counts[path][0] > counts[path][1] else "1"

    for name, rows, target in (("train", train, train_out), ("test", read(test_path)[1:], test_out)):
        with open(target, "w") as file:
            file.writelines(predict(row) + ".0\n" for row in rows)
        with open(metrics_out, "w" if name == "train" else "a") as file:
            print(f"error({name}): {sum(predict(row) != row[-1] for row in rows) / len(rows):f}", file=file)
    with open(print_out, "w") as file:
        for path in sorted(counts):
            test = f"{header[split_at[path[:-1]]]} = {path[-1]}: " if path else ""
            print("| " * len(path) + test + "[{} 0/{} 1]".format(*counts[path]), file=file)
        print(file=file)


if __name__ == "__main__":
    run(*sys.argv[1:])
