#include "turn/trail_export.hpp"

#include <fmt/core.h>

#include "base/calendar.hpp"
#include "base/json.hpp"
#include "trail/trails.hpp"

namespace decant {

namespace {

constexpr int64_t kEntriesInPiece = 100;

Value if_any(const std::string& text) {
  return text.empty() ? Value() : Value(text);
}

Record describe_turn(const Turn& turn) {
  const Value& open = turn.context["open"];
  const Value& args = (open.is_null() ? turn.context : open)["args"];
  return {{"turn", turn.id},
          {"parent", if_any(turn.parent)},
          {"at", timestamp_text(turn.at)},
          {"text", if_any(turn.said)},
          {"kind", turn.kind},
          {"area", if_any(turn.context["area"].text())},
          {"shape", if_any(turn.shape)},
          {"args", turn.kind == "notification" ? Value() : args}};
}

}  // namespace

Result<Array> TrailExport::next_entries(Connection& connection, const Visitor& visitor) {
  Trail trail(connection, visitor.id);
  Array entries;
  if (section_ == Section::turns) {
    for (const Turn& turn : TRY(trail.following(place_, kEntriesInPiece))) {
      entries.emplace_back(describe_turn(turn));
    }
    return entries;
  }
  for (const Unmet& sentence : TRY(trail.unmet(place_, kEntriesInPiece))) {
    entries.emplace_back(Record{{"text", sentence.said},
                                {"area", if_any(sentence.area)},
                                {"at", timestamp_text(sentence.at)}});
  }
  place_ += std::ssize(entries);
  return entries;
}

Result<std::string> TrailExport::next(Connection& connection, const Visitor& visitor) {
  if (section_ == Section::ended) {
    return "";
  }
  if (section_ == Section::opening) {
    section_ = Section::turns;
    return fmt::format(R"({{"head":{},"remembered":{},"turns":[)", to_json(if_any(visitor.head)),
                       to_json(visitor.known));
  }
  const bool first = place_ == 0;
  const Array entries = TRY(next_entries(connection, visitor));
  if (entries.empty()) {
    place_ = 0;
    section_ = section_ == Section::turns ? Section::unmet : Section::ended;
    return section_ == Section::unmet ? R"(],"unmet":[)" : "]}\n";
  }
  const std::string list = to_json(entries);
  return (first ? "" : ",") + list.substr(1, list.size() - 2);
}

}  // namespace decant
