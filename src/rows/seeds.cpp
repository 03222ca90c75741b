#include "rows/seeds.hpp"

#include <fmt/core.h>

#include "rows/row_file.hpp"
#include "rows/row_writer.hpp"

namespace decant {

namespace {

struct Seed {
  const Entity* entity;
  Path file;
  std::vector<FileRow> rows;

  Error fault(int row, const Error& error) const {
    const std::string where = row > 0 ? fmt::format(", row {}", row) : "";
    return {"bad_seed", fmt::format("{}{}: {}", file.string(), where, error.message)};
  }
};

Result<std::vector<Seed>> read_seeds(const Spec& spec, const std::vector<const Entity*>& entities) {
  std::vector<Seed> seeds;
  for (const Entity* entity : entities) {
    for (const char* extension : {".json", ".csv"}) {
      Seed seed{entity, spec.folder / entity->folder / "seed" / (entity->name + extension)};
      if (exists(seed.file)) {
        auto rows = read_row_file(seed.file, *entity, spec.business.locale);
        if (!rows) {
          return seed.fault(0, rows.error());
        }
        seed.rows = *std::move(rows);
        seeds.push_back(std::move(seed));
      }
    }
  }
  return seeds;
}

}  // namespace

Result<> load_seeds(Transaction& transaction, const Spec& spec,
                    const std::vector<const Entity*>& entities) {
  const std::vector<Seed> seeds = TRY(read_seeds(spec, entities));
  const Viewer owner{.reach = {.across = true, .hidden = true}};
  for (const Seed& seed : seeds) {
    RowWriter writer(transaction, spec, *seed.entity, owner);
    for (const FileRow& row : seed.rows) {
      if (const auto inserted = writer.insert(row.values); !inserted) {
        return seed.fault(row.number, inserted.error());
      }
    }
  }
  // Only now, since a row may refer to one that comes later.
  for (const Seed& seed : seeds) {
    RowWriter writer(transaction, spec, *seed.entity, owner);
    for (const FileRow& row : seed.rows) {
      if (const auto checked = writer.check_references(row.values); !checked) {
        return seed.fault(row.number, checked.error());
      }
    }
  }
  return {};
}

}  // namespace decant
