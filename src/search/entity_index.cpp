#include "search/entity_index.hpp"

#include "base/text.hpp"
#include "language/words_literal.hpp"
#include "search/terms.hpp"

namespace decant {

namespace {

/// The last word before any qualifier: the "mug" of "Camp Mug with Lid (12 oz)".
std::string head_of(std::string_view title) {
  std::string head;
  const size_t qualifier = std::min(title.find_first_of(",(|"), title.find(" - "));
  for (const std::string& word : terms_of(title.substr(0, qualifier))) {
    if (!head.empty() && "search.qualifiers"_words.has(word)) {
      break;
    }
    head = std::isdigit(static_cast<unsigned char>(word[0])) ? head : word;
  }
  return head;
}

/// A text that says "no nuts" or "nut-free" is not about nuts.
bool is_denied(const Strings& keys, size_t at) {
  return (at > 0 && "search.without"_words.has(keys[at - 1])) ||
         (at + 1 < keys.size() && "search.free"_words.has(keys[at + 1]));
}

/// A searched field's `synonyms` label the rows that have the word which they stand for.
void add_synonyms(const Entity& entity, WordIndex::Words& words) {
  const auto is_held = [&](const std::string& key) {
    const auto found = words.find(key);
    return found != words.end() && found->second >= Role::label;
  };
  for (const Field& field : entity.fields) {
    for (const auto& [value, others] : field.synonyms) {
      if (has(entity.search, field.name) && std::ranges::all_of(keys_of(value), is_held)) {
        for (const std::string& key : keys_of(join(others.strings(), " "))) {
          words[key] = std::max(words[key], Role::label);
        }
      }
    }
  }
}

}  // namespace

std::string group_key(Strings keys) {
  std::erase_if(keys, is_stop_word);
  return "#" + join(keys, " ");
}

void Document::add_group(std::string_view group_id, std::string_view title) {
  for (const std::string& key : keys_of(title)) {
    words.try_emplace(group_key({key}), Role::prose);
  }
  words[group_key(keys_of(title))] = words[group_key(keys_of(group_id))] = Role::label;
  words.erase(group_key({}));
}

Document document_of(const Entity& entity, const Record& row) {
  Document document{row["id"].text()};
  const std::string& title = row[entity.title].text();
  Strings pieces;
  const auto add = [&](const std::string& text, Role role) {
    const Strings keys = keys_of(text);
    for (size_t at = 0; at < keys.size(); ++at) {
      if (role > Role::prose || !is_denied(keys, at)) {
        document.words[keys[at]] = std::max(document.words[keys[at]], role);
      }
    }
    if (!text.empty()) {
      pieces.push_back(text);
    }
  };
  add(title, Role::title);
  document.head = head_of(title);
  if (!document.head.empty()) {
    document.words[singular(document.head)] = Role::head;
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
          loose ? Role::prose : Role::label);
    }
  }
  document.text = join(pieces, ". ");
  add_synonyms(entity, document.words);
  return document;
}

bool EntityIndex::put(const Document& document) {
  const size_t hash = std::hash<std::string>()(document.text);
  const auto [found, is_new] = slots.try_emplace(document.id, static_cast<Slot>(rows.size()));
  const Slot slot = found->second;
  if (is_new) {
    rows.emplace_back();
  } else if (rows[slot].text_hash == hash) {
    return false;
  }
  const auto title_words = std::ranges::count_if(document.words, [](const auto& word) {
    return word.second >= Role::title && !is_stop_word(word.first);
  });
  rows[slot] = {document.id, document.head, static_cast<size_t>(title_words), hash};
  words.put(slot, document.words);
  return true;
}

void EntityIndex::erase(const std::string& id) {
  if (const auto found = slots.extract(id)) {
    rows[found.mapped()] = {};
    words.put(found.mapped(), {});
    vectors.put(found.mapped(), {});
  }
}

}  // namespace decant
