"""What a tagger returns: a list of nodes that knows where each came from."""

from functools import cached_property
from html import escape

from .edits import Edit, Normalized, as_html
from .mecab import bounds
from .nodes import Node


class Tokens(list[Node]):
    """The nodes of `text`, which is `original` after `edits`."""

    original: str
    text: str
    edits: tuple[Edit, ...] = ()

    @cached_property
    def spans(self) -> list[tuple[int, int]]:
        """Each token's start and end in `original`."""
        if not self.edits:
            return bounds(self)
        to_original = Normalized(self.original, self.text, self.edits).to_original
        # Deleted characters go with the token before them or, after a space, with the token that follows.
        return [
            (to_original(start - 1) + 1 if node.rlength > node.length else to_original(start), to_original(end))
            for node, (start, end) in zip(self, bounds(self), strict=True)
        ]

    def _repr_html_(self) -> str:
        rows = (
            (node.surface, self.original[start:end], f"{start}–{end}", node.feature_raw)
            for node, (start, end) in zip(self, self.spans, strict=True)
        )
        body = "".join(f"<tr>{''.join(f'<td>{escape(cell)}</td>' for cell in row)}</tr>" for row in rows)
        heading = "<tr><th>surface</th><th>original</th><th>span</th><th>features</th></tr>"
        return f"{as_html(self.original, self.edits)}<table>{heading}{body}</table>"
