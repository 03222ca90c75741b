#include "search/shelf.hpp"

#include "base/text.hpp"
#include "search/terms.hpp"

namespace decant {

namespace {

/// The last word before any qualifier: the "mug" of "Camp Mug with Lid (12 oz)".
std::string head_of(std::string_view title) {
  std::string head;
  const size_t qualifier = std::min(title.find_first_of(",(|"), title.find(" - "));
  for (const std::string& word : words_of(title.substr(0, qualifier))) {
    if (!head.empty() && among(word, "with for in by")) {
      break;
    }
    head = std::isdigit(static_cast<unsigned char>(word[0])) ? head : singular(word);
  }
  return head;
}

}  // namespace

Strings title_keys(std::string_view title) {
  Strings keys = words_of(title);
  for (std::string& key : keys) {
    key = singular(key);
  }
  return keys;
}

Document document_of(const Entity& entity, const Record& row) {
  Document document{row["id"].text()};
  const std::string& title = row[entity.title].text();
  Strings pieces;
  const auto add = [&](const std::string& text, Hold hold) {
    for (const std::string& key : title_keys(text)) {
      document.words[key] = std::max(document.words[key], hold);
    }
    if (!text.empty()) {
      pieces.push_back(text);
    }
  };
  add(title, Hold::title);
  if (const std::string head = head_of(title); !head.empty()) {
    document.words[head] = Hold::head;
  }
  for (const std::string& name : entity.search) {
    const Field* field = named(entity.fields, name);
    if (field && name != entity.title) {
      const Type::Kind kind = field->type.kind;
      const bool loose = kind == Type::Kind::text || kind == Type::Kind::reference;
      const Value& value = row[name];
      add(value.is<Array>()     ? join(value.strings(), ", ")
          : value.is<int64_t>() ? std::to_string(value.integer())
                                : value.text(),
          loose ? Hold::prose : Hold::label);
    }
  }
  document.text = join(pieces, ". ");
  return document;
}

bool Shelf::put(const Document& document) {
  const size_t hash = std::hash<std::string>()(document.text);
  const auto [found, is_new] = slots.try_emplace(document.id, static_cast<Slot>(rows.size()));
  const Slot slot = found->second;
  if (is_new) {
    rows.emplace_back();
  } else if (rows[slot].text_hash == hash) {
    return false;
  }
  const auto title_words = std::ranges::count_if(document.words, [](const auto& word) {
    return word.second >= Hold::title && !is_stop_word(word.first);
  });
  rows[slot] = {document.id, static_cast<size_t>(title_words), hash};
  words.put(slot, document.words);
  return true;
}

void Shelf::erase(const std::string& id) {
  if (const auto found = slots.extract(id)) {
    rows[found.mapped()] = {};
    words.put(found.mapped(), {});
    vectors.put(found.mapped(), {});
  }
}

}  // namespace decant
