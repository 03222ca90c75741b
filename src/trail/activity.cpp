#include "trail/activity.hpp"

#include "base/calendar.hpp"

namespace decant {

Result<std::vector<Turn>> recent_turns(Connection& connection, int64_t most) {
  std::vector<Turn> turns;
  for (const Array& row : TRY(connection.query(
           "SELECT id, at, said, phrase, kind, shape FROM turns ORDER BY at DESC LIMIT $1",
           {most}))) {
    turns.push_back({.id = row[0].text(),
                     .at = from_unix_ms(row[1].integer()),
                     .said = row[2].text(),
                     .phrase = row[3].text(),
                     .kind = row[4].text(),
                     .shape = row[5].text()});
  }
  return turns;
}

Result<std::vector<UnmetWording>> unmet_wordings(Connection& connection, int64_t most) {
  std::vector<UnmetWording> wordings;
  for (const Array& row :
       TRY(connection.query(R"(SELECT max(said), count(*) AS times FROM unmet GROUP BY lower(said)
                               ORDER BY times DESC, max(at) DESC LIMIT $1)",
                            {most}))) {
    wordings.push_back({row[0].text(), row[1].integer()});
  }
  return wordings;
}

}  // namespace decant
