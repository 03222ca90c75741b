// Running the reads that make up a pour. An answer is kept until a row that it read changes.
#pragma once

#include "run/run.hpp"

namespace decant {

/// `filling` is complete. Unless it is `composed`, a read goes without the parts around it.
Result<Answered> run_read(Pass& pass, const Shape& shape, const Filling& filling, bool composed);

/// Adds the other reads of a message to the parts. One that cannot be answered as it stands, or
/// that there is no room for, becomes a footnote.
Result<> run_beside(Pass& pass, const std::vector<ShapeRequest>& requests, size_t room,
                    std::vector<PartAnswer>& parts, Footnotes& footnotes);

/// A write has no answer until it is made, so the parts that use it go under its receipt, and the
/// others beside its form.
Result<std::vector<PartAnswer>> run_beside_form(Pass& pass, const Shape& write, const Record& args);
/// None unless `reply` is a receipt.
Result<std::vector<PartAnswer>> run_under_receipt(Pass& pass, const Reply& reply);
bool has_parts_under_receipt(const Shape& write);

/// A read that answers `{"_pending": true}` waits for something outside, such as a queued write.
/// Its part stays `pending` in a finished pour, and the turn is to be looked at again.
bool is_pending(const Value& answer);

/// Gives each row of an answer its `_titles`, where the area may read the rows referred to.
Result<> add_titles(Connection& connection, const Run& run, Outcome& outcome);

/// Adds what checking the shape's references reads.
void add_references(ReadSet& read, const Spec& spec, const Shape& shape);

}  // namespace decant
