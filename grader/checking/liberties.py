"""What `expect` accepted although the contract asks for another shape. Callers of that code may still break."""

taken: list[str] = []
"""One sentence for each. The judge empties the list after each case."""


def take(sentence: str) -> None:
    if sentence not in taken:
        taken.append(sentence)
