#include "run/owner_calls.hpp"

#include <fmt/core.h>

#include <set>

#include "base/text.hpp"
#include "interpret/interpreter.hpp"
#include "language/messages.hpp"
#include "rows/site.hpp"
#include "run/manage/managed.hpp"
#include "run/site_texts.hpp"
#include "run/unmet_groups.hpp"
#include "search/catalogue.hpp"
#include "spec/page_file.hpp"
#include "trail/lessons.hpp"

namespace decant {
namespace {

constexpr std::chrono::days kFiguresSpan{30};
/// Each costs a pass of the encoder, the first time.
constexpr int64_t kMostWordingsGrouped = 300;
constexpr size_t kMostOtherWordings = 4;
/// The cosine to a shape's closest sentence at which teaching it so is offered.
constexpr float kWorthGuessing = 0.4F;

Result<Value> figures_report(DataHandle& data, const Record& /*with*/) {
  const Locale& locale = data.run().spec->business.locale;
  const Date today = locale.date_at(data.run().now);
  const Instant since = locale.instant_of(today - kFiguresSpan + std::chrono::days(1));
  std::map<Date, Typing> days;
  Typing all;
  for (const Typing& some : TRY(typing_since(data.connection(), since))) {
    for (Typing* sum : {&all, &days[locale.date_at(some.from)]}) {
      sum->sentences += some.sentences;
      sum->unmet += some.unmet;
    }
  }
  if (days.empty()) {
    return Array();
  }
  Array items;
  for (Date day = std::min(days.begin()->first, today - std::chrono::days(6)); day <= today;
       day += std::chrono::days(1)) {
    items.emplace_back(Record{{"day", date_text(day)},
                              {"understood", days[day].sentences - days[day].unmet},
                              {"unmet", days[day].unmet}});
  }
  const auto fact = [](const std::string& label, const Value& value) {
    return Record{{"label", label}, {"value", value}};
  };
  const Array facts{
      fact(message(locale, "owner.conversations"), TRY(count_speakers(data.connection(), since))),
      fact(message(locale, "owner.sentences"), all.sentences),
      fact(message(locale, "owner.share"),
           fmt::format("{}%", 100 * (all.sentences - all.unmet) / all.sentences))};
  return Record{{"items", items}, {"facts", facts}};
}

/// Those that have since been taught, or made the title of a page.
Result<> drop_settled(DataHandle& data, std::vector<UnmetWording>& wordings) {
  const Spec& spec = *data.run().spec;
  std::set<std::string> settled;
  for (const StoredLesson& lesson : TRY(read_lessons(data.connection()))) {
    settled.insert(lesson_key(lesson.sentence));
  }
  Strings said;
  std::ranges::transform(wordings, std::back_inserter(said), &UnmetWording::said);
  for (const Entity& entity : spec.entities) {
    Rows pages(data.connection(), spec, entity, data.viewer());
    for (const Record& page : entity.holds_pages && !said.empty()
                                  ? TRY(pages.list({{{entity.title, said}}}))
                                  : std::vector<Record>()) {
      settled.insert(lesson_key(page[entity.title].text()));
    }
  }
  std::erase_if(wordings,
                [&](const UnmetWording& one) { return settled.contains(lesson_key(one.said)); });
  return {};
}

/// Null if none is near.
const Shape* likeliest_shape(const Interpreter& interpreter, const std::string& sentence,
                             bool by_staff) {
  const Scores scores = interpreter.interpret(sentence, {}).scores;
  const Shape* best = nullptr;
  float most = 0;
  for (size_t at = 0; at < scores.size(); ++at) {
    const Shape* shape = interpreter.candidates()[at].shape;
    const float fit = scores[at].closest + scores[at].vote;
    if (shape && !shape->is_area && (by_staff || !shape->for_staff) &&
        scores[at].closest >= kWorthGuessing && fit > most) {
      best = shape;
      most = fit;
    }
  }
  return best;
}

Result<Value> unmet_report(DataHandle& data, const Record& with) {
  const Run& run = data.run();
  const bool by_staff = with["byStaff"].truthy();
  std::vector<UnmetWording> wordings =
      TRY(unmet_wordings(data.connection(), kMostWordingsGrouped, by_staff));
  TRY(drop_settled(data, wordings));
  Array items;
  for (const UnmetGroup& group :
       wordings.empty() ? std::vector<UnmetGroup>()
                        : group_unmet(std::move(wordings), run.catalogue->meanings())) {
    if (std::ssize(items) == limit_in(with, kPageSize)) {
      break;
    }
    const UnmetWording& lead = group.wordings[0];
    Strings others;
    for (size_t at = 1; at < std::min(group.wordings.size(), kMostOtherWordings + 1); ++at) {
      others.push_back("“" + group.wordings[at].said + "”");
    }
    Record item{
        {"title", lead.said},
        {"area", lead.area},
        {"times", group.times},
        {"last", timestamp_text(std::ranges::max(group.wordings, {}, &UnmetWording::last).last)},
        {"also", join(others, ", ")}};
    if (const Shape* guess = likeliest_shape(*run.interpreter, lead.said, by_staff)) {
      item.merge({{"_guess", guess->name}, {"_guessed", guess->asks}});
    }
    items.emplace_back(std::move(item));
  }
  data.count_rows(items.size());
  return items;
}

Result<Value> lessons_report(DataHandle& data, const Record& /*with*/) {
  Array items;
  for (const StoredLesson& lesson : TRY(read_lessons(data.connection()))) {
    const Shape* shape = data.run().spec->shape(lesson.shape);
    const std::string means = shape ? shape->asks
                              : lesson.shape == kUnsupportedLesson
                                  ? data.run().spec->message("owner.unsupported")
                                  : lesson.shape;
    items.emplace_back(
        Record{{"title", lesson.sentence}, {"means", means}, {"at", timestamp_text(lesson.at)}});
  }
  return items;
}

Result<Value> speakers_report(DataHandle& data, const Record& with) {
  Array items;
  for (const Speaker& speaker :
       TRY(latest_speakers(data.connection(), limit_in(with, kPageSize)))) {
    items.emplace_back(Record{{"id", speaker.visitor},
                              {"title", speaker.last_said},
                              {"last", timestamp_text(speaker.last)},
                              {"sentences", speaker.sentences},
                              {"unmet", speaker.unmet}});
  }
  return items;
}

Result<Value> look_report(DataHandle& data, const Record& /*with*/) {
  const Business& business = data.run().spec->as_written().business;
  const SiteEdits edits = TRY(read_site_edits(data.connection(), *data.run().spec));
  return Record{{"title", business.name},
                {"text", business.tagline},
                {"image", edits.look["logo"].truthy() ? edits.look["logo"] : business.logo},
                {"_colour", edits.look["colour"]},
                {"_changed", !edits.look.empty()}};
}

Result<Value> pages_report(DataHandle& data, const Record& /*with*/) {
  const Spec& spec = data.run().spec->as_written();
  const SiteEdits edits = TRY(read_site_edits(data.connection(), spec));
  Array items;
  for (const std::vector<Shape>* shapes : {&spec.shapes, &spec.pages}) {
    for (const Shape& shape : *shapes) {
      if (shape.page) {
        const Value& text = edits.texts[shape.address->path];
        items.emplace_back(
            Record{{"title", shape.page->title},
                   {"href", shape.address->path},
                   {"reworded", text.truthy()},
                   {"_source", text.truthy() ? text : std::string(trim(shape.page->source))}});
      }
    }
  }
  return items;
}

Result<Value> changes_report(DataHandle& data, const Record& with) {
  const Spec& spec = *data.run().spec;
  const int64_t size = data.run().page_size > 0 ? data.run().page_size : kTableRows;
  const ChangesWanted wanted{
      .who = with["who"].text(),
      .limit = size,
      .offset = (std::clamp<int64_t>(with["page"].integer(), 1, INT32_MAX) - 1) * size};
  Strings everything;
  std::ranges::transform(spec.entities, std::back_inserter(everything), &Entity::name);
  Titles titles(data.connection(), spec, {.reach = {true, true}, .staff = true}, everything);
  Array items;
  for (const LoggedChange& change : TRY(logged_changes(data.connection(), spec, wanted))) {
    const Entity* entity = spec.entity(change.entity);
    const Strings lines =
        entity ? TRY(differences_in(titles, *entity, change.was, change.became)) : Strings();
    items.emplace_back(Record{
        {"title",
         fmt::format("{} {}: {}", spec.message("manage.logged", {{"action", action_of(change)}}),
                     entity ? entity->noun : change.entity, change.title)},
        {"change", join(lines, "; ")},
        {"who", change.signature.who},
        {"at", timestamp_text(change.signature.at)},
        {"entity", change.entity},
        {"row", change.row},
        {"old", change.was},
        {"new", change.became}});
  }
  return Record{
      {"items", items}, {"total", TRY(count_changes(data.connection(), wanted))}, {"size", size}};
}

}  // namespace

OwnerReport owner_report(std::string_view name) {
  static const std::map<std::string_view, OwnerReport> reports{
      {"trail.figures", figures_report},    {"trail.unmet", unmet_report},
      {"trail.lessons", lessons_report},    {"trail.visitors", speakers_report},
      {"site.look", look_report},           {"site.pages", pages_report},
      {"log.changes", changes_report},      {"site.texts", texts_report},
      {"site.checkText", check_translation}};
  const auto found = reports.find(name);
  return found == reports.end() ? nullptr : found->second;
}

Result<> change_lesson(DataHandle& data, Transaction& transaction, bool teaches,
                       const Record& with) {
  const std::string& sentence = with["sentence"].text();
  const std::string& meaning = with["meaning"].text();
  if (!data.viewer().reach.across) {
    return Error{"outside_data",
                 "what is taught holds for every visitor: declare \"across\": true"};
  }
  if (!teaches) {
    return TRY(remove_lesson(transaction, sentence))
               ? Result<>()
               : Error{"refused", data.run().spec->message("owner.not_taught")};
  }
  if (sentence.empty() ||
      (meaning != kUnsupportedLesson && !named(data.run().spec->shapes, meaning))) {
    return Error{"invalid",
                 R"(trail.teach takes a "sentence", and a shape's name as its "meaning")"};
  }
  return store_lesson(transaction, {sentence, meaning, data.run().now});
}

}  // namespace decant
