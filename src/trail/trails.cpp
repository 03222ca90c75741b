#include "trail/trails.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/calendar.hpp"
#include "base/json.hpp"

namespace decant {

namespace {

constexpr std::string_view kTurnColumns = "id, parent, at, said, phrase, kind, shape";

Result<std::vector<Turn>> as_turns(const std::vector<Array>& rows) {
  std::vector<Turn> turns;
  for (const Array& row : rows) {
    Turn turn{row[0].text(), row[1].text(), from_unix_ms(row[2].integer()),
              row[3].text(), row[4].text(), row[5].text(),
              row[6].text()};
    if (row.size() > 7) {
      turn.context = TRY(parse_json(row[7].text()));
    }
    if (row.size() > 8 && !row[8].is_null()) {
      turn.reply = TRY(parse_json(row[8].text()));
    }
    turns.push_back(std::move(turn));
  }
  return turns;
}

Result<std::optional<Turn>> first_turn(const std::vector<Array>& rows) {
  auto turns = TRY(as_turns(rows));
  return turns.empty() ? std::nullopt : std::optional(std::move(turns[0]));
}

}  // namespace

Trail::Trail(Connection& connection, std::string visitor)
    : connection_(connection), visitor_(std::move(visitor)) {}

Result<std::optional<Turn>> Trail::find(std::string_view turn) {
  static const std::string sql = fmt::format(
      "SELECT {}, context, reply FROM turns WHERE id = $1 AND visitor = $2", kTurnColumns);
  return first_turn(TRY(connection_.query(sql, {turn, visitor_})));
}

Result<std::optional<Turn>> Trail::find_context(std::string_view turn) {
  static const std::string sql =
      fmt::format("SELECT {}, context FROM turns WHERE id = $1 AND visitor = $2", kTurnColumns);
  return first_turn(TRY(connection_.query(sql, {turn, visitor_})));
}

Result<std::vector<Turn>> Trail::path_to(std::string_view turn, int64_t most) {
  static const std::string sql = fmt::format(
      R"(WITH RECURSIVE path (step, depth) AS (
           SELECT id, 1 FROM turns WHERE id = $1
           UNION ALL
           SELECT parent, depth + 1 FROM path JOIN turns ON id = step WHERE depth < $3)
         SELECT {} FROM path CROSS JOIN turns WHERE id = step AND visitor = $2
         ORDER BY depth DESC)",
      kTurnColumns);
  return as_turns(TRY(connection_.query(sql, {turn, visitor_, most})));
}

Result<std::vector<Turn>> Trail::following(int64_t& number, int64_t most) {
  static const std::string sql = fmt::format(
      R"(SELECT {}, context, NULL, number FROM turns WHERE visitor = $1 AND number > $2
         ORDER BY number LIMIT $3)",
      kTurnColumns);
  const auto rows = TRY(connection_.query(sql, {visitor_, number, most}));
  number = rows.empty() ? number : rows.back().back().integer();
  return as_turns(rows);
}

Result<std::vector<Unmet>> Trail::unmet(int64_t offset, int64_t most) {
  std::vector<Unmet> sentences;
  for (const Array& row : TRY(connection_.query("SELECT said, area, at FROM unmet WHERE visitor = "
                                                "$1 ORDER BY at, turn LIMIT $2 OFFSET $3",
                                                {visitor_, most, offset}))) {
    sentences.push_back({row[0].text(), row[1].text(), from_unix_ms(row[2].integer())});
  }
  return sentences;
}

Result<std::vector<Turn>> Trail::waiting() {
  static const std::string sql = fmt::format(
      R"(SELECT {}, context, reply FROM turns WHERE visitor = $1 AND number > coalesce((
           SELECT number FROM turns WHERE visitor = $1 AND kind <> 'notification'
           ORDER BY number DESC LIMIT 1), 0)
         ORDER BY number DESC LIMIT 20)",
      kTurnColumns);
  std::vector<Turn> turns = TRY(as_turns(TRY(connection_.query(sql, {visitor_}))));
  std::ranges::reverse(turns);
  return turns;
}

Result<Marks> Trail::marks() {
  Marks marks;
  for (const Array& row :
       TRY(connection_.query("SELECT name, at FROM marks WHERE visitor = $1", {visitor_}))) {
    marks.emplace(row[0].text(), from_unix_ms(row[1].integer()));
  }
  return marks;
}

Result<> Trail::append(const Turn& turn, const Strings& met) {
  TRY(connection_.execute("UPDATE visitors SET head = $2, turns = turns + 1 WHERE id = $1",
                          {visitor_, turn.id}));
  TRY(connection_.execute(
      R"(INSERT INTO turns (visitor, number, id, parent, at, said, phrase, kind, shape, context, reply,
                           staff)
         SELECT id, turns, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11 FROM visitors WHERE id = $1)",
      {visitor_, turn.id, turn.parent, unix_ms(turn.at), turn.said, turn.phrase, turn.kind,
       turn.shape, turn.context, turn.reply, turn.by_staff}));
  for (const std::string& name : met) {
    TRY(connection_.execute(R"(INSERT INTO marks (visitor, name, at) VALUES ($1, $2, $3)
                               ON CONFLICT (visitor, name) DO UPDATE SET at = excluded.at)",
                            {visitor_, name, unix_ms(turn.at)}));
  }
  return {};
}

