#include "rows/timers.hpp"

#include <fmt/core.h>

#include "db/columns.hpp"
#include "db/jobs.hpp"
#include "rows/rows.hpp"

namespace decant {

namespace {

Result<std::vector<Record>> timed_rows(Connection& connection, const Spec& spec, const Timer& timer,
                                       const std::string& id) {
  Query query{timer.where};
  if (!id.empty()) {
    query.where.set("id", id);
  }
  return Rows(connection, spec, *spec.entity(timer.entity), {.reach = {true, true}}).list(query);
}

std::string timer_id(const Shape& shape, const std::string& row) {
  return fmt::format("at {} {}", shape.name, row);
}

}  // namespace

Result<> set_timers(Transaction& transaction, const Spec& spec, const Entity& entity,
                    const std::string& id) {
  Jobs jobs(transaction);
  for (const Shape& shape : spec.shapes) {
    if (!shape.at || shape.at->entity != entity.name) {
      continue;
    }
    bool planned = false;
    for (const Record& row : TRY(timed_rows(transaction, spec, *shape.at, id))) {
      if (const auto due = shape.at->due_for(row, spec.business.locale)) {
        const std::string& key = row["id"].text();
        TRY(jobs.plan({timer_id(shape, key),
                       Job::Kind::timer,
                       shape.name,
                       {{shape.input[0].name, key}},
                       TRY(owner_of(transaction, entity, key)),
                       *due}));
        planned = true;
      }
    }
    if (!planned) {
      TRY(jobs.remove(timer_id(shape, id)));
    }
  }
  return {};
}

Result<bool> timer_stands(Connection& connection, const Spec& spec, const Timer& timer,
                          const std::string& id) {
  return !id.empty() && !TRY(timed_rows(connection, spec, timer, id)).empty();
}

Result<std::string> owner_of(Connection& connection, const Entity& entity, std::string_view id) {
  const auto rows = TRY(connection.query(
      fmt::format("SELECT _owner FROM {} WHERE id = $1", table_of(entity.name)), {id}));
  return rows.empty() ? "" : rows[0][0].text();
}

Result<> hand_over_timers(Transaction& transaction, const Spec& spec, const Entity& entity,
                          const std::string& id, std::string_view owner) {
  for (const Shape& shape : spec.shapes) {
    if (shape.at && shape.at->entity == entity.name) {
      TRY(transaction.execute("UPDATE jobs SET visitor = $2 WHERE id = $1",
                              {timer_id(shape, id), owner}));
    }
  }
  return {};
}

}  // namespace decant
