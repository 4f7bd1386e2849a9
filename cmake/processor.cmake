# Models train about twice as fast with the instructions that x86 processors have had since 2015.
include(CheckSourceRuns)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64" AND NOT CMAKE_CROSSCOMPILING)
  check_source_runs(C "int main() { return !__builtin_cpu_supports(\"avx2\") || !__builtin_cpu_supports(\"fma\"); }" has_avx2)
endif()
option(INKLING_AVX2 "Use AVX2. Turn it off to run the build on an older processor than this one" ${has_avx2})
if(INKLING_AVX2)
  # Public, since Eigen aligns its memory to suit.
  target_compile_options(base PUBLIC -march=x86-64-v3)
endif()
