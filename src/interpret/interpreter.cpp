#include "interpret/interpreter.hpp"

#include <map>

#include "encoder/encoder.hpp"
#include "interpret/learning/fit_cache.hpp"
#include "interpret/scorer.hpp"
#include "interpret/tagger.hpp"

namespace decant {

struct Interpreter::Parts {
  std::shared_ptr<const Spec> spec;
  std::shared_ptr<const Encoder> encoder;
  std::vector<Candidate> candidates;
  Scorer scorer;
  std::map<const Shape*, Tagger> taggers;
};

std::shared_ptr<const Interpreter> Interpreter::make(std::shared_ptr<const Spec> spec,
                                                     std::shared_ptr<const Encoder> encoder,
                                                     const Path& cache_dir) {
  const FitCache cache(cache_dir, encoder->fingerprint());
  std::vector<Candidate> candidates = gather_candidates(*spec);
  Scorer scorer(candidates, *encoder, cache, spec->business.name);
  std::map<const Shape*, Tagger> taggers;
  for (const Candidate& candidate : candidates) {
    if (candidate.shape && Tagger::can_learn(*candidate.shape)) {
      taggers.try_emplace(candidate.shape, *candidate.shape, *encoder, cache);
    }
  }
  auto parts = std::make_unique<const Parts>(Parts{std::move(spec), std::move(encoder),
                                                   std::move(candidates), std::move(scorer),
                                                   std::move(taggers)});
  return std::shared_ptr<const Interpreter>(new Interpreter(std::move(parts)));
}

Interpreter::Interpreter(std::unique_ptr<const Parts> parts) : parts_(std::move(parts)) {}

Interpreter::~Interpreter() = default;

Interpretation Interpreter::interpret(std::string_view text, const Situation& /*situation*/) const {
  Interpretation interpretation{shared_from_this(), std::string(text)};
  parts_->encoder->encode(blank_emoji(text), interpretation.encoding);
  interpretation.embedding = interpretation.encoding.embedding();
  return interpretation;
}

const Spec& Interpreter::spec() const {
  return *parts_->spec;
}

const Encoder& Interpreter::encoder() const {
  return *parts_->encoder;
}

const std::vector<Candidate>& Interpreter::candidates() const {
  return parts_->candidates;
}

const Scorer& Interpreter::scorer() const {
  return parts_->scorer;
}

std::vector<Example::Mark> Interpreter::tag(const Shape& shape, const Encoding& encoding) const {
  const auto tagger = parts_->taggers.find(&shape);
  return tagger == parts_->taggers.end() ? std::vector<Example::Mark>()
                                         : tagger->second.tag(encoding);
}

}  // namespace decant
