#include "resolve/own_rows.hpp"

#include "base/text.hpp"
#include "resolve/screen.hpp"
#include "search/terms.hpp"

namespace decant {

namespace {

constexpr int64_t kMostOwnRows = 100;

/// What the field would hold in the row that is meant: "Order 1004", "Bo Diaz", an email.
Strings values_said(const Sentence& sentence, const Entity& entity, const Field& field,
                    std::string_view some_title) {
  const size_t digits = some_title.find_last_not_of("0123456789") + 1;
  Strings values;
  for (size_t at = 0; at < sentence.size(); ++at) {
    if (field.name == entity.title && digits < some_title.size() &&
        sentence.is(at, Word::Kind::digits)) {
      values.push_back(std::string(some_title.substr(0, digits)) + sentence[at]);
    } else if (field.type.kind == Type::Kind::email && sentence.is(at, Word::Kind::email)) {
      values.push_back(lower(sentence[at]));
    } else if (holds_name(field) && sentence.is_content(at) && sentence.is_content(at + 1)) {
      std::string last = sentence.quote({at + 1, at + 2});
      last.resize(is_possessive(sentence, at + 1) ? last.find_first_of("'’") : last.size());
      values.push_back(capitalise(sentence.quote({at, at + 1})) + " " + capitalise(last));
    }
  }
  return values;
}

Result<Document> own_document(const Sources& sources, const Entity& entity, const Record& row) {
  Document document = document_of(entity, row);
  const auto add = [&](const Strings& keys, Role role) {
    for (const std::string& key : keys) {
      document.words[key] = std::max(document.words[key], role);
    }
  };
  for (const Field& field : entity.fields) {
    const std::string& text = row[field.name].text();
    const Entity* other = sources.spec.entity(field.type.entity);
    if (field.type.kind == Type::Kind::email) {
      add({singular(text)}, Role::title);
    } else if (holds_name(field)) {
      add(keys_of(text), Role::title);
    } else if (other && (!other->search.empty() || entity.title.empty())) {
      if (const auto target = TRY(sources.rows(*other).get(text))) {
        WordIndex::Words theirs = document_of(*other, *target).words;
        document.words.merge(theirs);
      }
    }
  }
  return document;
}

}  // namespace

Result<std::vector<Record>> read_own_rows(const Findings& findings, const Entity& entity,
                                          Reach reach) {
  Rows rows = findings.sources.rows(entity, reach);
  std::vector<Record> own = TRY(rows.list({.order = {"-_created"}, .limit = kMostOwnRows}));
  const bool has_older = std::ssize(own) == kMostOwnRows;
  for (const Field& field : entity.fields) {
    const Strings values =
        has_older ? values_said(findings.sentence, entity, field, own[0]["_title"].text())
                  : Strings();
    if (!values.empty()) {
      const Record where{{field.name, values}, {"id", Record{{"not", ids_of(own)}}}};
      std::ranges::move(TRY(rows.list({where, {"-_created"}, kMostOwnRows})),
                        std::back_inserter(own));
    }
  }
  for (const Name& name : has_older&& entity.is_managed ? findings.names : std::vector<Name>()) {
    if (const Field* link = entity.link_to(name.entity); link && !name.titled.empty()) {
      const Record where{{link->name, name.titled}, {"id", Record{{"not", ids_of(own)}}}};
      std::ranges::move(TRY(rows.list({where, {"-_created"}, kMostOwnRows})),
                        std::back_inserter(own));
    }
  }
  std::ranges::reverse(own);
  return own;
}

Result<std::vector<Name>> find_own_names(const Findings& findings, const Entity& entity,
                                         const std::vector<Record>& rows) {
  EntityIndex index;
  for (const Record& row : rows) {
    index.put(TRY(own_document(findings.sources, entity, row)));
  }
  std::vector<Name> names =
      find_names(findings.sentence, entity, index, findings.sources.encoder, {});
  std::erase_if(names, [&](const Name& name) {
    return std::ranges::any_of(findings.amounts, [&](const Amount& amount) {
      return amount.is_money && amount.overlaps(name);
    });
  });
  return names;
}

}  // namespace decant
