#include "interpret/evidence.hpp"

#include <algorithm>
#include <unordered_set>

#include "base/text.hpp"

namespace decant {

namespace {

/// The example with its entity's name for each row that it marks, as a visitor's words will be.
std::string masked_example(const Example& example, const Shape& shape) {
  std::vector<Rewording> changes;
  for (const Example::Mark& mark : example.marks) {
    const Field* argument = named(shape.input, mark.argument);
    const bool searches = !argument->searches.empty();
    const std::string& entity = searches ? argument->searches : argument->type.entity;
    if (!entity.empty()) {
      changes.push_back({mark.begin, mark.end, mask_word(entity, searches)});
    }
  }
  return reword(example.text, std::move(changes));
}

Strings distinct_sentences(Strings sentences) {
  std::unordered_set<std::string> seen;
  std::erase_if(sentences,
                [&](const std::string& text) { return !seen.insert(lower(text)).second; });
  return sentences;
}

Candidate candidate_for(const Shape& shape) {
  Strings sentences{shape.asks, shape.label};
  if (!shape.is_area) {
    sentences.push_back(name_as_words(shape.name));
  }
  sentences.insert(sentences.end(), shape.triggers.begin(), shape.triggers.end());
  for (const Example& example : shape.examples) {
    sentences.push_back(example.text);
    sentences.push_back(masked_example(example, shape));
  }
  return {&shape, distinct_sentences(std::move(sentences))};
}

}  // namespace

std::vector<Candidate> gather_candidates(const Spec& spec) {
  std::vector<Candidate> candidates;
  const auto gather = [&](const auto& shapes) {
    for (const Shape& shape : shapes) {
      if (shape.classify) {
        candidates.push_back(candidate_for(shape));
      }
    }
  };
  gather(spec.shapes);
  gather(spec.areas);
  if (!spec.unsupported.empty()) {
    candidates.push_back({nullptr, distinct_sentences(spec.unsupported)});
  }
  return candidates;
}

std::string reword(std::string_view text, std::vector<Rewording> changes) {
  std::ranges::stable_sort(changes, {}, &Rewording::begin);
  std::string reworded;
  size_t done = 0;
  for (const Rewording& change : changes) {
    if (change.begin >= done) {
      reworded.append(text.substr(done, change.begin - done)).append(change.words);
      done = change.end;
    }
  }
  return reworded.append(text.substr(done));
}

std::string mask_word(std::string_view entity, bool several) {
  return name_as_words(entity) + (several ? "s" : "");
}

}  // namespace decant
