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

}  // namespace

Result<> set_timers(Transaction& transaction, const Spec& spec, const Entity& entity,
                    const std::string& id) {
  Jobs jobs(transaction);
  for (const Shape& shape : spec.shapes) {
    if (!shape.at || shape.at->entity != entity.name) {
      continue;
    }
    const auto job_for = [&](const std::string& row) {
      return fmt::format("at {} {}", shape.name, row);
    };
    bool planned = false;
    for (const Record& row : TRY(timed_rows(transaction, spec, *shape.at, id))) {
      if (const auto due = shape.at->due_for(row, spec.business.locale)) {
        const std::string& key = row["id"].text();
        TRY(jobs.plan({job_for(key),
                       Job::Kind::timer,
                       shape.name,
                       {{shape.input[0].name, key}},
                       TRY(owner_of(transaction, entity, key)),
                       *due}));
        planned = true;
      }
    }
    if (!planned) {
      TRY(jobs.remove(job_for(id)));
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

}  // namespace decant
