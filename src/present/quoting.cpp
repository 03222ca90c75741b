#include "present/quoting.hpp"

#include <fmt/format.h>

#include <cmath>

#include "base/html_text.hpp"
#include "base/text.hpp"
#include "plan/drafts.hpp"
#include "plan/focus.hpp"
#include "pour/plain.hpp"
#include "present/disclosure.hpp"
#include "present/frame.hpp"
#include "present/presenter.hpp"
#include "spec/translation/translated.hpp"

namespace decant {
namespace {

constexpr size_t kLongestSource = 80;
constexpr size_t kMostPagesListed = 100;

/// With the question as its message, if it takes one.
std::optional<Chip> person_chip(const Dialogue& dialogue, const std::string& question) {
  const Shape* person = dialogue.spec.shape(dialogue.spec.person);
  if (!person || !dialogue.may_use(*person)) {
    return std::nullopt;
  }
  const auto text = std::ranges::find(person->input, Type::Kind::text,
                                      [](const Field& field) { return field.type.kind; });
  return chip_for(dialogue.spec, *person,
                  text == person->input.end() ? Record() : Record{{text->name, question}});
}

Record arguments_for_row(const Shape& shape, const Value& row) {
  const Field* subject = subject_of(shape);
  return subject && subject->type.entity == row["_entity"].text()
             ? Record{{subject->name, row["id"]}}
             : Record();
}

/// Its first action opens it, if the shape can.
Item item_for(const Dialogue& dialogue, const Shape& shape, Value row) {
  if (!dialogue.identity.staff) {
    withhold_private_fields(row, dialogue.spec);
  }
  const Filling filling;
  Item item = Presenter(dialogue.spec, dialogue.identity, shape, filling).item(row);
  std::ranges::stable_partition(item.actions, &Chip::writes);
  if (const Record args = arguments_for_row(shape, row); !args.empty()) {
    item.actions.push_back({shape.label, shape.name, args, item.href});
  }
  return item;
}

Part quoted_part(const Dialogue& dialogue, const Quotation& quotation) {
  const Shape& shape = *quotation.shape;
  const bool has_heading = !quotation.heading.empty() && quotation.heading != quotation.title;
  const std::string source = quotation.title + (has_heading ? " › " + quotation.heading : "");
  Part part{
      .body = Note{quotation.text,
                   {{dialogue.spec.message("question.from"), shorten(source, kLongestSource)}},
                   quotation.html},
      .verify = {
          .shape = shape.name,
          .area = shape.area,
          .reason = fmt::format("quoted, with a belief of {:.0f}%", 100 * quotation.belief)}};
  if (quotation.row.empty()) {
    part.actions = {chip_for(dialogue.spec, shape)};
    part.actions[0].label = dialogue.spec.message("question.read", {{"page", quotation.title}});
  } else {
    part.actions = item_for(dialogue, shape, quotation.row).actions;
    part.verify.read = {quotation.row["_entity"].text()};
    part.verify.rows = 1;
  }
  return part;
}

/// Says that the quotation may be beside the point, and offers a person.
void add_doubt(const Dialogue& dialogue, const FactAnswer& answer, Part& part) {
  Note& note = std::get<Note>(part.body);
  note.text = dialogue.spec.message("question.unsure") + "\n" + note.text;
  note.html = "<p>" + escape_html(dialogue.spec.message("question.unsure")) + "</p>" + note.html;
  std::erase_if(part.actions, [](const Chip& chip) { return chip.writes; });
  if (const auto person = person_chip(dialogue, answer.question)) {
    part.actions.push_back(*person);
  }
}

Part unknown_part(const Dialogue& dialogue, const FactAnswer& answer, bool more_follows) {
  const std::optional<Chip> person = person_chip(dialogue, answer.question);
  Strings words{more_follows ? dialogue.spec.message("question.unknown_but")
                             : dialogue.spec.message("question.unknown")};
  Part part{.verify = {.reason = "no page or description answers it"}};
  if (person) {
    words.push_back(dialogue.spec.message("question.person"));
    part.actions.push_back(*person);
  }
  if (answer.shows_row && !arguments_for_row(*answer.shows_row, answer.row).empty()) {
    part.actions.push_back(item_for(dialogue, *answer.shows_row, answer.row).actions.back());
    part.actions.back().label =
        row_in_language(answer.row, dialogue.spec, dialogue.spec.business.locale)["_title"].text();
  }
  part.body = Note{join(words, " ")};
  return part;
}

/// From now on it is what "it" means.
void focus_on(const Shape& shape, const Record& row, Context& context) {
  std::erase_if(context.screen, [](const Listed& listed) { return listed.ids.size() == 1; });
  context.screen.insert(context.screen.begin(), {"", row["_entity"].text(), {row["id"].text()}});
  note_focus(context, shape, arguments_for_row(shape, row), false);
}

}  // namespace

Poured pour_quote(const Dialogue& dialogue, const Quote& quote) {
  const FactAnswer& first = quote.footnotes.answers.front();
  Poured poured = pour_remark(
      dialogue, {.kind = first.quotation ? Reply::Kind::answer : Reply::Kind::ask,
                 .phrase = first.quotation ? first.quotation->title
                                           : dialogue.spec.message("question.unknown_heading")});
  if (!dialogue.before.open) {
    poured.context.paused = dialogue.before.paused;
    poured.context.offered = dialogue.before.offered;
  }
  Pour& pour = poured.reply.pour;
  pour.parts.clear();
  add_fact_answers(dialogue, quote.footnotes.answers, poured);
  if (first.quotation) {
    const Shape& shape = *first.quotation->shape;
    poured.reply.shape = shape.name;
    poured.reply.args = arguments_for_row(shape, first.quotation->row);
    poured.stands_as_said = true;
    Item item = !first.quotation->row.empty() && first.is_sure
                    ? item_for(dialogue, shape, first.row)
                    : Item();
    if (!item.title.empty()) {
      item.text = item.html = "";
      item.actions.clear();
      pour.parts.push_back(
          {.id = shape.name, .body = Card{std::move(item)}, .verify = pour.parts[0].verify});
    }
  }
  add_footnotes(dialogue, quote.footnotes, pour);
  std::erase_if(pour.chips, [&](const Chip& chip) {
    return std::ranges::count(pour.parts[0].actions, chip.shape, &Chip::shape) > 0;
  });
  return poured;
}

void add_fact_answers(const Dialogue& dialogue, const std::vector<FactAnswer>& answers,
                      Poured& poured) {
  std::vector<Part>& parts = poured.reply.pour.parts;
  const bool more_follows = !parts.empty();
  for (size_t i = 0; i < answers.size(); ++i) {
    const FactAnswer& answer = answers[i];
    Part part = answer.quotation ? quoted_part(dialogue, *answer.quotation)
                                 : unknown_part(dialogue, answer,
                                                more_follows && answer.question == dialogue.said);
    part.id = i == 0 ? "quote" : fmt::format("quote.{}", i + 1);
    part.heading = answers.size() > 1 ? capitalise(shorten(answer.question, kLongestSource)) : "";
    part.verify.ms = std::round(answer.ms * 100) / 100;
    if (answer.quotation && !answer.is_sure) {
      add_doubt(dialogue, answer, part);
    }
    if (answer.shows_row && (answer.is_sure || !more_follows)) {
      focus_on(*answer.shows_row, answer.row, poured.context);
    }
    poured.unmet = poured.unmet || !answer.is_sure;
    if (parts.size() >= kMaxParts) {
      parts.erase(parts.end() - 2);
    }
    parts.insert(parts.begin() + static_cast<std::ptrdiff_t>(i), std::move(part));
  }
}

void offer_person_after_misses(const Dialogue& dialogue, Poured& poured) {
  poured.context.misses = poured.unmet && !dialogue.said.empty() ? dialogue.before.misses + 1 : 0;
  Pour& pour = poured.reply.pour;
  const std::optional<Chip> person =
      poured.context.misses > 1 ? person_chip(dialogue, dialogue.said) : std::nullopt;
  const auto offers_it = [&](const Part& part) {
    return std::ranges::count(part.actions, person->shape, &Chip::shape) > 0;
  };
  if (person && pour.parts.size() < kMaxParts && std::ranges::none_of(pour.parts, offers_it)) {
    std::erase_if(pour.chips, [&](const Chip& chip) { return chip.shape == person->shape; });
    pour.parts.push_back({.id = "person",
                          .body = Note{dialogue.spec.message("question.missed")},
                          .actions = {*person}});
  }
}

std::optional<Part> pages_part(const Dialogue& dialogue, const Area& area) {
  List list;
  for (const std::string& name : area.pages) {
    if (const Shape& page = *dialogue.spec.page(name);
        dialogue.may_use(page) && list.items.size() < kMostPagesListed) {
      list.items.push_back(
          {.title = page.label, .text = page.page->description, .href = page.address->path});
    }
  }
  if (list.items.empty()) {
    return std::nullopt;
  }
  return Part{.id = area.name + ".pages",
              .heading = dialogue.spec.message("question.pages"),
              .body = std::move(list),
              .verify = {.area = area.name}};
}

}  // namespace decant
