// Figures that are said only against others: "two more", "cheaper".
#include "base/text.hpp"
#include "resolve/binding.hpp"
#include "resolve/screen.hpp"

namespace decant {

namespace {

/// 1 if the words add the number, -1 if they take it away, and 0 if they set it.
int sign_of(const Binding& binding, const Amount& amount) {
  const Sentence& sentence = binding.sentence;
  if (sentence.is(amount.from - 1, "to only just")) {
    return 0;
  }
  const bool by = sentence[amount.from - 1] == "by";
  if (sentence.is(amount.to, "more extra additional") ||
      sentence.is(amount.from - 1, "add another") ||
      (by && sentence.says_any("increase raise up bump"))) {
    return 1;
  }
  const bool lowers = sentence.is(amount.to, "less fewer") ||
                      sentence.is(amount.from - 1, "remove delete drop minus") ||
                      sentence.phrase_before(amount.from, "take out|take off|take away") > 0 ||
                      (by && sentence.says_any("decrease reduce lower down cut"));
  return lowers ? -1 : 0;
}

/// What the argument is now: in the open form, or else on the viewer's row that the shape changes.
/// False if that row is not clear, and null if there is no such row.
Result<Value> held_value(const Binding& binding, const Field& field) {
  if (!binding.known[field.name].is_null() && binding.shape.effect == Effect::write) {
    return binding.known[field.name];
  }
  for (const Field& reference : binding.shape.input) {
    const Entity* entity = binding.sources.spec.entity(reference.type.entity);
    if (entity && entity->owned && named(entity->fields, field.name)) {
      Rows rows = binding.sources.rows(*entity);
      const Value& id = binding.out.said[reference.name];
      const auto meant = TRY(rows.list({id.is_null() ? Record() : Record{{"id", id}}, {}, 2}));
      return meant.size() == 1 ? meant[0][field.name] : Value(false);
    }
  }
  return Value();
}

}  // namespace

Result<> bind_differences(Binding& binding) {
  for (const Field& field : binding.shape.input) {
    const Value said = binding.out.said[field.name];
    const auto amount = std::ranges::find_if(binding.findings.amounts, [&](const Amount& each) {
      return binding.scope.overlaps(each) && said == Value(each.value);
    });
    const int sign = said.is<int64_t>() && amount != binding.findings.amounts.end()
                         ? sign_of(binding, *amount)
                         : 0;
    // At an open form "add two" says the same request again.
    if (sign == 0 || (!binding.assumes && !binding.sentence.is(amount->to, "more less fewer"))) {
      continue;
    }
    const Value held = TRY(held_value(binding, field));
    if (held.is<int64_t>()) {
      binding.set(field, std::max<int64_t>(held.integer() + sign * said.integer(), 0),
                  {amount->to, amount->to + 1});
    } else if (!held.is_null()) {
      binding.out.said.erase(field.name);  // Until the row is clear, the total is not.
    }
  }
  return {};
}

Result<> bind_comparatives(Binding& binding) {
  for (size_t at = binding.scope.from; at < binding.scope.to; ++at) {
    const size_t down = binding.sentence.phrase_at(
        at,
        "cheaper|less expensive|more affordable|less pricey|lower price|lower priced|"
        "too expensive|too pricey|too much");
    const size_t up = binding.sentence.phrase_at(at, "pricier|dearer|more expensive|higher end");
    const Span words{at, at + down + up};
    for (const Field* field : binding.open(Type::Kind::money)) {
      if (words.size() == 0 || !binding.is_free(words) ||
          bound_of(*field) != (down > 0 ? Amount::Bound::at_most : Amount::Bound::at_least)) {
        continue;
      }
      binding.take(words);
      std::vector<Money> prices = TRY(prices_on_screen(binding.sources));
      if (!prices.empty()) {
        // Past the middle of what is shown, so that the answer both changes and is seldom empty.
        Money bound = prices[down > 0 ? prices.size() / 2 : (prices.size() - 1) / 2];
        bound.minor += down > 0 ? -1 : 1;
        binding.out.said.set(field->name, bound);
      }
    }
  }
  return {};
}

}  // namespace decant
