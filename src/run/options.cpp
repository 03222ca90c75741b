// The rows that a reference can name: all of them if they are few, or else those that a search
// finds.
#include "base/text.hpp"
#include "run/filling.hpp"
#include "spec/translation/translated.hpp"

namespace decant {
namespace {

constexpr int64_t kMostOptions = 50;
constexpr int64_t kMostFound = 12;

/// Those that a row is looked for by. Only staff may look by more than its title.
Strings naming_fields(const Entity& entity, const Shape& shape) {
  Strings names;
  for (const Field& field : entity.fields) {
    const bool tells = field.type.kind == Type::Kind::email ||
                       (entity.title.empty() && (field.type.kind == Type::Kind::date ||
                                                 has(shape.reads, field.type.entity)));
    if (field.name == entity.title || (tells && shape.for_staff)) {
      names.push_back(field.name);
    }
  }
  return names;
}

/// After the rows that have the very title, those that have its words.
Result<std::vector<Record>> with_others(std::vector<Record> found, Rows& rows,
                                        const Record& words) {
  for (Record& row : TRY(rows.list({{{std::string(kAnyField), words}}, {}, kMostFound + 1}))) {
    if (!has(found, row)) {
      found.push_back(std::move(row));
    }
  }
  return found;
}

/// What tells apart two rows of one title: an email or a date, or else the first other text.
std::string telling_detail(const Entity& entity, const Record& row, const Locale& locale) {
  using enum Type::Kind;
  for (const Type::Kind kind : {email, date, string}) {
    for (const Field& field : entity.fields) {
      if (field.type.kind == kind && field.name != entity.title && row[field.name].truthy()) {
        return shorten(locale.display(row[field.name]), 40);
      }
    }
  }
  return row["id"].text();
}

}  // namespace

Result<Form::Option> Filler::option_of(const Record& row) {
  const Value title = row_in_language(row, spec_, spec_.business.locale)["_title"];
  if (shape_.managed || (shape_.for_staff && title == row["_title"])) {
    return Form::Option{row["id"], TRY(titles().of(row))};
  }
  return Form::Option{row["id"], title.truthy() ? title.text() : row["id"].text()};
}

Result<std::vector<Form::Option>> Filler::options_of(const std::vector<Record>& rows) {
  std::vector<Form::Option> options;
  for (const Record& row : rows) {
    Form::Option& option = options.emplace_back(TRY(option_of(row)));
    const auto is_namesake = [&](const Record& other) {
      return &other != &row && other["_title"] == row["_title"];
    };
    const Entity& entity = *spec_.entity(row["_entity"].text());
    const Field* title = named(entity.fields, entity.title);
    // A number says little of which row it is.
    if (shape_.for_staff && row["_title"].truthy() &&
        (std::ranges::any_of(rows, is_namesake) ||
         (entity.is_managed && title && title->type.is_generated()))) {
      option.label +=
          " · " + telling_detail(*spec_.entity(row["_entity"].text()), row, spec_.business.locale);
    }
  }
  return options;
}

bool Filler::is_searchable(const Field& field) const {
  return has(shape_.reads, field.type.entity);
}

Result<Value> Filler::row_named(const Field& field, const std::string& name, bool loosely,
                                Filling& filling) {
  Rows rows = rows_of(field);
  if (auto row = TRY(rows.get(name))) {
    row->set("_title", shape_.managed ? TRY(option_of(*row)).label : (*row)["_title"]);
    return *std::move(row);
  }
  const auto listed = TRY(options_for(field, filling.args));
  for (const Form::Option& option : listed) {
    if (fold(option.label) == fold(name) || fold(option.value.text()) == fold(name)) {
      return row_named(field, option.value.text(), false, filling);
    }
  }
  const auto has_the_title = [&](const Form::Option& option) {
    return fold(option.label).starts_with(fold(name + " · "));
  };
  if (std::ranges::count_if(listed, has_the_title) == 1) {
    return row_named(field, std::ranges::find_if(listed, has_the_title)->value.text(), false,
                     filling);
  }
  const Entity& entity = *spec_.entity(field.type.entity);
  std::vector<Record> found;
  if (is_searchable(field) && (loosely || listed.empty())) {
    const Field* title = named(entity.fields, entity.title);
    found = title && title->type.kind == Type::Kind::string
                ? TRY(rows.list({{{title->name, name}}, {}, kMostFound + 1}))
                : found;
    const Record words{{"text", name}, {"fields", naming_fields(entity, shape_)}};
    found = found.empty() || (loosely && !has(name, ' '))
                ? TRY(with_others(std::move(found), rows, words))
                : found;
  }
  if (found.size() == 1 && (loosely || fold(found[0]["_title"].text()) == fold(name))) {
    return row_named(field, found[0]["id"].text(), false, filling);
  }
  const Record words{{"field", field.label},
                     {"name", shorten(name, 40)},
                     {"many", std::ssize(found) > kMostFound ? "true" : "false"}};
  found.resize(std::min<size_t>(found.size(), kMostFound));
  Array options;
  for (const Form::Option& option : TRY(options_of(found))) {
    options.emplace_back(Record{{"value", option.value}, {"label", option.label}});
  }
  filling.found.set(field.name, options);
  return Error{
      "invalid",
      found.empty() ? spec_.message("form.no_choice", words) : spec_.message("form.several", words),
      field.name};
}

Result<Value> Filler::rows_given(const Field& field, const Value& given, Filling& filling) {
  const std::string words(trim(given[kFindMember].text()));
  if (!field.type.list) {
    return row_named(field, words.empty() ? given.text() : words, !words.empty(), filling);
  }
  Array rows;
  for (const std::string& name : words.empty() ? given.texts() : given["id"].strings()) {
    rows.push_back(TRY(row_named(field, name, false, filling)));
  }
  if (!words.empty()) {
    const Value row = TRY(row_named(field, words, true, filling));
    rows.insert(rows.end(), has(rows, row) ? 0 : 1, row);
  }
  return rows;
}

Result<std::vector<Form::Option>> Filler::options_among(const Field& field, const Strings& ids) {
  std::vector<Record> rows;
  for (const std::string& id : ids) {
    if (auto row = TRY(rows_of(field).get(id))) {
      rows.push_back(*std::move(row));
    }
  }
  return options_of(rows);
}

Result<std::vector<Form::Option>> Filler::options_for(const Field& field, const Record& args) {
  std::vector<Form::Option> options;
  for (const std::string& value : field.type.values) {
    // "-price" is a code, and its first synonym is what it means.
    const Value meaning = field.name == "order" ? field.synonyms[value].at("0") : Value();
    options.push_back({value, meaning.truthy() && field.value_words.empty()
                                  ? capitalise(meaning.text())
                                  : field.label_of(value)});
  }
  if (field.type.kind != Type::Kind::reference || !has(shape_.reads, field.type.entity)) {
    return options;
  }
  Query query{.limit = kMostOptions + 1};
  for (const Field& other : shape_.input) {
    const Field* link = spec_.entity(field.type.entity)->link_to(other.type.entity);
    if (link && &other != &field && args[other.name].truthy() && !shape_.managed) {
      query.where.set(link->name, args[other.name]);
    }
  }
  if (field.type.entity == kColleague && !shape_.for_owner && shape_.effect == Effect::write) {
    const Entity* entity = shape_.managed ? spec_.entity(shape_.managed->entity) : nullptr;
    const bool is_theirs =
        entity && entity->only[identity_.persona].text().starts_with(field.name + ".");
    query.where.set(is_theirs ? "email" : "role",
                    is_theirs ? Value(identity_.visitor.email) : Value(spec_.roles));
  }
  const auto rows = TRY(rows_of(field).list(query));
  return std::ssize(rows) <= kMostOptions ? options_of(rows) : options;
}

}  // namespace decant
