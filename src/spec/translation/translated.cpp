#include "spec/translation/translated.hpp"

#include "base/text.hpp"
#include "spec/builtin.hpp"
#include "spec/reading/managed_shapes.hpp"
#include "spec/reading/reading.hpp"
#include "spec/translation/texts.hpp"

namespace decant {

namespace {

void translate_page(Shape& shape, const Locale& locale) {
  const PageFile& written = *shape.page;
  const std::string* text = locale.translations().text(written.source);
  const std::string whole = !text                      ? ""
                            : text->starts_with("---") ? *text
                                                       : written.front_matter + "\n" + *text;
  if (auto page = parse_page(whole, written.file, shape.address->path); text && page) {
    page->title = page->title == written.title ? locale.translate(written.title) : page->title;
    page->description = locale.translate(page->description);
    page->footer = written.footer;
    const std::string title = locale.translate(written.title);
    for (std::string* name : {&shape.label, &shape.phrase}) {
      *name = *name == title ? page->title : *name;
    }
    shape.page = std::make_shared<const PageFile>(*std::move(page));
  }
}

/// Those whose words are made of other shapes' and entities'.
void word_made_shapes(Spec& spec, const Locale& locale) {
  for (const Entity& entity : spec.entities) {
    if (Shape* shape = named(spec.shapes, disowning_name(entity.name));
        shape && shape->last_step == "_disown") {
      word_disowning_shape(entity, locale, *shape);
    }
  }
  if (Shape* teaching = named(spec.shapes, "teachSentence"); teaching && teaching->for_owner) {
    Field& meaning = *named(teaching->input, "meaning");
    for (const std::string& value : meaning.type.values) {
      const Shape* meant = spec.shape(value);
      meaning.value_words.set(value,
                              meant ? meant->asks : locale.translate(meaning.label_of(value)));
    }
  }
}

Value names_in_language(const Value& value,
                        const std::function<std::string(const std::string&)>& word) {
  if (!value.is<Array>()) {
    return value.is<std::string>() ? word(value.text()) : value;
  }
  Array names;
  for (const Value& name : value.array()) {
    names.push_back(names_in_language(name, word));
  }
  return names;
}

bool filters_translated(const Field& argument, const Spec& spec) {
  const Strings facet = split(argument.facet, '.');
  const Entity* holder = spec.entity(facet[0]);
  return holder && has(holder->translate, facet.back());
}

/// A choice with no translation stays the value that it is.
Value field_in_language(const Field& field, const Value& value, bool is_translated,
                        const Locale& locale) {
  if (value.record().contains("not")) {
    return Record{{"not", field_in_language(field, value["not"], is_translated, locale)}};
  }
  return names_in_language(value, [&](const std::string& text) {
    if (is_translated) {
      return field.type.kind == Type::Kind::text ? locale.translate(text)
                                                 : locale.translate_name(text);
    }
    const std::string label = has(field.type.values, text) ? field.label_of(text) : "";
    const std::string words = locale.translate(label);
    return words == label ? text : words;
  });
}

}  // namespace

std::shared_ptr<const Spec> translated(const std::shared_ptr<const Spec>& spec,
                                       const Language& language) {
  const auto made = std::make_shared<Spec>(*spec);
  const Locale& locale = made->business.locale = language.locale;
  made->source = spec;
  made->language = language.code;
  for_each_wording(*made, [&](std::string& text) { text = locale.translate(text); });
  for (std::vector<Shape>* shapes : {&made->shapes, &made->pages}) {
    for (Shape& shape : *shapes) {
      if (shape.page) {
        translate_page(shape, locale);
      } else if (shape.managed) {
        word_managed_shape(*made->entity(shape.managed->entity), locale, shape);
      }
    }
  }
  word_made_shapes(*made, locale);
  return made;
}

Value row_in_language(const Value& row, const Spec& spec, const Locale& locale) {
  const Entity* entity =
      locale.translations().empty() ? nullptr : spec.as_written().entity(row["_entity"].text());
  if (!entity) {
    return row;
  }
  Record shown = row.record();
  Record titles = row["_titles"].record();
  for (const Field& field : entity->fields) {
    const bool is_translated = has(entity->translate, field.name);
    if ((is_translated || !field.type.values.empty()) && row[field.name].truthy()) {
      shown.set(field.name, field_in_language(field, row[field.name], is_translated, locale));
      shown.merge(field.name == entity->title
                      ? Record{{"_title", locale.display(shown[field.name])}}
                      : Record());
    }
    const Entity* target = titles.contains(field.name) ? spec.entity(field.type.entity) : nullptr;
    if (target && has(target->translate, target->title)) {
      titles.set(field.name, locale.translate_name(titles[field.name].text()));
      shown.set("_titles", titles);
    }
  }
  return shown;
}

Value rows_in_language(const Value& value, const Spec& spec, const Locale& locale) {
  if (locale.translations().empty() || (!value.is<Array>() && !value.is<Record>())) {
    return value;
  }
  Array items;
  for (const Value& item : value.array()) {
    items.push_back(rows_in_language(item, spec, locale));
  }
  Record members;
  const Value row = row_in_language(value, spec, locale);
  for (const auto& [name, member] : row.record()) {
    members.set(name, rows_in_language(member, spec, locale));
  }
  return value.is<Array>() ? Value(std::move(items)) : Value(std::move(members));
}

Record scope_in_language(const Record& scope, const Shape& shape, const Spec& spec) {
  const Locale& locale = spec.business.locale;
  if (!spec.source || shape.managed) {
    return scope;
  }
  Record shown = rows_in_language(scope, spec, locale).record();
  for (const Field& field : spec.source->shape(shape.name)->input) {
    if (shown[field.name].truthy() && field.type.entity.empty()) {
      shown.set(field.name, field_in_language(field, shown[field.name],
                                              filters_translated(field, spec), locale));
    }
  }
  return shown;
}

std::string facet_in_language(const Field& argument, const std::string& value, const Spec& spec) {
  return spec.source && filters_translated(argument, spec)
             ? spec.business.locale.translate_name(value)
             : value;
}

}  // namespace decant
