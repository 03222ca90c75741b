// What the rows and values in a sentence say about its shape, which the encoder cannot know.
#pragma once

#include <span>
#include <vector>

#include "interpret/head.hpp"
#include "resolve/reading.hpp"

namespace decant {

/// Makes "the second upsell" read "the second one", in as many bytes: a part's name in a reference
/// says where the row is, and does not ask for that part.
void blank_part_names(std::string& text, std::span<const Mention> mentions, const Spec& spec,
                      const Situation& situation);

/// Favours the shapes that can use what was mentioned, and disfavours those that lack a row.
void weigh_cues(const std::vector<Candidate>& candidates, std::span<const Mention> mentions,
                const Situation& situation, Scores& scores);

}  // namespace decant
