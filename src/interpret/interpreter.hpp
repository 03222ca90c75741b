// The first stage of a typed turn: the model's view of a sentence. It touches no database.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/files.hpp"
#include "encoder/encoding.hpp"
#include "interpret/situation.hpp"

namespace decant {

class Encoder;
class Interpreter;
class Scorer;
struct Candidate;

/// Owns all that it holds, so it may pass between threads and outlast its interpreter's spec.
struct Interpretation {
  std::shared_ptr<const Interpreter> interpreter;
  std::string text;
  Encoding encoding;    ///< The vector of each token. Its offsets are into `text`.
  Embedding embedding;  ///< The sentence's vector, as `Encoder::embed` gives it.
};

/// Immutable, and safe to share between threads.
class Interpreter : public std::enable_shared_from_this<Interpreter> {
 public:
  /// Fits the classifier and the taggers, or reads them from the cache.
  static std::shared_ptr<const Interpreter> make(std::shared_ptr<const Spec> spec,
                                                 std::shared_ptr<const Encoder> encoder,
                                                 const Path& cache_dir = cache_folder());
  ~Interpreter();

  /// Blocks while the encoder runs: call it on an encoder worker.
  Interpretation interpret(std::string_view text, const Situation& situation) const;

  const Spec& spec() const;
  /// For its vocabulary.
  const Encoder& encoder() const;
  const std::vector<Candidate>& candidates() const;
  const Scorer& scorer() const;

  /// The words that the shape's marked examples suggest for its arguments.
  std::vector<Example::Mark> tag(const Shape& shape, const Encoding& encoding) const;

 private:
  struct Parts;
  explicit Interpreter(std::unique_ptr<const Parts> parts);

  std::unique_ptr<const Parts> parts_;
};

}  // namespace decant
