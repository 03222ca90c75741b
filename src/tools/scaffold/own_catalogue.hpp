// Making an application that sells the owner's catalogue in place of the archetype's.
#pragma once

#include "import/import.hpp"

namespace decant {

/// The demo's rows go, with the pictures, conversations and labelled cases that need them. The
/// catalogue goes into the database and into seed/. A failure leaves nothing behind.
/// `business` replaces keys of the spec's own, such as the currency, before the file is read.
Result<ImportReport> make_with_catalogue(const Path& folder, const std::string& archetype,
                                         const Path& catalogue, const ImportOptions& options = {},
                                         const Record& business = {});

/// The archetype as it is, but for those members of its `business`.
Result<> make_for_business(const Path& folder, const std::string& archetype,
                           const Record& business);

}  // namespace decant
