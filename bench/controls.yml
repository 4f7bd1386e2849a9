# What bench/controls.py compares Inkling with. Neither users nor CI install these.
name: inkling-controls
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - scikit-learn=1.9
