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
        return [(to_original(start), to_original(end)) for start, end in bounds(self)]

    def _repr_html_(self) -> str:
        rows = (
            (node.surface, self.original[start:end], f"{start}–{end}", node.feature_raw)
            for node, (start, end) in zip(self, self.spans, strict=True)
        )
        body = "".join(f"<tr>{''.join(f'<td>{escape(cell)}</td>' for cell in row)}</tr>" for row in rows)
        heading = "<tr><th>surface</th><th>original</th><th>span</th><th>features</th></tr>"
        return f"{as_html(self.original, self.edits)}<table>{heading}{body}</table>"