Result<> Trail::notify(const Turn& turn) {
  TRY(connection_.execute("UPDATE visitors SET turns = turns + 1 WHERE id = $1", {visitor_}));
  TRY(connection_.execute(
      R"(INSERT INTO turns (visitor, number, id, parent, at, said, phrase, kind, shape, context, reply)
         SELECT v.id, v.turns, $2, coalesce(v.head, ''), $3, '', $4, $5, $6, coalesce(t.context, '{}'), $7
         FROM visitors AS v LEFT JOIN turns AS t ON t.id = v.head WHERE v.id = $1)",
      {visitor_, turn.id, unix_ms(turn.at), turn.phrase, turn.kind, turn.shape, turn.reply}));
  return {};
}

Result<> Trail::move_head(std::string_view turn) {
  TRY(connection_.execute("UPDATE visitors SET head = $2 WHERE id = $1", {visitor_, turn}));
  return {};
}

Result<> Trail::note_unmet(const Turn& turn, std::string_view area) {
  TRY(connection_.execute(
      "INSERT INTO unmet (turn, visitor, at, area, said) VALUES ($1, $2, $3, $4, $5)",
      {turn.id, visitor_, unix_ms(turn.at), area, turn.said}));
  return {};
}

Result<> Trail::adopt(std::string_view other) {
  for (
      const char* sql : {
          R"(UPDATE turns SET visitor = $1,
                number = number + (SELECT turns FROM visitors WHERE id = $1) WHERE visitor = $2)",
          R"(UPDATE visitors SET turns = turns + (SELECT turns FROM visitors WHERE id = $2)
              WHERE id = $1)",
          R"(INSERT INTO marks (visitor, name, at) SELECT $1, name, at FROM marks WHERE visitor = $2
              ON CONFLICT (visitor, name) DO UPDATE SET at = excluded.at
              WHERE excluded.at > marks.at)",
          "UPDATE unmet SET visitor = $1 WHERE visitor = $2",
          "UPDATE tokens SET visitor = $1 WHERE visitor = $2",
          "UPDATE jobs SET visitor = $1 WHERE visitor = $2",
          "UPDATE files SET visitor = $1 WHERE visitor = $2",
      }) {
    TRY(connection_.execute(sql, {visitor_, other}));
  }
  TRY(connection_.execute("DELETE FROM marks WHERE visitor = $1", {other}));
  return {};
}

Result<> Trail::erase() {
  for (const char* table : {"turns", "marks", "unmet", "tokens"}) {
    TRY(connection_.execute(fmt::format("DELETE FROM {} WHERE visitor = $1", table), {visitor_}));
  }
  // The rows stay for their hour, so that erasing buys no more codes. None can be matched again.
  // A code that other browsers share is theirs too.
  TRY(connection_.execute(
      "UPDATE codes SET email = '', hash = '' WHERE visitor = $1 AND shared <> id", {visitor_}));
  TRY(connection_.execute("UPDATE visitors SET head = NULL, turns = 0, known = '{}' WHERE id = $1",
                          {visitor_}));
  return {};
}

Result<Array> past_questions(Connection& connection, const std::string& visitor, int64_t most) {
  // Short answers to a form or a confirmation are typed too, but they are not questions.
  Array questions;
  for (const Array& row : TRY(connection.query(
           R"(SELECT id, said, at FROM turns
              WHERE visitor = $1 AND said <> '' AND reply IS NULL
                AND kind IN ('answer', 'composite')
              ORDER BY number DESC LIMIT $2)",
           {visitor, most}))) {
    questions.emplace_back(Record{{"id", row[0]},
                                  {"title", row[1]},
                                  {"subtitle", timestamp_text(from_unix_ms(row[2].integer()))}});
  }
  return questions;
}

Result<Array> conversation_of(Connection& connection, const std::string& visitor, Instant until,
                              int64_t most) {
  static const std::string sql = fmt::format(
      "SELECT {}, context, reply FROM turns WHERE visitor = $1 AND at < $2 ORDER BY number DESC "
      "LIMIT $3",
      kTurnColumns);
  const int64_t end = unix_ms(until + std::chrono::seconds(1));
  Array events;
  for (const Turn& turn : TRY(as_turns(TRY(connection.query(sql, {visitor, end, most}))))) {
    const Value& elements = turn.reply.at("pour.elements");
    const std::string& shown =
        elements[elements.at("pour.children.0").text()].at("props.text").text();
    const bool is_typed = !turn.said.empty();
    events.emplace_back(Record{{"title", is_typed ? "“" + turn.said + "”" : turn.phrase},
                               {"when", timestamp_text(turn.at)},
                               {"text", shown.empty() && is_typed ? turn.phrase : shown}});
  }
  std::ranges::reverse(events);
  return events;
}

Result<> expire_trails(Transaction& transaction, Instant before) {
  for (const char* sql : {
           "DELETE FROM turns WHERE at < $1",
           "DELETE FROM marks WHERE at < $1",
           "DELETE FROM unmet WHERE at < $1",
           "DELETE FROM tokens WHERE expires < $1",
       }) {
    TRY(transaction.execute(sql, {unix_ms(before)}));
  }
  transaction.announce({Change::Kind::erased});
  TRY(transaction.execute(R"(UPDATE visitors SET head = NULL, turns = 0, known = '{}'
                             WHERE turns > 0
                               AND NOT EXISTS (SELECT 1 FROM turns WHERE visitor = visitors.id))"));
  return {};
}

}  // namespace decant
