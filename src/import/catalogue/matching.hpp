// Telling which of a product's stored variants each row of a catalogue is.
#pragma once

#include "import/catalogue/writer.hpp"

namespace decant {

/// What two spellings of a value share: "Navy Blue" and "navy-blue".
std::string option_key(std::string_view value);

/// "Moss, S", or "Standard" for none.
std::string name_of_options(const Record& options);

/// For each variant, its stored row or null. It goes by the options, then by the name that they
/// make; where the file has no options, by a SKU that only one has. Two variants with the same
/// options are a fault, and so is one that cannot be told.
std::vector<const Record*> match_variants(const std::vector<Listing::Variant>& variants,
                                          const std::vector<Record>& stored, Staging& staging);

}  // namespace decant
