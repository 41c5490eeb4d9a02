"""The counts that `--stats` prints."""

from collections import Counter
from collections.abc import Sequence

from ..edits import Edit
from .terminal import visible

_SHOWN_REWRITES, _REMEMBERED_REWRITES = 20, 20_000


class Stats:
    def __init__(self) -> None:
        self._lines = self._changed = 0
        self._kinds: Counter[str] = Counter()
        self._rewrites: Counter[tuple[str, str]] = Counter()

    def add(self, original: str, edits: Sequence[Edit]) -> None:
        self._lines += 1
        self._changed += bool(edits)
        for start, end, replacement, kind in edits:
            self._kinds[kind] += 1
            self._rewrites[original[start:end], replacement] += 1

    def merge(self, other: "Stats") -> None:
        self._lines += other._lines
        self._changed += other._changed
        self._kinds.update(other._kinds)
        self._rewrites.update(other._rewrites)
        if len(self._rewrites) > 2 * _REMEMBERED_REWRITES:  # Forgetting the rarest keeps memory flat.
            self._rewrites = Counter(dict(self._rewrites.most_common(_REMEMBERED_REWRITES)))

    def __str__(self) -> str:
        rows = [f"lines: {self._lines:,}, changed: {self._changed:,}, edits: {self._kinds.total():,}"]
        if self._kinds:
            rows += "edits by kind:", *(f"{count:9,}  {kind}" for kind, count in self._kinds.most_common())
            rows.append("commonest rewrites:")
            for (written, standard), count in self._rewrites.most_common(_SHOWN_REWRITES):
                rows.append(f"{count:9,}  {visible(written)} → {visible(standard) or '(deleted)'}")
        return "\n".join(rows)
