// The first stage of a typed turn: the model's view of a sentence. It touches no database.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/files.hpp"
#include "encoder/encoding.hpp"
#include "interpret/fitted.hpp"
#include "interpret/head.hpp"
#include "interpret/keywords.hpp"
#include "interpret/negation.hpp"
#include "interpret/situation.hpp"
#include "language/gloss.hpp"

namespace decant {

class Encoder;
class Glosser;
class Interpreter;

/// Owns all that it holds, so it may pass between threads.
struct Interpretation {
  std::shared_ptr<const Interpreter> interpreter;
  std::string text;
  Encoding encoding;    ///< The vector of each token. Its offsets are into `text`.
  Embedding embedding;  ///< The sentence's vector, as `Encoder::embed` gives it.

  Scores scores;                  ///< One for each of the interpreter's candidates.
  std::vector<Overlap> overlaps;  ///< Likewise.
  Acts acts;
  float known_words = 0;  ///< The share of its words that the application or the language has.

  /// Each of several requests, as if it had been said alone. Empty if there is only one.
  std::vector<Interpretation> clauses;
  size_t begin = 0;     ///< Where a clause starts in the message.
  float certainty = 1;  ///< The probability that a request begins there.

  /// Set if the sentence was not typed in English. `text` is then its gloss.
  std::shared_ptr<const Gloss> gloss;
  Encoding as_typed;       ///< By the multilingual encoder, and...
  float typed_weight = 0;  ///< ...its share in the scores.

  std::optional<Negation> negation;
  /// What the negation denies, and what is said besides. Each is null if there are no such words.
  std::shared_ptr<const Interpretation> affirmative;
  std::shared_ptr<const Interpretation> rest;
};

/// Immutable, and safe to share between threads.
class Interpreter : public std::enable_shared_from_this<Interpreter> {
 public:
  /// Fits the heads and the taggers, or reads them from the cache. With no `glosser`, it
  /// understands only English.
  static std::shared_ptr<const Interpreter> make(const std::shared_ptr<const Spec>& spec,
                                                 std::shared_ptr<const Encoder> encoder,
                                                 const Path& cache_dir = cache_folder(),
                                                 std::shared_ptr<Glosser> glosser = nullptr);
  ~Interpreter();

  /// Encodes the sentence once. Only the clauses of several requests, or of a negated one, are
  /// encoded again. It blocks: call it on an encoder worker.
  Interpretation interpret(std::string_view typed, const Situation& situation) const;

  const Spec& spec() const;
  /// For its vocabulary.
  const Encoder& encoder() const;
  const std::vector<Candidate>& candidates() const;
  const Head& head() const;
  /// Null if the application speaks only English.
  const std::shared_ptr<Glosser>& glosser() const;

  /// The scores again, with those bytes of its `text` left out.
  Scores scores_without(const Interpretation& said, std::span<const Bytes> masks) const;

  /// The words that the shape's marked examples suggest for its arguments.
  std::vector<Example::Mark> tag(const Shape& shape, const Encoding& encoding) const;

  /// The shape whose examples greet, thank or take leave in the same way, if there is one.
  const Shape* shape_for(Move move) const;

 private:
  struct Parts;
  explicit Interpreter(std::unique_ptr<const Parts> parts);

  Interpretation score(std::string_view text) const;
  void score_negation(Interpretation& interpretation) const;
  void add_gloss(Interpretation& whole, Gloss gloss) const;

  std::unique_ptr<const Parts> parts_;
};

}  // namespace decant
