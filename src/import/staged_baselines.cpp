#include "import/staged_baselines.hpp"

#include <fmt/core.h>

#include "base/ids.hpp"
#include "import/staged_table.hpp"

namespace decant {

StagedBaselines::~StagedBaselines() {
  if (!table_.empty()) {
    store_.write(std::bind_front(drop_staged, table_), [](const Result<>&) {});
  }
}

Result<> StagedBaselines::add(const Baseline& baseline) {
  waiting_.emplace_back(baseline.cells()).emplace_back(batches_);
  return waiting_.size() < kRowsSetAsideTogether ? Result<>() : set_aside();
}

Result<> StagedBaselines::set_aside() {
  if (waiting_.empty()) {
    return {};
  }
  table_ = batches_ == 0 ? random_id("staged_") : table_;
  TRY(store_.write([&](Transaction& transaction) -> Result<> {
    if (batches_ == 0) {
      TRY(transaction.execute(
          fmt::format("CREATE TEMPORARY TABLE {} (entity TEXT, id TEXT, seen TEXT, batch BIGINT, "
                      "PRIMARY KEY (batch, entity, id))",
                      table_)));
    }
    return add_staged(transaction, table_, waiting_);
  }));
  waiting_.clear();
  ++batches_;
  return {};
}

Result<> StagedBaselines::save() {
  TRY(set_aside());
  const std::string rows = fmt::format("SELECT entity, id, seen FROM {} WHERE batch = $1", table_);
  for (int64_t batch = 0; batch < batches_; ++batch) {
    TRY(store_.write(
        [&](Transaction& transaction) { return save_baselines(transaction, rows, {batch}); }));
  }
  return {};
}

}  // namespace decant
