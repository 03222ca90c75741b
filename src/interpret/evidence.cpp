#include "interpret/evidence.hpp"

#include <algorithm>
#include <unordered_set>

#include "base/text.hpp"
#include "interpret/common.hpp"

namespace decant {

namespace {

/// The marks that name rows.
std::vector<Bytes> marked_rows(const Example& example, const Shape& shape) {
  std::vector<Bytes> rows;
  for (const Example::Mark& mark : example.marks) {
    const Field* argument = named(shape.input, mark.argument);
    if (!argument->searches.empty() || !argument->type.entity.empty()) {
      rows.push_back({mark.begin, mark.end});
    }
  }
  return rows;
}

Strings distinct_sentences(Strings sentences) {
  std::unordered_set<std::string> seen;
  std::erase_if(sentences,
                [&](const std::string& text) { return !seen.insert(lower(text)).second; });
  return sentences;
}

/// Common sentences give way to the author's: none is added that any shape has as an example.
std::vector<Example> examples_for(const Spec& spec, const Shape& shape) {
  std::vector<Example> examples = common_examples(spec, shape);
  std::erase_if(examples, [&](const Example& common) {
    return std::ranges::any_of(spec.shapes, [&](const Shape& any) {
      return std::ranges::count(any.examples, common.text, &Example::text) > 0;
    });
  });
  examples.insert(examples.begin(), shape.examples.begin(), shape.examples.end());
  return examples;
}

Candidate candidate_for(const Spec& spec, const Shape& shape) {
  Strings sentences{shape.asks, shape.label};
  if (!shape.is_area) {
    sentences.push_back(name_as_words(shape.name));
  }
  sentences.insert(sentences.end(), shape.triggers.begin(), shape.triggers.end());
  std::vector<MaskedText> masked;
  for (const Example& example : examples_for(spec, shape)) {
    sentences.push_back(example.text);
    if (auto rows = marked_rows(example, shape); !rows.empty()) {
      masked.push_back({example.text, std::move(rows)});
    }
  }
  return {&shape, distinct_sentences(std::move(sentences)), std::move(masked)};
}

}  // namespace

std::vector<Candidate> gather_candidates(const Spec& spec) {
  std::vector<Candidate> candidates;
  const auto gather = [&](const auto& shapes) {
    for (const Shape& shape : shapes) {
      if (shape.classify) {
        candidates.push_back(candidate_for(spec, shape));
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

}  // namespace decant
