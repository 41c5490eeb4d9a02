"""The comparison of mecab-norm with other systems: python -m tools.compare DATA."""
