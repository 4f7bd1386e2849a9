/// For the few inner loops that gain from wider vectors than every processor has.
#pragma once

#include <cstdint>

/// Compiles a function twice, and runs the AVX2 form where the processor has it. Neither form fuses a multiplication
/// with an addition, so both give the same numbers.
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__)
#define INKLING_WIDE [[gnu::target_clones("avx2", "default")]]
#else
#define INKLING_WIDE
#endif

namespace inkling {

/// Operators work on each element. Pass it by reference, since the two forms keep it in different registers.
using FourDoubles = double __attribute__((vector_size(32)));

}  // namespace inkling
