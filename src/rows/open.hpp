// Opening a store whose tables fit a spec's entities.
#pragma once

#include <memory>
#include <string>

#include "db/store.hpp"

namespace decant {

/// Opens or creates the database, adds what the entities have gained, and loads seed/ into a new
/// one. A database of a newer format is refused. `location` is a path or a postgres:// URL.
Result<std::unique_ptr<Store>> open_store(const std::string& location, const Spec& spec);
Result<std::unique_ptr<Store>> store_over(std::unique_ptr<Database> database, const Spec& spec);

/// The spec, with money in the decimal places that the database records for its currency. ICU's
/// change between releases, and stored amounts must keep their worth. It changes no database.
Result<std::shared_ptr<const Spec>> with_recorded_digits(std::shared_ptr<const Spec> spec,
                                                         const std::string& location);

/// For commands that must leave no trace: a private copy of the database if it exists, or else of
/// the seeds. Nothing is created or changed beside `location`.
Result<std::unique_ptr<Store>> open_store_copy(const std::string& location, const Spec& spec);

}  // namespace decant
