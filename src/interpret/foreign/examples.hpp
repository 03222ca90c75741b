// An application's examples, as each of the two encoders is to read them.
#pragma once

#include "interpret/evidence.hpp"
#include "interpret/foreign/glosser.hpp"

namespace decant {

/// With its examples, labels and choices glossed, if it is not written in English.
std::shared_ptr<const Spec> in_plain_english(std::shared_ptr<const Spec> spec,
                                             const Glosser& glosser);

/// One for each of `glossed`, with the sentences as they were written, in every language.
std::vector<Candidate> candidates_as_written(const Spec& spec,
                                             const std::vector<Candidate>& glossed);

}  // namespace decant
