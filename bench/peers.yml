# What bench/peers.py compares Inkling with. Neither users nor CI install these.
name: inkling-peers
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - polars=1
  - scikit-learn=1.9
  - spacy=3.8
  - spacy-model-en_core_web_sm=3.8
