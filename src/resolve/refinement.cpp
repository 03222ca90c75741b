// Words that only change the question on screen: "in blue", "cheaper", "what about last month".
#include "base/text.hpp"
#include "resolve/binding.hpp"
#include "resolve/reading.hpp"

namespace decant {

namespace {

constexpr std::string_view kRefining =
    "a about actually also an and any anything are as at available bit but by can come could do "
    "does even filter first for from got have hmm how i id if in instead is it just keep let lets "
    "like little make maybe me much narrow no now of ok okay on ones only or please pls prefer "
    "price rather same see show slightly so some something sort sorted still than thanks that "
    "thats the them then there these they theyre those to too try want well what which with would "
    "you down we were us will be";

/// "Any colour" and "no price limit" take a filter away.
void lift_filters(Binding& binding) {
  const Sentence& sentence = binding.sentence;
  for (const Field& field : binding.shape.input) {
    Strings wordings = wordings_of(field);
    if (field.type.kind == Type::Kind::money) {
      wordings.insert(wordings.end(), {"price", "budget"});
    }
    const Strings path = split(field.facet, '.');
    if (const Entity* entity = binding.sources.spec.entity(path[0])) {
      const Field* facet = named(entity->fields, path.back());
      wordings.insert(wordings.end(), facet->aliases.begin(), facet->aliases.end());
    }
    for (size_t at = 1; at < sentence.size(); ++at) {
      const size_t lead = sentence.phrase_before(
          at,
          "any|all|every|whatever|no|forget the|remove the|drop the|ignore the|never mind the|"
          "regardless of");
      const size_t end = at + sentence.wording_at(at, wordings);
      if (lead > 0 && end > at && !binding.out.said.contains(field.name)) {
        binding.take({at - lead, end + sentence.phrase_at(end, "limit|filter|is fine|will do")});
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
    const size_t on = binding.sentence.phrase_at(at, "more|more results|next|next page|the rest");
    const size_t back = binding.sentence.phrase_at(at, "previous page|page before");
    // "Show me more" of a lone row is not about pages.
    if (on + back > 0 && !binding.sentence.says_any("like about")) {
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

}  // namespace

Result<std::optional<Arguments>> Reading::refinement() const {
  const Sentence& sentence = findings_->sentence;
  const Situation& situation = findings_->sources.situation;
  const Shape* shape = findings_->sources.spec.shape(situation.last_shape);
  // "The blue one" picks a row, where "the blue ones" narrows the list.
  const bool follows_on = sentence.phrase_at(0, "what about|how about|and") > 0;
  const bool picks = sentence.says_any("one") && !follows_on && findings_->amounts.empty();
  // After a search that found nothing, "anything in blue?" gives up on it.
  const bool starts_anew = situation.screen.empty() && sentence.says_any("anything something");
  if (!shape || shape->effect != Effect::read || picks || starts_anew) {
    return std::nullopt;
  }
  Binding binding(*findings_, *shape, {0, sentence.size()});
  binding.known = situation.last_args;
  binding.assumes = false;
  TRY(bind_values(binding));
  lift_filters(binding);
  turn_page(binding);
  drop_crossed_bounds(binding);
  const bool changes_subject = std::ranges::any_of(shape->input, [&](const Field& field) {
    return field.type.kind == Type::Kind::reference && field.type.required() &&
           binding.out.said.contains(field.name);
  });
  if (binding.out.said.empty() || !binding.out.unclear.empty() || !binding.leaves_only(kRefining) ||
      (changes_subject && !follows_on)) {
    return std::nullopt;
  }
  binding.out.refines = true;
  return std::move(binding.out);
}

}  // namespace decant
