#include "engine/trail_export.hpp"

#include <algorithm>

#include "base/calendar.hpp"
#include "trail/trails.hpp"

namespace decant {

Result<Value> describe_trail(Connection& connection, const Visitor& visitor) {
  const auto if_any = [](const std::string& text) { return text.empty() ? Value() : Value(text); };
  Trail trail(connection, visitor.id);
  Array turns;
  for (const Turn& turn : TRY(trail.newest(visitor.turns))) {
    const Value& open = turn.context["open"];
    turns.emplace_back(Record{
        {"turn", turn.id},
        {"parent", if_any(turn.parent)},
        {"at", timestamp_text(turn.at)},
        {"text", if_any(turn.said)},
        {"kind", turn.kind},
        {"area", if_any(turn.context["area"].text())},
        {"shape", if_any(turn.shape)},
        {"args",
         turn.kind == "notification" ? Value() : (open.is_null() ? turn.context : open)["args"]}});
  }
  std::ranges::reverse(turns);
  Array unmet;
  for (const Unmet& sentence : TRY(trail.unmet())) {
    unmet.emplace_back(Record{{"text", sentence.said},
                              {"area", if_any(sentence.area)},
                              {"at", timestamp_text(sentence.at)}});
  }
  return Record{{"head", if_any(visitor.head)},
                {"turns", std::move(turns)},
                {"unmet", std::move(unmet)},
                {"remembered", visitor.known}};
}

}  // namespace decant
