#include "inkling/learn/network/product.hpp"

#include <algorithm>
#include <array>
#include <cstring>

namespace inkling {
namespace {

/// The product, a tile at a time: two vectors of `Lanes` rows by `Width` columns, which stay in registers.
/// It is always inlined, so that it compiles to its caller's instructions.
template <class Lanes, Index Width>
struct Tiles {
  static constexpr Index lanes = sizeof(Lanes) / sizeof(float);
  static constexpr Index height = 2 * lanes;
  /// A panel of this many columns fits in the first-level cache.
  static constexpr Index most_depth = 192;
  using Column = std::array<Lanes, 2>;

  /// Copies `rows` by `depth` values of `left` side by side, with zeros below them.
  [[gnu::always_inline]] static void pack(const Factor& left, const float* corner, Index rows, Index depth,
                                          Column* panel) {
    if (rows == height && left.row_step == 1) {
      for (Index k = 0; k < depth; ++k) std::memcpy(&panel[k], corner + k * left.column_step, sizeof(Column));
      return;
    }
    if (rows < height) std::fill_n(panel, depth, Column{});
    auto* values = reinterpret_cast<float*>(panel);
    for (Index i = 0; i < rows; ++i) {
#pragma GCC unroll 4
      for (Index k = 0; k < depth; ++k) values[k * height + i] = corner[i * left.row_step + k * left.column_step];
    }
  }

  [[gnu::always_inline]] static void add_tile(const Column* panel, Index depth, const Factor& right,
                                              const float* corner, Index rows, Index columns, float* sum,
                                              Index sum_step) {
    std::array<Column, Width> tile{};
    std::array<Index, Width> offsets;  // Past the edge, the last column is worked again and thrown away.
#pragma GCC unroll 8
    for (Index j = 0; j < Width; ++j) offsets[j] = std::min(j, columns - 1) * right.column_step;
    for (Index k = 0; k < depth; ++k, corner += right.row_step) {
#pragma GCC unroll 8
      for (Index j = 0; j < Width; ++j) {
        tile[j][0] += panel[k][0] * corner[offsets[j]];
        tile[j][1] += panel[k][1] * corner[offsets[j]];
      }
    }
#pragma GCC unroll 8
    for (Index j = 0; j < Width; ++j) {
      if (j >= columns) break;
      add_lanes(tile[j][0], rows, sum + j * sum_step);
      if (rows > lanes) add_lanes(tile[j][1], rows - lanes, sum + j * sum_step + lanes);
    }
  }

  [[gnu::always_inline]] static void add_lanes(const Lanes& terms, Index count, float* sum) {
    Lanes total = terms;
    if (count < lanes) {
      for (Index i = 0; i < count; ++i) sum[i] += total[i];
      return;
    }
    Lanes before;
    std::memcpy(&before, sum, sizeof before);
    total += before;
    std::memcpy(sum, &total, sizeof total);
  }

  [[gnu::always_inline]] static void add(const Factor& left, const Factor& right, Eigen::Ref<Eigen::MatrixXf>& sum) {
    alignas(64) std::array<Column, most_depth> panel;
    for (Index k = 0; k < left.columns; k += most_depth) {
      const Index depth = std::min(most_depth, left.columns - k);
      for (Index i = 0; i < left.rows; i += height) {
        const Index rows = std::min(height, left.rows - i);
        pack(left, left.data + i * left.row_step + k * left.column_step, rows, depth, panel.data());
        for (Index j = 0; j < right.columns; j += Width) {
          add_tile(panel.data(), depth, right, right.data + k * right.row_step + j * right.column_step, rows,
                   std::min(Width, right.columns - j), &sum(i, j), sum.outerStride());
        }
      }
    }
  }
};

using FourFloats = float __attribute__((vector_size(16)));
void add_portably(const Factor& left, const Factor& right, Eigen::Ref<Eigen::MatrixXf>& sum) {
  Tiles<FourFloats, 4>::add(left, right, sum);
}

#ifdef __x86_64__
using EightFloats = float __attribute__((vector_size(32)));
[[gnu::target("avx2,fma")]] void add_by_avx2(const Factor& left, const Factor& right,
                                             Eigen::Ref<Eigen::MatrixXf>& sum) {
  Tiles<EightFloats, 6>::add(left, right, sum);
}

using SixteenFloats = float __attribute__((vector_size(64)));
[[gnu::target("avx512f")]] void add_by_avx512(const Factor& left, const Factor& right,
                                              Eigen::Ref<Eigen::MatrixXf>& sum) {
  Tiles<SixteenFloats, 8>::add(left, right, sum);
}
#endif

}  // namespace

std::vector<ProductKernel> product_kernels() {
  std::vector<ProductKernel> kernels;
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx512f")) kernels.push_back(add_by_avx512);
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) kernels.push_back(add_by_avx2);
#endif
  kernels.push_back(add_portably);
  return kernels;
}

void add_product(const Factor& left, const Factor& right, Eigen::Ref<Eigen::MatrixXf> sum) {
  static const ProductKernel fastest = product_kernels().front();
  fastest(left, right, sum);
}

void multiply(const Factor& left, const Factor& right, Eigen::MatrixXf& product) {
  product.setZero(left.rows, right.columns);
  add_product(left, right, product);
}

}  // namespace inkling
