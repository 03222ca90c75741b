#include "rows/open.hpp"

#include "db/layout.hpp"
#include "db/sqlite/database.hpp"
#include "rows/schema.hpp"
#include "spec/money_digits.hpp"

namespace decant {

Result<std::unique_ptr<Store>> store_over(std::unique_ptr<Database> database, const Spec& spec) {
  return Store::open(std::move(database),
                     [&](Transaction& transaction) { return fit_schema(transaction, spec); });
}

Result<std::unique_ptr<Store>> open_store(const std::string& location, const Spec& spec) {
  return store_over(TRY(database_at(location)), spec);
}

Result<std::shared_ptr<const Spec>> with_recorded_digits(std::shared_ptr<const Spec> spec,
                                                         const std::string& location) {
  const auto recorded = [&]() -> Result<std::optional<int>> {
    const auto database = TRY(database_at(location));
    const auto link = TRY(database->connect(Database::Access::inspect));
    return recorded_money_digits(*link, spec->business.locale.currency());
  }();
  // Opening the database reports what is wrong with it, and checks the digits again.
  if (!recorded || !*recorded) {
    return spec;
  }
  return with_money_digits(std::move(spec), **recorded);
}

Result<std::unique_ptr<Store>> open_store_copy(const std::string& location, const Spec& spec) {
  const auto original = TRY(database_at(location));
  return store_over(TRY(scratch_sqlite(original.get())), spec);
}

}  // namespace decant
