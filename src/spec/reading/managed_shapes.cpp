#include "spec/reading/managed_shapes.hpp"

#include "base/text.hpp"
#include "language/messages.hpp"
#include "spec/builtin.hpp"

namespace decant {
namespace {

using Verb = Managed::Verb;

Field optional_like(const Field& stored) {
  Field field = stored;
  field.type.optional = true;
  field.type.fallback = {};
  field.type.fresh = Type::Fresh::none;
  field.from = {};
  return field;
}

Field row_argument(const Entity& entity, bool several) {
  return {.name = several ? "ids" : "id",
          .type = {.kind = Type::Kind::reference, .list = several, .entity = entity.name}};
}

void add_filters(const Field& stored, bool is_column, Shape& list) {
  using enum Type::Kind;
  const Type::Kind kind = stored.type.kind;
  if (kind == choice || kind == boolean || has(list.reads, stored.type.entity)) {
    Field& filter = list.input.emplace_back(optional_like(stored));
    filter.type.list = false;
    return;
  }
  const bool is_dated = !stored.type.list && has(std::array{date, daterange, timestamp}, kind);
  if (!is_column || !(is_dated || stored.type.is_numeric())) {
    return;
  }

  for (const bool upper : {false, true}) {
    list.input.push_back({.name = bound_argument(stored, upper),
                          .type = {.kind = is_dated ? date : kind, .optional = true}});
  }
}

void add_list_input(const Management& management, Shape& list) {
  const Entity& entity = management.entity;
  Managed& managed = *list.managed;
  for (const std::string& name : managed.shown) {
    if (name != "page") {
      add_filters(*named(entity.fields, name), has(management.columns, name), list);
    }
  }
  managed.search = named(list.input, "text") ? "searchText" : "text";
  managed.sort = named(list.input, "order") ? "sortOrder" : "order";
  list.input.insert(list.input.begin(),
                    {.name = managed.search, .type = {.optional = true, .max = 200}});
  Field sort{.name = managed.sort,
             .type = {.kind = Type::Kind::choice, .optional = true},

             .hidden = true};
  for (const std::string& name : management.columns) {
    list.columns.set(name, "");
    if (const Field* field = named(entity.fields, name);
        field && !field->type.list && field->type.entity.empty()) {
      sort.type.values.insert(sort.type.values.end(), {name, "-" + name});
    }
  }
  list.input.push_back(std::move(sort));
  list.input.push_back({.name = "page",
                        .type = {.kind = Type::Kind::integer, .fallback = 1, .min = 1},
                        .label = "Page",
                        .hidden = true});
}

bool suits_several_rows(const Entity& entity, const Field& field) {
  return field.type.kind != Type::Kind::file && field.name != entity.title && field.name != "ids" &&
         !has(entity.unique, Strings{field.name});
}

void add_write_input(const Management& management, Shape& write) {
  const Entity& entity = management.entity;
  const bool several = write.is(Verb::edit_many) || write.is(Verb::remove_many);
  if (!write.is(Verb::add)) {
    write.input.push_back(row_argument(entity, several));
  }
  for (const std::string& name : write.managed->fields) {
    const Field& field = *named(entity.fields, name);
    if (write.is(Verb::add)) {
      write.input.push_back(field);
    } else if (write.is(Verb::edit) ||
               (write.is(Verb::edit_many) && suits_several_rows(entity, field))) {
      write.input.push_back(optional_like(field));
    }
  }
  if (write.is(Verb::add)) {
    write.input.push_back(
        management.id.value_or(Field{.name = "id",
                                     .type = {.kind = Type::Kind::id, .optional = true},
                                     .label = "Id",
                                     .hidden = true}));
  }
}

void add_import_input(Shape& write) {
  constexpr int64_t kMostMegabytes = 20;
  write.input = {{.name = "file",
                  .type = {.kind = Type::Kind::file,
                           .accept = {".csv", ".tsv", ".txt", ".json", ".xlsx"},
                           .most_bytes = kMostMegabytes * kMegabyte}},
                 {.name = "overwrite", .type = {.kind = Type::Kind::boolean, .fallback = false}},
                 {.name = "skip", .type = {.kind = Type::Kind::boolean, .fallback = false}},
                 {.name = "columns", .type = {.kind = Type::Kind::text, .optional = true}}};
}

void word_input(const Entity& entity, const Locale& locale, const Shape& shape, Field& input) {
  if (shape.is(Verb::import)) {
    input.label = message(locale, "manage.import_" + input.name);
  } else if (!shape.is(Verb::add) && !shape.is(Verb::list) && &input == shape.input.data()) {
    input.label = capitalise(input.type.list ? entity.nouns : entity.noun);
  } else if (input.name == shape.managed->search || input.name == shape.managed->sort) {
    input.label = message(locale, input.hidden ? "manage.sort" : "manage.search");
  } else if (const Field* stored = named(entity.fields, input.name)) {
    input.label = stored->label;
    input.value_words = stored->value_words;
    for (Field& part : input.type.fields) {
      part.label = named(stored->type.fields, part.name)->label;
    }
  } else {
    for (const Field& bounded : entity.fields) {
      for (const bool upper : {false, true}) {
        if (input.name == bound_argument(bounded, upper)) {
          input.label =
              message(locale, upper ? "manage.up_to" : "manage.from", {{"field", bounded.label}});
        }
      }
    }
  }
}

void add_plan(Shape& shape) {
  Record every;
  for (const Field& field : shape.input) {
    every.set(field.name, "$" + field.name);
  }
  // The calls read the arguments themselves, so that a null can clear a field.
  if (shape.effect == Effect::read) {
    shape.plan = {{"_rows", "manage.read", Record(), {}, shape.reach}};
  } else {
    shape.plan = {{"change", "manage.check", every, {}, shape.reach},
                  {"_saved", "manage.save", Record(), {"change"}, shape.reach, true}};
    shape.say = "$answer._said";
  }
  shape.last_step = shape.plan.back().id;
}

}  // namespace

void word_managed_shape(const Entity& entity, const Locale& locale, Shape& shape) {
  const Record nouns{{"thing", entity.noun},
                     {"things", entity.nouns},
                     {"verb", kManagedVerbs[static_cast<size_t>(shape.managed->verb)]}};
  shape.asks = message(locale, "manage.asks", nouns);
  shape.label = capitalise(message(locale, "manage.label", nouns));
  shape.phrase = shape.is(Verb::show) ? "$id" : shape.is(Verb::list) ? shape.label : shape.asks;
  shape.empty = message(locale, "manage.empty", nouns);
  shape.confirm = {"$change.summary", message(locale, "manage.button", nouns), "$change.figures"};
  for (Field& input : shape.input) {
    word_input(entity, locale, shape, input);
  }
}

Shape managed_shape(const Management& management, Managed::Verb verb, const Shape& area) {
  Shape shape{.area = area.name,
              .effect = verb >= Verb::add ? Effect::write : Effect::read,
              .allow = area.allow,
              .reads = area.reads,
              .writes = area.writes,
              .vessels = area.vessels,
              .classify = false,
              .settings = area.settings,
              .folder = area.folder,
              .for_staff = area.for_staff,
              .for_owner = area.for_owner,
              .reach = {area.for_staff, area.for_staff},
              .managed = management.common};
  shape.managed->verb = verb;
  if (verb == Verb::list) {
    shape.vessel = Vessel::list;
    shape.layout = Layout::table;
    add_list_input(management, shape);
  } else if (shape.effect == Effect::read) {
    shape.vessel = verb == Verb::show ? Vessel::detail : Vessel::timeline;
    shape.input = {row_argument(management.entity, false)};
  } else if (verb == Verb::import) {
    add_import_input(shape);
  } else {
    add_write_input(management, shape);
  }
  if (verb == Verb::history || verb > Verb::remove) {
    shape.suggest = *Predicate::parse("false");
  }
  word_managed_shape(management.entity, Locale(), shape);
  add_plan(shape);
  return shape;
}

}  // namespace decant
