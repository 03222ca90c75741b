#include "trail/activity.hpp"

#include <algorithm>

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

Result<std::vector<UnmetWording>> unmet_wordings(Connection& connection, int64_t most,
                                                 std::optional<bool> by_staff) {
  std::vector<UnmetWording> wordings;
  for (const Array& row : TRY(connection.query(
           R"(SELECT max(u.said), count(*) AS times, max(u.at) AS last, max(u.area)
              FROM unmet AS u LEFT JOIN turns AS t ON t.id = u.turn
              WHERE coalesce(t.staff, 0) <> $2
              GROUP BY lower(u.said) ORDER BY times DESC, last DESC LIMIT $1)",
           {most, by_staff ? int{!*by_staff} : -1}))) {
    wordings.push_back(
        {row[0].text(), row[1].integer(), from_unix_ms(row[2].integer()), row[3].text()});
  }
  return wordings;
}

Result<std::vector<Typing>> typing_since(Connection& connection, Instant since) {
  std::vector<Typing> all;
  for (const Array& row : TRY(connection.query(
           R"(SELECT t.at / 900000 * 900000, count(*), count(u.turn)
              FROM turns AS t LEFT JOIN unmet AS u ON u.turn = t.id
              WHERE t.at >= $1 AND t.said <> '' AND t.staff = 0 GROUP BY 1)",
           {unix_ms(since)}))) {
    all.push_back({from_unix_ms(row[0].integer()), row[1].integer(), row[2].integer()});
  }
  return all;
}

Result<int64_t> count_speakers(Connection& connection, Instant since) {
  return TRY(connection.query(
      "SELECT count(DISTINCT visitor) FROM turns WHERE at >= $1 AND said <> '' AND staff = 0",
      {unix_ms(since)}))[0][0]
      .integer();
}

Result<std::vector<Speaker>> latest_speakers(Connection& connection, int64_t most) {
  constexpr int64_t kSentencesForEach = 40;
  std::vector<Speaker> speakers;
  for (const Array& row : TRY(connection.query("SELECT visitor, said, at FROM turns WHERE said <> "
                                               "'' AND staff = 0 ORDER BY at DESC LIMIT $1",
                                               {most * kSentencesForEach}))) {
    if (std::ssize(speakers) < most &&
        std::ranges::count(speakers, row[0].text(), &Speaker::visitor) == 0) {
      const Array counts = TRY(connection.query(R"(SELECT count(*), count(u.turn)
            FROM turns AS t LEFT JOIN unmet AS u ON u.turn = t.id
            WHERE t.visitor = $1 AND t.said <> '')",
                                                {row[0]}))[0];
      speakers.push_back({row[0].text(), row[1].text(), from_unix_ms(row[2].integer()),
                          counts[0].integer(), counts[1].integer()});
    }
  }
  return speakers;
}

}  // namespace decant
