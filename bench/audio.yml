# What bench/audio.py compares Inkling with. Neither users nor CI install these.
name: inkling-audio
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - pip
  - scipy
  - pytorch=*=cpu*
  - transformers
  - pip:
      - faster-whisper
      - opensmile
      - praat-parselmouth
