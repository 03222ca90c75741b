#include "resolve/actions.hpp"

#include "base/text.hpp"
#include "search/terms.hpp"

namespace decant {

namespace {

using Picks = std::vector<const RowAction*>;

/// All that a row says: its label, and the dates and times that it would submit.
std::string wording_of(const RowAction& action) {
  std::string text = action.label;
  for (const auto& [name, value] : action.args) {
    if (parse_date(value.text()) || parse_time(value.text())) {
      text.append(", ").append(value.text());
    }
  }
  return text;
}

struct Picker {
  Binding& binding;
  Picks picks;
  std::vector<Span> used;
  const Sentence& sentence = binding.sentence;
  const Locale& locale = binding.sources.locale();

  template <class Fits>
  void narrow(Span words, Fits fits) {
    std::erase_if(picks, [&](const RowAction* each) { return !fits(Sentence(wording_of(*each))); });
    used.push_back(words);
  }

  bool is_open(Span words) const {
    return binding.is_free(words) && !any_overlaps(used, words) &&
           !binding.findings.refusal_of(words);
  }

  void by_time() {
    const auto on_dial = [](const Hour& hour) { return hour.time % std::chrono::hours(12); };
    std::vector<Hour> hours = find_times(sentence, locale, true);
    std::erase_if(hours, [&](const Hour& hour) { return !is_open(hour); });
    if (hours.empty()) {
      return;
    }
    const Hour& hour = hours.back();
    const bool has_half = find_phrase(sentence, hour, "roles.halves"_words).has_value();
    narrow(hour, [&](const Sentence& row) {
      const std::vector<Hour> shown = find_times(row, locale, false);
      return !shown.empty() &&
             (has_half ? shown[0].time == hour.time : on_dial(shown[0]) == on_dial(hour));
    });
  }

  void by_date() {
    const DateHabits habits{locale, binding.sources.today()};
    for (const When& when : find_dates(sentence, habits)) {
      if (is_open(when)) {
        narrow(when, [&](const Sentence& row) {
          return std::ranges::any_of(find_dates(row, habits), [&](const When& shown) {
            return when.first <= shown.first && shown.first <= when.last;
          });
        });
      }
    }
  }

  void by_words() {
    for (size_t at = 0; at < sentence.size(); ++at) {
      const auto has_word = [&](const Sentence& row) {
        return has(keys_of(row.text()), singular(sentence[at]));
      };
      const auto shows = [&](const RowAction* each) { return has_word(Sentence(each->label)); };
      if (sentence.is_content(at) && is_open({at, at + 1}) &&
          !any_holds(binding.findings.pointers, at) && std::ranges::any_of(picks, shows)) {
        narrow({at, at + 1}, has_word);
      }
    }
  }

  void by_place() {
    const auto keep = [&](Span words, int64_t place) {
      const int64_t index = place > 0 ? place - 1 : std::ssize(picks) + place;
      picks = index >= 0 && index < std::ssize(picks) ? Picks{picks[index]} : Picks();
      used.push_back(words);
    };
    for (const Pointer& pointer : binding.findings.pointers) {
      if (pointer.kind == Pointer::Kind::place && pointer.count == 1 && is_open(pointer)) {
        keep(pointer, pointer.place);
      }
    }
    if (const auto words = find_phrase(sentence, binding.scope, "rows.earliest"_words)) {
      keep(*words, 1);
    }
  }
};

}  // namespace

const RowAction* take_action(Binding& binding) {
  Picker picker{binding};
  for (const RowAction& action : binding.sources.situation.actions) {
    picker.picks.push_back(&action);
  }
  if (std::ranges::count(picker.picks, binding.shape.name, &RowAction::shape) == 0) {
    return nullptr;
  }
  picker.by_time();
  picker.by_date();
  picker.by_words();
  picker.by_place();
  if (picker.used.empty() || picker.picks.size() != 1 ||
      picker.picks[0]->shape != binding.shape.name) {
    return nullptr;
  }
  for (const Span words : picker.used) {
    binding.take(words);
  }
  binding.out.said.merge(picker.picks[0]->args);
  return picker.picks[0];
}

}  // namespace decant
