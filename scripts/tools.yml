# For lint, reference values and benchmarks. Users do not need these.
name: inkling-tools
channels:
  - conda-forge
  - nodefaults
dependencies:
  - clang-tools=22
  - clang-22
  - python
  - ruff
  - mypy
  - scikit-learn=1.9
  - scipy
  - pandas
