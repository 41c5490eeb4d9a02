"""Decides which of the seq2seq's proposals are safe. In doubt, the text stays."""

from .edits import Edit
from .respeller import Proposal


def approved(text: str, proposals: list[Proposal]) -> list[Edit]:
    return [edit for proposal in proposals if proposal.confidence >= 0.5 for edit in proposal.edits]
