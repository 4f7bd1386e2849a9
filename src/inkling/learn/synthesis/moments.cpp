#include "inkling/learn/synthesis/moments.hpp"

#include "inkling/learn/network/product.hpp"

namespace inkling {

float moment_loss(const ModeEncoding& encoding, const Examples& real, const Examples& fake, Examples& by_fake) {
  const Examples real_scores = encoding.scored(real);
  const Examples fake_scores = encoding.scored(fake);
  const auto rows = static_cast<float>(fake.rows());
  Eigen::MatrixXf gap;
  multiply(real_scores.transpose(), real_scores, gap);
  gap *= -1;
  add_product(fake_scores.transpose(), fake_scores, gap);
  gap /= rows;
  multiply(fake_scores, gap, by_fake);
  by_fake *= 4 / rows;
  encoding.unscore_gradient(fake, by_fake);
  return gap.squaredNorm();
}

}  // namespace inkling
