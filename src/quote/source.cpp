#include "quote/source.hpp"

#include "base/text.hpp"
#include "interpret/foreign/glosser.hpp"
#include "language/move.hpp"
#include "spec/expression.hpp"

namespace decant {
namespace {

constexpr size_t kLongestHeading = 100;
/// Of a row's text. What lies past them is on its page, and is not quoted.
constexpr size_t kMostRowCharacters = 20'000;

/// It tells of the assistant, and so seems to answer anything.
bool is_greeting(const Shape& shape) {
  return std::ranges::count(shape.examples, Move::greeting,
                            [](const Example& example) { return read_move(example.text); }) > 0;
}

bool is_fixed_text(const Shape& shape) {
  return shape.effect == Effect::read && shape.plan.empty() && !shape.say.empty() &&
         shape.input.empty() && (shape.classify || shape.address) &&
         names_used(shape.say).empty() && !is_greeting(shape);
}

bool is_shown(const Entity& entity, const Field& field, bool shows_all) {
  using enum Type::Kind;
  if (field.name == entity.title ||
      has(std::array{id, url, json, reference, record}, field.type.kind)) {
    return false;
  }
  const auto plays = [&](const char* role) {
    return field.name == role || entity.show[role] == Value(field.name);
  };
  if (plays("was") || plays("image") || plays("available")) {
    return false;
  }
  return plays("text") || plays("subtitle") || plays("amount") || plays("badge") ||
         (entity.show.contains("facts") ? has(entity.show["facts"].strings(), field.name)
                                        : shows_all);
}

std::vector<Passage> passages_in(const Entity& entity, const Field& field, const Value& value,
                                 const Locale& locale) {
  const bool is_prose = field.type.kind == Type::Kind::text || field.name == "text" ||
                        entity.show["text"] == Value(field.name);
  if (!is_prose) {
    return {
        {.text = field.label + ": " + locale.display(value), .opens_block = true, .is_fact = true}};
  }
  const std::string text = shorten(
      value.is<Array>() ? join(value.strings(), "\n") : locale.display(value), kMostRowCharacters);
  return field.markdown ? passages_of(render_markdown(text, {.keeps_breaks = true}).blocks)
                        : passages_of(text);
}

}  // namespace

std::string TextSource::in_english(const std::string& text) const {
  return glosser ? glosser->written_in_english(text) : text;
}

std::string TextSource::in_context(const Passage& passage) const {
  Strings above{is_page ? title : "", passage.heading == title ? "" : passage.heading};
  std::erase(above, "");
  const std::string text = passage.lead.empty()
                               ? passage.text
                               : shorten(passage.lead, kLongestHeading) + " " + passage.text;
  return in_english(above.empty() ? text
                                  : shorten(join(above, ", "), kLongestHeading) + ": " + text);
}

TextSource source_of(const Shape& shape) {
  if (shape.page) {
    return {&shape, shape.page->title, {}, true, shape.page->passages};
  }
  const Markdown text = render_markdown(shape.say, {.keeps_breaks = true});
  return {&shape, shape.label, {}, true, passages_of(text.blocks)};
}

std::vector<TextSource> sources_in(const Spec& spec) {
  std::vector<TextSource> sources;
  for (const std::vector<Shape>* shapes : {&spec.shapes, &spec.pages}) {
    for (const Shape& shape : *shapes) {
      if (shape.page || is_fixed_text(shape)) {
        sources.push_back(source_of(shape));
      }
    }
  }
  return sources;
}

TextSource source_of(const Record& row, const Entity& entity, const Locale& locale,
                     bool shows_all) {
  TextSource source{.title = row["_title"].text(), .row = row, .is_page = entity.holds_pages};
  for (const Field& field : entity.fields) {
    if (const Value& value = row[field.name];
        is_shown(entity, field, shows_all) && !locale.display(value).empty()) {
      for (Passage& passage : passages_in(entity, field, value, locale)) {
        passage.field = field.name;
        source.passages.push_back(std::move(passage));
      }
    }
  }
  return source;
}

}  // namespace decant
