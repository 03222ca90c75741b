// Words that only change the question on screen: "in blue", "cheaper", "what about last month".
#include "base/text.hpp"
#include "resolve/binding.hpp"
#include "resolve/reading.hpp"
#include "resolve/row_finder.hpp"
#include "search/catalogue.hpp"
#include "search/terms.hpp"

namespace decant {

namespace {

/// "Any colour" and "no price limit" take a filter away.
void lift_filters(Binding& binding) {
  const Sentence& sentence = binding.sentence;
  for (const Field& field : binding.shape.input) {
    Strings wordings = wordings_of(field);
    if (field.type.kind == Type::Kind::money) {
      std::ranges::copy("needs.money"_words.entries(), std::back_inserter(wordings));
    }
    const Strings path = split(field.facet, '.');
    if (const Entity* entity = binding.sources.spec.entity(path[0])) {
      const Field* facet = named(entity->fields, path.back());
      wordings.insert(wordings.end(), facet->aliases.begin(), facet->aliases.end());
    }
    for (size_t at = 1; at < sentence.size(); ++at) {
      const size_t lead = sentence.phrase_before(at, "needs.lifting"_words);
      const size_t end = at + sentence.wording_at(at, wordings);
      if (lead > 0 && end > at && !binding.out.said.contains(field.name)) {
        binding.take({at - lead, end + sentence.phrase_at(end, "needs.lifted"_words)});
        if (binding.known.contains(field.name)) {
          binding.out.said.set(field.name, nullptr);
        }
      }
    }
  }
}

void turn_page(Binding& binding) {
  const Field* page = named(binding.shape.input, "page");
  const int64_t now = std::max<int64_t>(binding.known["page"].integer(), 1);
  for (size_t at = 0; page && binding.out.said.empty() && at < binding.sentence.size(); ++at) {
    const size_t on = binding.sentence.phrase_at(at, "needs.next_page"_words);
    const size_t back = binding.sentence.phrase_at(at, "needs.previous_page"_words);
    // "Show me more" of a lone row is not about pages.
    if (on + back > 0 && !binding.sentence.says_any("needs.about"_words)) {
      binding.set(*page, std::max<int64_t>(now + (on > 0 ? 1 : -1), 1), {at, at + on + back});
    }
  }
}

/// A new bound that the old opposite one leaves no room for replaces it.
void drop_crossed_bounds(Binding& binding) {
  for (const Field& least : binding.shape.input) {
    const std::string most = "max" + least.name.substr(std::min<size_t>(3, least.name.size()));
    Record after = binding.known;
    after.merge(binding.out.said);
    if (least.name.starts_with("min") && after[least.name].is_number() && after[most].is_number() &&
        after[least.name].number() >= after[most].number() &&
        binding.out.said.contains(most) != binding.out.said.contains(least.name)) {
      binding.out.said.set(binding.out.said.contains(most) ? least.name : most, nullptr);
    }
  }
}

/// "The kids' one", where no row has the word: the row on screen that a search for it leads with.
Result<Resolution> likest_on_screen(const Binding& binding, const Entity& entity,
                                    const Referent& referent, const RowFinder& finder) {
  const Sources& sources = binding.sources;
  const size_t word = referent.pointer->from - 1;
  if (referent.name || !binding.sentence.is_content(word) || !referent.facets.empty() ||
      binding.sentence[referent.to] == "needs.features"_words.entries()[0]) {
    return Resolution();
  }
  const Found found =
      TRY(sources.catalogue.search(sources.connection, entity, sources.situation.viewer,
                                   binding.sentence[word], {{{"id", finder.lead()}}, {}, 1}));
  const Strings ids = ids_of(found.items.empty() ? found.suggestions : found.items);
  return !ids.empty() && has(finder.lead(), ids[0]) ? Resolution{{ids[0]}, true} : Resolution();
}

/// "Not the first one" excludes that row by its title.
Result<Strings> take_refused_places(Binding& binding, const Field& search) {
  const Entity& entity = *binding.sources.spec.entity(search.searches);
  Strings exclusions;
  for (const Referent& referent : find_referents(binding.findings, {}, binding.scope)) {
    if (!referent.refusal || referent.refusal->kind == Refusal::Kind::statement) {
      continue;
    }
    const RowFinder finder = TRY(RowFinder::of(binding.findings, entity, {}));
    const bool is_described = referent.pointer->kind == Pointer::Kind::described;
    if (is_described &&
        binding.sources.role_of(entity.name, binding.sentence[referent.pointer->from - 1]) >
            Role::none) {
      continue;
    }
    const Resolution found = is_described ? TRY(likest_on_screen(binding, entity, referent, finder))
                                          : TRY(finder.resolve(referent));
    const Query query{{{"id", found.ids}}};
    for (const Record& row :
         found.certain ? TRY(binding.sources.rows(entity).list(query)) : std::vector<Record>()) {
      Strings words = terms_of(row["_title"].text());
      std::erase_if(words, is_stop_word);
      exclusions.push_back("search.excluding"_words.entries()[0] + " " + join(words, " "));
      binding.take(referent.refusal->whole);
    }
  }
  return exclusions;
}

/// "No candles, though" keeps the search and leaves them out. Remarks around it do not count, but
/// "I don't want the cedar candle" says something of that one row.
Result<> add_exclusions(Binding& binding) {
  const Field* search = search_argument(binding.shape);
  const Findings& findings = binding.findings;
  const auto is_about_a_row = [&](const Refusal& refusal) {
    return refusal.kind == Refusal::Kind::statement &&
           find_phrase(binding.sentence, refusal, "grammar.definite"_words) &&
           !binding.sentence.is(refusal.whole.from, "refusals.skipping"_words);
  };
  if (!search || std::ranges::any_of(findings.refusals, is_about_a_row)) {
    return {};
  }
  Strings parts = TRY(take_refused_places(binding, *search));
  std::ranges::move(take_exclusions(binding, *search), std::back_inserter(parts));
  if (parts.empty()) {
    return {};
  }
  if (const std::string& text = binding.known[search->name].text(); !text.empty()) {
    parts.insert(parts.begin(), text);
  }
  binding.set(*search, join(parts, ", "), {});
  for (size_t at = 0; at < binding.sentence.size(); ++at) {
    const Span clause = clause_around(binding.sentence, at);
    const bool is_remark = binding.sentence.is(clause.from, "needs.tellers"_words) ||
                           binding.sentence.is(clause.from, "refusals.too"_words) ||
                           binding.sentence.is(clause.from, "needs.remarks"_words);
    if (is_remark && !find_phrase(binding.sentence, clause, "needs.asking"_words) &&
        !find_phrase(binding.sentence, clause, "needs.may_ask"_words)) {
      binding.take(clause);
    }
  }
  return {};
}

/// "Only the insulated ones" adds a word to the search.
void add_description(Binding& binding) {
  const Field* search = search_argument(binding.shape);
  for (const Pointer& pointer : binding.findings.pointers) {
    const Span word{pointer.from - 1, pointer.from};
    if (search && pointer.kind == Pointer::Kind::described && binding.is_free(word) &&
        binding.sentence.is_content(word.from) &&
        binding.sources.role_of(search->searches, binding.sentence[word.from]) > Role::none) {
      const std::string text =
          binding.sentence.quote(word) + " " + binding.value_of(*search).text();
      binding.set(*search, trim(text), word);
    }
  }
}

}  // namespace

void carry_on(Binding& binding) {
  const Situation& situation = binding.sources.situation;
  const Record& said = binding.out.said;
  if (binding.is_write() || binding.shape.name != situation.last_shape || said.empty()) {
    return;
  }
  const auto only_narrows = [&](const Record::Entry& entry) {
    using enum Type::Kind;
    const Field& field = *named(binding.shape.input, entry.first);
    return has(std::array{money, integer, date, daterange, time}, field.type.kind);
  };
  const Field* search = search_argument(binding.shape);
  const bool has_text = search && said.contains(search->name);
  const bool only_excludes =
      has_text && said.size() == 1 &&
      said[search->name].text().starts_with("search.excluding"_words.entries()[0] + " ");
  const auto only_refuses = [](const Record::Entry& entry) {
    return entry.second.record().contains("not");
  };
  const bool keeps_days = binding.sentence.says_any("refusals.only"_words) && has_text &&
                          std::ranges::any_of(situation.last_args, [](const Record::Entry& entry) {
                            return entry.second.record().contains("from");
                          });
  binding.out.refines =
      binding.sentence.is(0, "needs.additions"_words) || keeps_days || only_excludes ||
      (std::ranges::all_of(said, only_refuses) && !sounds_like_request(binding.sentence.text())) ||
      (std::ranges::all_of(said, only_narrows) && !binding.sentence.says_any("rows.all"_words));
  if (only_excludes && situation.last_args[search->name].truthy()) {
    binding.out.said.set(
        search->name, situation.last_args[search->name].text() + ", " + said[search->name].text());
  }
  // A whole request for other dates or another party keeps the rest, but not the wish.
  const auto is_sum = [](const Record::Entry& entry) { return entry.second.is<Money>(); };
  if (binding.out.refines && search && !has_text && std::ranges::none_of(said, only_refuses) &&
      std::ranges::none_of(said, is_sum) && !binding.sentence.is(0, "needs.additions"_words) &&
      situation.last_args.contains(search->name)) {
    binding.out.said.set(search->name, nullptr);
  }
  binding.known = situation.last_args;
  if (binding.out.refines) {
    drop_crossed_bounds(binding);
  }
}

Result<std::optional<Arguments>> Reading::refinement(bool amid_chatter) const {
  const Situation& situation = all_->sources.situation;
  const Shape* shape = all_->sources.spec.shape(situation.last_shape);
  if (!shape || shape->effect != Effect::read) {
    return std::nullopt;
  }
  const Findings findings = limited_to(*all_, vocabulary_of(*shape));
  const Sentence& sentence = findings.sentence;
  // "The blue one" picks a row, where "the blue ones" narrows the list.
  const bool follows_on =
      find_phrase(sentence, {0, sentence.size()}, "needs.about_phrases"_words) ||
      sentence.is(0, "grammar.and"_words);
  const bool picks = std::ranges::any_of(findings.pointers, [&](const Pointer& pointer) {
    return sentence[pointer.to - 1] == "grammar.one"_words.entries()[0] && !follows_on &&
           findings.amounts.empty() && !findings.refusal_of(pointer);
  });
  // After a search that found nothing, "anything in blue?" gives up on it.
  const bool starts_anew =
      situation.screen.empty() && (sentence.says_any("needs.anew"_words) ||
                                   sentence.phrase_at(0, "requests.opening"_words) > 0);
  const bool names_another =
      amid_chatter && std::ranges::any_of(all_->names, [&](const Name& name) {
        return name.solid && !name.titled.empty() && !findings.refusal_of(name);
      });
  const bool takes =
      find_phrase(sentence, {0, sentence.size()}, "needs.taking"_words).has_value() &&
      !sentence.says_any("grammar.question_words"_words) && findings.facets.empty();
  if (picks || starts_anew || names_another || takes) {
    return std::nullopt;
  }
  Binding binding(findings, *shape, {0, sentence.size()});
  binding.known = situation.last_args;
  binding.assumes = false;
  TRY(bind_values(binding));
  lift_filters(binding);
  if (follows_on || !findings.refusals.empty()) {
    bind_choices_by_meaning(binding);
  }
  TRY(add_exclusions(binding));
  add_description(binding);
  turn_page(binding);
  drop_crossed_bounds(binding);
  const bool changes_subject = std::ranges::any_of(shape->input, [&](const Field& field) {
    return field.type.kind == Type::Kind::reference && field.type.required() &&
           binding.out.said.contains(field.name);
  });
  const auto is_unused = [&](const Amount& amount) { return binding.is_free(amount); };
  if (binding.out.said.empty() || !binding.out.unclear.empty() || !binding.dates.empty() ||
      (!amid_chatter && !binding.leaves_only("needs.refining"_words)) ||
      (changes_subject && !follows_on) || std::ranges::any_of(findings.amounts, is_unused)) {
    return std::nullopt;
  }
  binding.out.refines = true;
  return std::move(binding.out);
}

}  // namespace decant
