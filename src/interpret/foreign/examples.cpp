#include "interpret/foreign/examples.hpp"

#include "base/text.hpp"

namespace decant {

namespace {

void gloss_example(Example& example, const Glosser& glosser) {
  const std::optional<Gloss> gloss = glosser.gloss(example.text, "", Glosser::Effort::lists);
  if (!gloss) {
    return;
  }
  example.text = gloss->text();
  std::vector<Example::Mark> marks;
  for (const Example::Mark& mark : example.marks) {
    const Gloss::Range range = gloss->in_text({mark.begin, mark.end});
    const auto overlaps = [&](const Example::Mark& other) {
      return other.begin < range.end && range.begin < other.end;
    };
    if (range.begin < range.end && std::ranges::none_of(marks, overlaps)) {
      marks.push_back({range.begin, range.end, mark.argument});
    }
  }
  std::ranges::sort(marks, {}, &Example::Mark::begin);
  example.marks = std::move(marks);
}

/// Adds the gloss of each.
Strings with_glosses(Strings wordings, const Strings& more, const Glosser& glosser) {
  Strings sources = wordings;
  sources.insert(sources.end(), more.begin(), more.end());
  for (const std::string& source : sources) {
    if (const std::string english = glosser.written_in_english(source);
        fold(english) != fold(source) && !has(wordings, english)) {
      wordings.push_back(english);
    }
  }
  return wordings;
}

void gloss_fields(std::vector<Field>& fields, const Glosser& glosser) {
  for (Field& field : fields) {
    field.aliases = with_glosses(field.aliases, {field.label}, glosser);
    for (const std::string& value : field.type.values) {
      const Strings others =
          with_glosses(field.synonyms[value].texts(), {field.label_of(value)}, glosser);
      field.synonyms.merge(others.empty() ? Record() : Record{{value, others}});
    }
    gloss_fields(field.type.fields, glosser);
  }
}

}  // namespace

std::shared_ptr<const Spec> in_plain_english(std::shared_ptr<const Spec> spec,
                                             const Glosser& glosser) {
  if (glosser.writes_english()) {
    return spec;
  }
  const auto plain = std::make_shared<Spec>(*spec);
  const auto gloss_text = [&](std::string& text) { text = glosser.written_in_english(text); };
  const auto gloss_shape = [&](Shape& shape) {
    gloss_text(shape.asks);
    gloss_text(shape.label);
    std::ranges::for_each(shape.triggers, gloss_text);
    for (Example& example : shape.examples) {
      gloss_example(example, glosser);
    }
    gloss_fields(shape.input, glosser);
  };
  std::ranges::for_each(plain->shapes, gloss_shape);
  std::ranges::for_each(plain->areas, gloss_shape);
  std::ranges::for_each(plain->unsupported, gloss_text);
  for (Entity& entity : plain->entities) {
    gloss_text(entity.noun);
    gloss_fields(entity.fields, glosser);
  }
  return plain;
}

std::vector<Candidate> candidates_as_written(const Spec& spec,
                                             const std::vector<Candidate>& glossed) {
  std::vector<Candidate> candidates = gather_candidates(spec);
  candidates.resize(glossed.size());
  for (size_t at = 0; at < candidates.size(); ++at) {
    Candidate& candidate = candidates[at];
    const auto add = [&](const std::string& sentence) {
      if (!has(candidate.sentences, sentence)) {
        candidate.sentences.push_back(sentence);
      }
    };
    std::ranges::for_each(glossed[at].sentences, add);
    for (const Language& language : spec.languages) {
      const auto own =
          language.examples.find(candidate.shape ? candidate.shape->name : "unsupported");
      if (own != language.examples.end()) {
        std::ranges::for_each(own->second, add, &Example::text);
      }
    }
  }
  return candidates;
}

}  // namespace decant
