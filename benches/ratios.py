"""Two measures by turns, so that a noisy machine slows both alike."""

from collections.abc import Callable
from statistics import median

ROUNDS, SECONDS = 21, 0.5
HEADINGS = "| game | decisions a second | against | theirs | ratio | range |\n|---|---|---|---|---|---|"

Measure = Callable[[], float]


def compare(what: str, against: str, ours: Measure, theirs: Measure) -> None:
    pairs = [(ours(), theirs()) for _ in range(ROUNDS)]
    ratios = [own / other for own, other in pairs]
    own, other = (median(side) for side in zip(*pairs, strict=True))
    spread = f"{min(ratios):.3g} to {max(ratios):.3g}"
    print(f"| {what} | {own:,.0f} | {against} | {other:,.0f} | {median(ratios):.3g} | {spread} |", flush=True)
