#include "rows/open.hpp"

#include "db/sqlite/database.hpp"
#include "rows/schema.hpp"

namespace decant {

Result<std::unique_ptr<Store>> store_over(std::unique_ptr<Database> database, const Spec& spec) {
  return Store::open(std::move(database),
                     [&](Transaction& transaction) { return fit_schema(transaction, spec); });
}

Result<std::unique_ptr<Store>> open_store(const std::string& location, const Spec& spec) {
  return store_over(TRY(database_at(location)), spec);
}

Result<std::unique_ptr<Store>> open_store_copy(const std::string& location, const Spec& spec) {
  const auto original = TRY(database_at(location));
  return store_over(TRY(scratch_sqlite(original.get())), spec);
}

}  // namespace decant
