name: inkling
channels:
  - conda-forge
  - nodefaults
dependencies:
  - c-compiler=2.0
  - cxx-compiler=2.0
  - sel(linux): binutils
  - cmake=4.4
  - ninja
  - pkg-config
  - eigen=5.0
  - libboost-headers=1.90
  - tbb-devel=2023
  - liblightgbm=4.7=cpu*
  - fmt=12
  - icu=78
  - fast_float=8
  - nlohmann_json=3.12
  - tomlplusplus=3.3
  - libxml2-devel
  - libarchive=3.8
  - libcurl
  - cpp-httplib=0.43
  - cli11=2.7
  - libsodium=1.0
  - gtest=1.17
  - nodejs
