"""Training, scoring and benchmarks. Run each from the repository root: python -m tools.NAME --help."""
