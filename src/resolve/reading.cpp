#include "resolve/reading.hpp"

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "language/dates.hpp"
#include "language/party.hpp"
#include "language/times.hpp"
#include "resolve/actions.hpp"
#include "resolve/changes.hpp"
#include "resolve/labels.hpp"
#include "resolve/referents.hpp"
#include "search/terms.hpp"

namespace decant {

namespace {

/// Keeps the first of any two that overlap.
class Mentions {
 public:
  explicit Mentions(const Sentence& sentence) : sentence_(sentence) {}

  void add(Mention::Kind kind, Span span, std::string entity = {}) {
    const size_t begin = sentence_.word(span.from).begin;
    const size_t end = sentence_.word(span.to - 1).end;
    const auto overlaps = [&](const Mention& other) {
      return begin < other.end && other.begin < end;
    };
    if (std::ranges::none_of(all_, overlaps)) {
      all_.push_back({kind, begin, end, std::move(entity)});
    }
  }

  std::vector<Mention> in_order() && {
    std::ranges::sort(all_, {}, &Mention::begin);
    return std::move(all_);
  }

 private:
  const Sentence& sentence_;
  std::vector<Mention> all_;
};

/// "Rain jackets" is a kind of thing, even where there is only one. "Two rain jackets" is that one.
bool is_bare_plural(const Findings& found, const Name& name) {
  const Sentence& sentence = found.sentence;
  const std::string& last = sentence[name.to - 1];
  return singular(last) != last && !sentence.is(name.from - 1, "rows.singling"_words) &&
         std::ranges::count(found.amounts, name.from, &Amount::to) == 0;
}

/// Longest first, and of equals the entity that is searched. Hidden rows name nothing.
Result<> add_names(const Findings& found, bool several_words, Mentions& mentions) {
  std::vector<Name> names = found.names;
  std::erase_if(names, [&](const Name& name) { return (name.size() > 1) != several_words; });
  const auto is_searched = [&](const Name& name) {
    return !found.sources.spec.entity(name.entity)->search.empty();
  };
  std::ranges::stable_sort(names, std::greater(), [&](const Name& name) {
    return std::pair(is_searched(name), name.size());
  });
  for (const Name& name : names) {
    Rows rows = found.sources.rows(*found.sources.spec.entity(name.entity));
    const Strings& ids = name.titled.empty() ? name.labelled : name.titled;
    const int64_t visible = TRY(rows.count({{"id", ids}}));
    const bool singles_out = visible == 1 && name.solid &&
                             (name.whole || (name.size() > 1 && !is_bare_plural(found, name)));
    if (visible > 0 && (singles_out || is_searched(name))) {
      mentions.add(singles_out ? Mention::Kind::row : Mention::Kind::catalogue, name, name.entity);
    }
  }
  return {};
}

Result<std::vector<Mention>> mentions_of(const Findings& found) {
  using Kind = Mention::Kind;
  const Sentence& sentence = found.sentence;
  const Sources& sources = found.sources;
  Mentions mentions(sentence);
  for (size_t at = 0; at < sentence.size(); ++at) {
    if (sentence.is(at, Word::Kind::email)) {
      mentions.add(Kind::email, {at, at + 1});
    }
  }
  TRY(add_names(found, true, mentions));
  for (const When& when : find_dates(sentence, {sources.locale(), sources.today()})) {
    mentions.add(Kind::date, when);
  }
  for (const Hour& hour : find_times(sentence, sources.locale(), false)) {
    mentions.add(Kind::time, hour);
  }
  const std::vector<Listed>& screen = sources.situation.screen;
  for (const Pointer& pointer : found.pointers) {
    if (!screen.empty() || pointer.kind == Pointer::Kind::place) {
      mentions.add(Kind::on_screen, pointer, screen.empty() ? "" : screen[0].entity);
    }
  }
  for (const Amount& amount : found.amounts) {
    mentions.add(amount.is_money ? Kind::money : Kind::number, amount);
  }
  for (const FacetWord& facet : found.facets) {
    mentions.add(Kind::facet, facet, facet.entity);
  }
  TRY(add_names(found, false, mentions));
  return std::move(mentions).in_order();
}

const std::string& persona_of(const Spec& spec, const Situation& situation) {
  return situation.persona.empty() ? spec.newcomer() : situation.persona;
}

/// The entities that the visitor can read through some shape.
Strings readable_by(const Spec& spec, const Situation& situation) {
  std::set<std::string> entities;
  for (const Shape& shape : spec.shapes) {
    if (shape.allows(persona_of(spec, situation))) {
      const Strings its = vocabulary_of(shape);
      entities.insert(its.begin(), its.end());
    }
  }
  for (const Entity& entity : spec.entities) {
    if (entity.holds_pages) {
      entities.erase(entity.name);
    }
  }
  return {entities.begin(), entities.end()};
}

/// "The same in green" starts from what was last spoken of.
void start_from_focus(Binding& binding) {
  const Record& focus = binding.sources.situation.focus;
  if (!binding.is_write() || !binding.sentence.says_any("grammar.same"_words)) {
    return;
  }
  for (const Field& field : binding.shape.input) {
    const Entity* entity = binding.sources.spec.entity(field.type.entity);
    if (focus.contains(field.name) && (!field.facet.empty() || (entity && !entity->owned))) {
      binding.known.set(field.name, focus[field.name]);
    }
  }
}

/// A day, a time or a name that is said once holds for every item: "a fern and two pots for
/// Friday".
void share_between_items(const Shape& shape, std::vector<Arguments>& items) {
  using enum Type::Kind;
  for (const Field& field : shape.input) {
    const auto has_it = [&](const Arguments& item) { return item.said.contains(field.name); };
    if ((holds_name(field) || has(std::array{date, daterange, time, email}, field.type.kind)) &&
        field.type.required() && std::ranges::count_if(items, has_it) == 1) {
      const Value value = std::ranges::find_if(items, has_it)->said[field.name];
      for (Arguments& item : items) {
        item.said.set(field.name, value);
      }
    }
  }
}

/// "For the same day" is the one last spoken of.
void take_same_day(Binding& binding) {
  const Record& focus = binding.sources.situation.focus;
  for (const auto& [kind, list] : {std::pair(Type::Kind::date, &"changes.same_day"_words),
                                   {Type::Kind::time, &"changes.same_time"_words}}) {
    const auto words = find_phrase(binding.sentence, binding.scope, *list);
    for (const Field* field : words ? binding.open(kind) : Fields()) {
      if (field->type.required() && focus.contains(field->name)) {
        binding.set(*field, focus[field->name], *words);
      }
    }
  }
}

/// "What else is free those nights?"
void take_same_days(Binding& binding) {
  const Record& focus = binding.sources.situation.focus;
  const auto words = find_phrase(binding.sentence, binding.scope, "changes.same_days"_words);
  for (const Field* field : words ? binding.open(Type::Kind::daterange) : Fields()) {
    // To a change, they are the days that the row has.
    if (focus.contains(field->name) && (!binding.is_write() || field->type.required())) {
      binding.set(*field, focus[field->name], *words);
    }
  }
}

/// The ages in "two children (5 and 8)" describe no row.
void drop_bare_numbers(Binding& binding) {
  const Field* search = search_argument(binding.shape);
  const Sentence text(search ? binding.out.said[search->name].text() : "");
  size_t at = 0;
  while (at < text.size() && (text.is(at, Word::Kind::digits) || !text.is_content(at))) {
    ++at;
  }
  if (at > 0 && at == text.size() && binding.sentence.says_any("roles.children"_words)) {
    binding.out.said.erase(search->name);
  }
}

/// "The same price for the tote", after a write of that shape.
void take_same_number(Binding& binding) {
  const Situation& situation = binding.sources.situation;
  const auto same = find_phrase(binding.sentence, binding.scope, "grammar.same"_words);
  for (const Field& field : binding.shape.input) {
    const Value& last = situation.focus[field.name];
    const bool is_named = same && (binding.sentence.wording_at(same->to, wordings_of(field)) > 0 ||
                                   binding.sentence.is(same->to, "changes.same_number"_words));
    if (is_named && situation.last_write == binding.shape.name &&
        (last.is_number() || last.is<Money>()) && !binding.out.said.contains(field.name)) {
      binding.set(field, last, *same);
    }
  }
}

/// The row that the visitor has put aside, or the one of their own on screen that the words point
/// at.
Result<std::optional<Record>> row_to_go_by(const Binding& binding, const Field& subject) {
  const Sources& sources = binding.sources;
  const std::vector<Listed>& screen = sources.situation.screen;
  for (const Entity& entity : sources.spec.entities) {
    const Field* link = entity.owned ? entity.link_to(subject.type.entity) : nullptr;
    const bool is_shown = !screen.empty() && screen[0].entity == entity.name &&
                          screen[0].ids.size() == 1 && !binding.findings.pointers.empty();
    if (link && (is_shown || "requests.tentative"_words.has(entity.name)) &&
        binding.out.said.contains(subject.name)) {
      // "The loft for those dates" goes by a row of another thing.
      const bool is_for_another =
          find_phrase(binding.sentence, binding.scope, "changes.same_days"_words).has_value();
      Record where =
          is_for_another ? Record() : Record{{link->name, binding.out.said[subject.name]}};
      where.merge(is_shown ? Record{{"id", screen[0].ids[0]}} : Record());
      if (const auto rows = TRY(sources.rows(entity).list({where, {}, 2})); rows.size() == 1) {
        return rows[0];
      }
    }
  }
  return std::nullopt;
}

/// Booking a room that is held is for the hold's days and party.
Result<> take_from_own_row(Binding& binding) {
  const auto& input = binding.shape.input;
  const bool takes_row = binding.is_write() && !input.empty() && !input[0].type.entity.empty();
  const Record row =
      (takes_row ? TRY(row_to_go_by(binding, input[0])) : std::nullopt).value_or(Record());
  for (const Field& field : input) {
    // The row's own name is its title, and not the visitor's.
    if (field.type.required() && !is_open_text(field) && !binding.out.said.contains(field.name) &&
        row[field.name].truthy() && !binding.sources.situation.draft_args.contains(field.name)) {
      binding.out.said.set(field.name, row[field.name]);
    }
  }
  return {};
}

Result<> bind_request(Binding& binding) {
  start_from_focus(binding);
  take_action(binding);
  if (binding.is_write()) {
    TRY(bind_labelled(binding));
    TRY(bind_address_in_request(binding));
  }
  TRY(bind_values(binding));
  take_same_day(binding);
  take_same_days(binding);
  bind_person(binding);
  bind_choices_by_meaning(binding);
  bind_search(binding);
  drop_bare_numbers(binding);
  bind_message(binding);
  take_same_number(binding);
  TRY(take_from_own_row(binding));
  TRY(report_leftovers(binding));
  carry_on(binding);
  return {};
}

}  // namespace

Result<Reading> Reading::of(std::string_view text, const Spec& spec, Catalogue& catalogue,
                            const Encoder& encoder, const Situation& situation,
                            Connection& connection) {
  auto all = std::make_shared<const Findings>(
      TRY(find_all(text, {spec, catalogue, encoder, situation, connection})));
  std::vector<Mention> mentions = TRY(mentions_of(limited_to(*all, readable_by(spec, situation))));
  return Reading(std::move(all), std::move(mentions));
}

Result<Arguments> Reading::arguments_for(const Shape& shape,
                                         const std::vector<Example::Mark>& tagged) const {
  const Findings findings = limited_to(*all_, vocabulary_of(shape));
  std::vector<Arguments> all;
  for (const NamedItem& item : TRY(items_for(findings, shape, {0, findings.sentence.size()}))) {
    Binding binding(findings, shape, item.scope);
    binding.tagged = tagged;
    binding.borrowed = item.borrowed;
    TRY(bind_request(binding));
    // "Two of the first three" is two of each. What was worked out from one row is not another's.
    const std::vector<Arguments> others = std::exchange(binding.out.more, {});
    all.push_back(binding.out);
    for (const Arguments& other : others) {
      Record said = binding.is_relative ? Record() : binding.out.said;
      for (const Field& field : shape.input) {
        if (field.type.kind == Type::Kind::reference && field.type.optional) {
          said.erase(field.name);
        }
      }
      said.merge(other.said);
      all.push_back({std::move(said)});
    }
  }
  share_between_items(shape, all);
  Arguments first = std::move(all[0]);
  first.more.assign(all.begin() + 1, all.end());
  return first;
}

Result<Reading::RowChange> Reading::change_by(const Shape& shape) const {
  const Entity* entity =
      shape.input.empty() ? nullptr : all_->sources.spec.entity(shape.input[0].type.entity);
  if (shape.effect != Effect::write || !entity || !entity->owned) {
    return RowChange::none;
  }
  const Findings findings = limited_to(*all_, vocabulary_of(shape));
  Binding binding(findings, shape, {0, findings.sentence.size()});
  TRY(bind_request(binding));
  const Arguments& out = binding.out;
  if (!out.said.contains(shape.input[0].name) || out.said.size() < 2 || !out.unclear.empty() ||
      !out.unexplained.empty()) {
    return RowChange::none;
  }
  const Sentence& sentence = findings.sentence;
  if (binding.is_relative) {
    Binding fresh(findings, shape, binding.scope);
    const auto offset = free_offset(fresh, true);
    return offset && offset->stretch < 0 ? RowChange::shortening : RowChange::relative;
  }
  if (find_phrase(sentence, binding.scope, "changes.corrective"_words) &&
      all_->sources.situation.draft_shape.empty()) {
    return RowChange::corrective;
  }
  for (size_t at = 0; at < sentence.size(); ++at) {
    if (sentence.is(at - 1, "grammar.possessives"_words) && sentence.is_content(at) &&
        is_shapes_word(shape, sentence[at]) &&
        !find_party(sentence, {at - 1, sentence.size()}, all_->sources.locale()) &&
        !find_phrase(sentence, binding.scope, "changes.further"_words)) {
      return RowChange::possessive;
    }
  }
  return RowChange::outright;
}

Result<std::optional<ShapeRequest>> Reading::search_by_title() const {
  const Sources& sources = all_->sources;
  for (const Shape& shape : sources.spec.shapes) {
    const Field* search = search_argument(shape);
    if (!search || !shape.classify || !shape.allows(persona_of(sources.spec, sources.situation))) {
      continue;
    }
    const Arguments arguments = TRY(arguments_for(shape));
    for (const Name& name : all_->names) {
      if (name.entity == search->searches && name.solid && !name.titled.empty() &&
          arguments.said[search->name] == Value(all_->sentence.quote(name)) &&
          TRY(sources.rows(*sources.spec.entity(name.entity)).count({{"id", name.titled}})) > 0) {
        return ShapeRequest{shape.name, arguments, 0, all_->sentence.text().size()};
      }
    }
  }
  return std::nullopt;
}

std::vector<Name> Reading::names_of(const std::string& entity) const {
  std::vector<Name> names = all_->names;
  std::erase_if(names, [&](const Name& name) { return name.entity != entity; });
  return names;
}

std::optional<RowAction> Reading::picked() const {
  const Sources& sources = all_->sources;
  const auto& actions = sources.situation.actions;
  const Shape* shape = actions.empty() ? nullptr : sources.spec.shape(actions[0].shape);
  if (!shape) {
    return std::nullopt;
  }
  const Findings findings = limited_to(*all_, vocabulary_of(*shape));
  const Sentence& sentence = findings.sentence;
  Binding binding(findings, *shape, {0, sentence.size()});
  const RowAction* action = take_action(binding);
  for (size_t at = 0; at < sentence.size(); ++at) {
    binding.take({at, is_stop_word(sentence[at]) ? at + 1 : at});
  }
  const bool asks = sentence.is(0, "grammar.question_words"_words) &&
                    sentence.phrase_at(0, "needs.about_phrases"_words) == 0;
  return action && !asks && binding.leaves_only("rows.choosing"_words) ? std::optional(*action)
                                                                       : std::nullopt;
}

}  // namespace decant
