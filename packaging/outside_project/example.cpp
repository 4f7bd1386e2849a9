#include <iostream>

#include <inkling/study/analysis/run.hpp>

int main(int count, char** words) try {
  inkling::Progress silent;
  const inkling::Study study = inkling::open_study({words + 1, words + count}, {});
  const inkling::Run run = inkling::run_study(study, {.permutations = 0}, silent);
  std::cout << run.results["headline"]["value"] << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
