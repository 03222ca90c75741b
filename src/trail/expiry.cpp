#include "trail/expiry.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "db/columns.hpp"
#include "rows/row_writer.hpp"
#include "trail/trails.hpp"
#include "trail/visitors.hpp"

namespace decant {

namespace {

constexpr int kGuestsInOneWrite = 50;

/// SQL for whether the visitor `v` owns a row of a disposable entity, or of any other.
std::string owns_a_row(const Spec& spec, bool disposable) {
  Strings tests{"FALSE"};
  for (const Entity& entity : spec.entities) {
    if (entity.owned && entity.disposable == disposable) {
      tests.push_back(
          fmt::format("EXISTS (SELECT 1 FROM {} WHERE _owner = v.id)", table_of(entity.name)));
    }
  }
  return "(" + join(tests, " OR ") + ")";
}

/// Those with something left to delete, among the ids that pass `which`.
Result<Strings> expired_guests(Connection& connection, const Spec& spec, const char* which,
                               const std::string& id) {
  const std::string sql = fmt::format(
      R"(SELECT v.id FROM visitors AS v WHERE v.id {} $1 AND v.email IS NULL
           AND NOT EXISTS (SELECT 1 FROM cookies WHERE visitor = v.id)
           AND NOT EXISTS (SELECT 1 FROM jobs WHERE visitor = v.id AND due IS NOT NULL)
           AND (v.turns > 0 OR {} OR NOT {}) ORDER BY v.id LIMIT {})",
      which, owns_a_row(spec, true), owns_a_row(spec, false), kGuestsInOneWrite);
  Strings ids;
  for (const Array& row : TRY(connection.query(sql, {id}))) {
    ids.push_back(row[0].text());
  }
  return ids;
}

/// Gives whether all of them went. A row that another refers to stays, unless that one cascades.
Result<bool> remove_disposable_rows(Transaction& transaction, const Spec& spec,
                                    const std::string& guest) {
  std::vector<const Entity*> left;
  for (const Entity& entity : spec.entities) {
    if (entity.owned && entity.disposable) {
      left.push_back(&entity);
    }
  }
  const auto removed = [&](const Entity* entity) {
    RowWriter writer(transaction, spec, *entity, {.visitor = guest, .reach = {.hidden = true}});
    return static_cast<bool>(transaction.attempt([&]() -> Result<> {
      TRY(writer.remove({}));
      return {};
    }));
  };
  // Removing the rows of one entity may free those of another.
  while (std::erase_if(left, removed) > 0) {
  }
  TRY(transaction.status());
  return left.empty();
}

Result<> forget_guest(Transaction& transaction, const Spec& spec, const std::string& guest) {
  if (TRY(expired_guests(transaction, spec, "=", guest)).empty()) {
    return {};
  }
  TRY(Trail(transaction, guest).erase());
  const bool emptied = TRY(remove_disposable_rows(transaction, spec, guest));
  const std::string keeps_rows =
      "SELECT 1 FROM visitors AS v WHERE v.id = $1 AND " + owns_a_row(spec, false);
  return emptied && TRY(transaction.query(keeps_rows, {guest})).empty()
             ? Visitors(transaction).remove(guest)
             : Result<>();
}

}  // namespace

Result<> expire_guests(Store& store, const Spec& spec) {
  for (std::string last;;) {
    Strings guests;
    TRY(store.read([&](Connection& connection) -> Result<> {
      guests = TRY(expired_guests(connection, spec, ">", last));
      return {};
    }));
    if (guests.empty()) {
      return {};
    }
    TRY(store.write([&](Transaction& transaction) -> Result<> {
      for (const std::string& guest : guests) {
        TRY(forget_guest(transaction, spec, guest));
      }
      transaction.announce({Change::Kind::erased});
      return {};
    }));
    last = guests.back();
  }
}

}  // namespace decant
