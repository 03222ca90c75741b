#include "tools/test/expectation.hpp"

#include <fmt/core.h>

#include "base/json.hpp"
#include "base/text.hpp"
#include "pour/encoding.hpp"
#include "pour/plain.hpp"

namespace decant {

namespace {

/// The reply under the names that an expectation uses.
Record as_expected(const Reply& reply) {
  Record facts{{"kind", kind_name(reply.kind)},
               {"shape", reply.shape},
               {"area", reply.area},
               {"args", reply.args},
               {"awaits", ""},
               {"errors", Array()}};
  Strings parts;
  Record items;
  for (const Part& part : reply.pour.parts) {
    parts.push_back(part.id);
    const auto* list = std::get_if<List>(&part.body);
    Strings titles;
    for (const Item& item : list ? list->items : items_in(part)) {
      titles.push_back(item.title);
    }
    items.set(part.id, titles);
    if (const auto* form = std::get_if<Form>(&part.body)) {
      facts.set("awaits", form->awaited);
      for (const Form::Input& field : form->fields) {
        if (field.error) {
          facts.find("errors")->get<Array>()->emplace_back(field.name);
        }
      }
    }
  }
  facts.merge({{"parts", parts}, {"items", items}});
  return facts;
}

}  // namespace

Strings differences(const std::string& key, const Value& expected, const Strings& messages) {
  const std::string all = join(messages, "\n");
  const bool met = expected == Value(Array())
                       ? messages.empty()
                       : std::ranges::all_of(expected.texts(), [&](const std::string& text) {
                           return all.find(text) != std::string::npos;
                         });
  return met ? Strings()
             : Strings{fmt::format("{}: expected {}, got {}", key, to_json(expected),
                                   to_json(messages))};
}

Strings differences(const Record& expected, const Result<Reply>& reply, const Reply* same) {
  Strings found;
  const auto compare = [&](const std::string& what, const Value& wanted, const Value& got) {
    if (wanted != got) {
      found.push_back(fmt::format("{}: expected {}, got {}", what, to_json(wanted), to_json(got)));
    }
  };
  compare("error", expected["error"], reply ? Value() : reply.error().code);
  if (!reply) {
    if (!found.empty()) {
      found.push_back(reply.error().message);
    }
    return found;
  }
  for (const auto& [key, got] : as_expected(*reply)) {
    for (const auto& [name, wanted] : expected[key].record()) {
      compare(fmt::format("{}.{}", key, name), wanted, got[name]);
    }
    if (expected.contains(key) && !expected[key].is<Record>()) {
      compare(key, expected[key], got);
    }
  }
  const std::string shown = join(plain_lines(reply->pour), "\n");
  const std::string whole = shown + to_json(encode(*reply));
  for (const std::string& text : expected["shows"].texts()) {
    if (shown.find(text) == std::string::npos) {
      found.push_back(fmt::format("shows: \"{}\" is not there", text));
    }
  }
  for (const std::string& text : expected["hides"].texts()) {
    if (whole.find(text) != std::string::npos) {
      found.push_back(fmt::format("hides: \"{}\" is in the reply", text));
    }
  }
  for (const std::string& shape : expected["chips"].texts()) {
    if (std::ranges::count(chips_in(reply->pour), shape, &Chip::shape) == 0) {
      found.push_back(fmt::format("chips: none leads to \"{}\"", shape));
    }
  }
  if (same && (same->turn != reply->turn || plain_lines(same->pour) != plain_lines(reply->pour))) {
    found.push_back(
        fmt::format("same: this is not the reply kept as {}", to_json(expected["same"])));
  }
  return found;
}

}  // namespace decant
