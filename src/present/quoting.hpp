// Answers to questions of fact, and the offer of a person when there is none.
#pragma once

#include "present/present.hpp"

namespace decant {

/// Leaves the visitor where they were, and their drafts as they were.
Poured pour_quote(const Dialogue& dialogue, const Quote& quote);

/// Puts a part for each above the others.
void add_fact_answers(const Dialogue& dialogue, const std::vector<FactAnswer>& answers,
                      Poured& poured);

/// Counts the misses in a row, and from the second on offers a person.
void offer_person_after_misses(const Dialogue& dialogue, Poured& poured);

/// The pages of an area, as a list of links. Nothing if the visitor may open none.
std::optional<Part> pages_part(const Dialogue& dialogue, const Area& area);

}  // namespace decant
