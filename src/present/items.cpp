#include "present/items.hpp"

#include <array>

#include "base/file_address.hpp"
#include "base/text.hpp"
#include "language/messages.hpp"
#include "pour/withheld.hpp"
#include "rows/titles.hpp"
#include "spec/expression.hpp"
#include "spec/translation/translated.hpp"

namespace decant {

namespace {

/// The names that mean something to a vessel, and so are never facts.
constexpr std::array<std::string_view, 13> kRoles{
    "id",  "title", "subtitle", "text",  "image",     "href",  "amount",
    "was", "badge", "facts",    "items", "available", "events"};

/// False for a member that only the engine needs.
bool is_data(const std::string& name) {
  return !name.starts_with('_') || name == kWithheld;
}

const Value& role(const Value& value, const Entity* entity, std::string_view name) {
  const bool mapped = entity && value[name].is_null() && entity->show[name].truthy();
  return value[mapped ? std::string_view(entity->show[name].text()) : name];
}

const std::string& first_of(const Value& texts) {
  return (texts.is<Array>() ? texts.at("0") : texts).text();
}

std::string label_of(const std::string& name, const Entity* entity, const Locale& locale) {
  const Field* field = entity ? named(entity->fields, name) : nullptr;
  return field ? field->label : locale.translate(capitalise(name_as_words(name)));
}

std::vector<Fact> plain_facts(const Value& value, const Entity* entity, const Locale& locale) {
  Strings names;
  if (entity && entity->show.contains("facts")) {
    names = entity->show["facts"].strings();
  } else {
    for (const auto& [name, member] : value.record()) {
      const bool plays_role = has(kRoles, name) || (entity && name == entity->title) ||
                              (entity && std::ranges::any_of(entity->show, [&](const auto& entry) {
                                 return entry.second == Value(name);
                               }));
      if (!plays_role && !name.starts_with('_') && !has(value[kWithheld].array(), Value(name))) {
        names.push_back(name);
      }
    }
  }
  std::vector<Fact> facts;
  for (const std::string& name : names) {
    if (const Field* field = entity ? named(entity->fields, name) : nullptr;
        field && field->type.kind == Type::Kind::file) {
      std::ranges::move(facts_for(*field, value, locale), std::back_inserter(facts));
      continue;
    }
    const Value& title = value["_titles"][name];
    if (std::string text = locale.display(title.truthy() ? title : value[name]); !text.empty()) {
      facts.push_back({label_of(name, entity, locale), std::move(text)});
    }
  }
  return facts;
}

/// A booking or a class that declares no subtitle is told from the next by its day and time.
std::string when_of(const Value& row, const Entity& entity, const Locale& locale) {
  using enum Type::Kind;
  Strings pieces;
  for (const auto& kinds : {std::array{date, daterange}, {time, time}}) {
    const auto field = std::ranges::find_if(entity.fields, [&](const Field& one) {
      return has(kinds, one.type.kind) && !one.type.list && one.name != entity.title;
    });
    const auto shows = [&](const Record::Entry& role) {
      return role.second == Value(field->name) || has(role.second.array(), Value(field->name));
    };
    if (field != entity.fields.end() && row[field->name].truthy() &&
        (!entity.show.contains("facts") || std::ranges::any_of(entity.show, shows))) {
      pieces.push_back(locale.display(row[field->name]));
    }
  }
  return join(pieces, ", ");
}

std::string title_of(const Value& value, const Locale& locale) {
  std::string title = locale.display(value["title"].truthy() ? value["title"] : value);
  if (title.empty() && value["_titles"].truthy()) {
    return value["_titles"].record().begin()->second.text();
  }
  return title.empty() ? capitalise(name_as_words(value["_entity"].text())) : title;
}

}  // namespace

std::optional<bool> availability(const Record& row, const Entity* entity) {
  Strings names{"available"};
  if (entity && row["available"].is_null()) {
    const Value& mapped = entity->show["available"];
    names = mapped.is<Array>() ? mapped.strings() : Strings{mapped.text()};
  }
  std::optional<bool> available;
  for (const std::string& name : names) {
    if (!row[name].is_null() && available != true) {
      available = row[name].truthy() && row[name].number() >= 0;
    }
  }
  return available;
}

bool is_available(const Value& value, const Spec& spec) {
  return availability(value.record(), spec.entity(value["_entity"].text())).value_or(true);
}

Item item_of(const Value& stored, const Spec& spec) {
  const Locale& locale = spec.business.locale;
  const Value value = row_in_language(stored, spec, locale);
  const Entity* entity = spec.entity(value["_entity"].text());
  const auto shown = [&](std::string_view name) {
    return locale.display(role(value, entity, name));
  };
  Item item{.id = locale.display(value["id"]),
            .entity = entity ? entity->name : "",
            .title = title_of(value, locale),
            .subtitle = shown("subtitle"),
            .text = shown("text"),
            .image = first_of(role(value, entity, "image")),
            .href = value["href"].text(),
            .amount = shown("amount"),
            .badge = is_available(value, spec) ? capitalise(shown("badge"))
                                               : message(locale, "part.unavailable"),
            .facts = value["facts"].is<Array>() ? facts_of(value["facts"], locale)
                                                : plain_facts(value, entity, locale)};
  for (const auto& [name, member] : stored.record()) {
    if (is_data(name) && name != "items" && name != "events" && name != "facts") {
      item.data.set(name, public_data(member));
    }
  }
  if (const Field* text =
          entity ? named(entity->fields,
                         entity->show["text"].truthy() ? entity->show["text"].text() : "text")
                 : nullptr;
      text && text->markdown) {
    Markdown markdown = render_markdown(item.text, {.keeps_breaks = true});
    item.text = std::move(markdown.text);
    item.html = std::move(markdown.html);
  }
  if (value["id"].is<std::string>()) {
    item.id = value["id"].text();
  }
  if (role(value, entity, "was").number() > role(value, entity, "amount").number()) {
    item.was = shown("was");
  }
  if (entity && item.subtitle.empty() && !entity->show.contains("subtitle")) {
    item.subtitle = when_of(value, *entity, locale);
  }
  if (!entity) {
    std::erase_if(item.facts, [&](const Fact& fact) { return fact.text == item.title; });
  }
  return item;
}

std::vector<Fact> facts_of(const Value& value, const Locale& locale) {
  if (value.is<Record>()) {
    return plain_facts(value, nullptr, locale);
  }
  std::vector<Fact> facts;
  for (const Value& fact : value.is<Array>() || value.is_null() ? value.array() : Array{value}) {
    const bool labelled = fact.record().contains("label");
    facts.push_back({locale.display(fact["label"]), locale.display(labelled ? fact["value"] : fact),
                     fact["href"].text()});
  }
  return facts;
}

std::vector<Fact> facts_for(const Field& field, const Value& row, const Locale& locale) {
  const Value& value = row[field.name];
  std::vector<Fact> facts;
  if (field.type.kind == Type::Kind::file) {
    for (const std::string& address : value.texts()) {
      facts.push_back({field.label, file_name_in(address), address});
    }
    return facts;
  }
  const Value& title = row["_titles"][field.name];
  if (std::string text = title.truthy() ? title.text() : display_field(field, value, locale);
      !text.empty()) {
    facts.push_back({field.label, std::move(text)});
  }
  return facts;
}

Item managed_item(const Value& row, const Spec& spec, const Managed& managed, bool facts) {
  const Entity& entity = *spec.entity(managed.entity);
  Item item{.id = row["id"].text(),
            .entity = entity.name,
            .title = row["_title"].text(),
            .image = first_of(role(row, &entity, "image")),
            .data = public_data(row).record()};
  item.data.erase(kWithheld);
  for (const std::string& name : managed.shown) {
    const Field& field = *named(entity.fields, name);
    if (item.image.empty() && field.type.kind == Type::Kind::file &&
        names_picture(first_of(row[name]))) {
      item.image = first_of(row[name]);
    }
    if (facts && name != entity.title) {
      std::ranges::move(facts_for(field, row, spec.business.locale),
                        std::back_inserter(item.facts));
    }
  }
  return item;
}

Value with_show(Value value, const Record& show, const Record& args, const Spec& spec) {
  const Locale& locale = spec.business.locale;
  const Entity* entity = spec.entity(value["_entity"].text());
  if (show.empty()) {
    return value;
  }
  const Value row = row_in_language(value, spec, locale);
  Record scope = args;
  scope.merge(row.record());
  scope.merge(row["_titles"].record());
  for (const auto& [name, wanted] : value.is<Record>() ? show : Record()) {
    if (name != "facts") {
      // Wording that comes to nothing leaves the role as the entity has it.
      const Value filled =
          names_used(wanted).empty() ? scope[wanted.text()] : evaluate(wanted, scope, locale);
      value.get<Record>()->merge(filled == Value("") ? Record() : Record{{name, filled}});
      continue;
    }
    Array facts;
    for (const std::string& fact : wanted.texts()) {
      const Field* field = entity ? named(entity->fields, fact) : nullptr;
      for (const Fact& one :
           facts_for(field ? *field : Field{.name = fact, .label = label_of(fact, nullptr, locale)},
                     row, locale)) {
        facts.emplace_back(Record{{"label", one.label}, {"value", one.text}, {"href", one.href}});
      }
    }
    value.get<Record>()->set(name, std::move(facts));
  }
  return value;
}

Value public_data(const Value& value) {
  if (value.is<Array>()) {
    Array items;
    for (const Value& item : value.array()) {
      items.push_back(public_data(item));
    }
    return items;
  }
  if (value.is<Record>()) {
    Record members;
    for (const auto& [name, member] : value.record()) {
      if (is_data(name)) {
        members.set(name, public_data(member));
      }
    }
    return members;
  }
  return value;
}

}  // namespace decant
