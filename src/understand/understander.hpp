// From a sentence to a shape and its arguments.
#pragma once

#include <memory>
#include <string_view>

#include "understand/situation.hpp"

namespace decant {

class Catalogue;
class Encoder;

/// Immutable, and safe to share between threads. Its methods block: run them on an encoder worker.
class Understander {
 public:
  /// Fits the classifier and the tagger, or reads them from the cache.
  static Result<std::shared_ptr<const Understander>> make(std::shared_ptr<const Spec> spec,
                                                          std::shared_ptr<const Encoder> encoder,
                                                          std::shared_ptr<Catalogue> catalogue,
                                                          const Path& cache_dir = cache_folder());
  ~Understander();

  Result<Understanding> understand(std::string_view text, const Situation& situation,
                                   Connection& connection) const;

  /// The same words, taken as an answer to a form or a correction of it.
  Result<FormAnswer> answer(const OpenForm& form, std::string_view text, const Situation& situation,
                            Connection& connection) const;

 private:
  struct Parts;
  explicit Understander(std::unique_ptr<const Parts> parts);

  std::unique_ptr<const Parts> parts_;
};

}  // namespace decant
