// An import's baselines, which wait in a temporary table until its rows are committed.
#pragma once

#include "import/baseline.hpp"

namespace decant {

/// They are saved in batches after the commit, so that they add nothing to its lock. If that is cut
/// short, the next import takes this one's changes for edits, and keeps them.
class StagedBaselines {
 public:
  explicit StagedBaselines(Store& store) : store_(store) {}
  ~StagedBaselines();
  StagedBaselines(const StagedBaselines&) = delete;
  StagedBaselines& operator=(const StagedBaselines&) = delete;

  Result<> add(const Baseline& baseline);
  Result<> save();

 private:
  Result<> set_aside();

  Store& store_;
  std::string table_;
  std::vector<Array> waiting_;
  int64_t batches_ = 0;
};

}  // namespace decant
