#include "search/word_index.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "search/terms.hpp"

namespace decant {

namespace {

template <class Postings>
auto place_of(Postings& postings, Slot slot) {
  return std::ranges::lower_bound(postings, slot, {}, &WordIndex::Posting::slot);
}

Role role_in(std::span<const WordIndex::Posting> postings, Slot slot) {
  const auto found = place_of(postings, slot);
  return found != postings.end() && found->slot == slot ? found->role : Role::none;
}

}  // namespace

void WordIndex::put(Slot slot, const Words& words) {
  by_slot_.resize(std::max<size_t>(by_slot_.size(), slot + 1));
  for (Entry* entry : std::exchange(by_slot_[slot], {})) {
    const auto place = place_of(entry->postings, slot);
    --entry->counts[place->role];
    entry->postings.erase(place);
  }
  for (const auto& [word, role] : words) {
    const auto [found, is_new] = entries_.try_emplace(word);
    if (is_new) {
      forms_[stem(word)].push_back(word);
    }
    Entry& entry = found->second;
    const bool is_last = entry.postings.empty() || entry.postings.back().slot < slot;
    entry.postings.insert(is_last ? entry.postings.end() : place_of(entry.postings, slot),
                          {slot, role});
    ++entry.counts[role];
    by_slot_[slot].push_back(&entry);
  }
}

std::span<const WordIndex::Posting> WordIndex::postings(const std::string& word) const {
  const auto found = entries_.find(word);
  return found == entries_.end() ? std::span<const Posting>() : found->second.postings;
}

Role WordIndex::role(Slot slot, const std::string& word) const {
  return role_in(postings(word), slot);
}

Role WordIndex::strongest(const std::string& word) const {
  for (const Role role : {Role::head, Role::title, Role::label, Role::prose}) {
    if (count(word, role) > 0) {
      return role;
    }
  }
  return Role::none;
}

size_t WordIndex::count(const std::string& word, Role least) const {
  size_t total = 0;
  if (const auto found = entries_.find(word); found != entries_.end()) {
    for (const auto& [role, count] : found->second.counts) {
      total += role >= least ? count : 0;
    }
  }
  return total;
}

std::vector<Slot> WordIndex::rows_with(const Strings& words, Role least, size_t most) const {
  std::vector<std::span<const Posting>> lists;
  for (const std::string& word : words) {
    if (count(word, least) == 0) {
      return {};
    }
    lists.push_back(postings(word));
  }
  std::ranges::sort(lists, {}, &std::span<const Posting>::size);
  std::vector<Slot> slots;
  for (size_t at = 0; !lists.empty() && at < lists[0].size() && slots.size() < most; ++at) {
    const Posting posting = lists[0][at];
    const auto holds = [&](auto list) { return role_in(list, posting.slot) >= least; };
    if (posting.role >= least && std::all_of(lists.begin() + 1, lists.end(), holds)) {
      slots.push_back(posting.slot);
    }
  }
  return slots;
}

Strings WordIndex::forms(const std::string& word) const {
  const auto found = forms_.find(stem(word));
  Strings forms = found == forms_.end() ? Strings() : found->second;
  std::erase_if(forms, [&](const std::string& form) { return postings(form).empty(); });
  return forms;
}

std::string WordIndex::correct(const std::string& word) const {
  std::string best;
  std::tuple<int, Role, size_t> best_merit;
  for (auto at = entries_.lower_bound(word.substr(0, 1));
       at != entries_.end() && at->first[0] == word[0]; ++at) {
    const auto& [known, entry] = *at;
    if (entry.postings.empty() || !is_typo_of(word, known)) {
      continue;
    }
    const std::tuple merit(-static_cast<int>(edit_distance(word, known)), strongest(known),
                           entry.postings.size());
    if (best.empty() || merit > best_merit) {
      best = known;
      best_merit = merit;
    }
  }
  return best;
}

std::string WordIndex::completion(const std::string& start) const {
  constexpr size_t kFewestMissing = 4;
  const auto first = entries_.upper_bound(start);
  const auto continues = [&](auto entry) {
    return entry != entries_.end() && entry->first.starts_with(start);
  };
  const bool is_only = continues(first) && !continues(std::next(first));
  return is_only && first->first.size() >= start.size() + kFewestMissing &&
                 strongest(first->first) >= Role::title
             ? first->first
             : "";
}

}  // namespace decant
