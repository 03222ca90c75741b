// The built-in calls by which the owner translates the site.
#pragma once

#include "run/data_handle.hpp"

namespace decant {

/// `site.texts`: a page of texts, each with a language and its translation there.
Result<Value> texts_report(DataHandle& data, const Record& with);

/// `site.checkText`: refuses a translation that would show other values than its source.
Result<Value> check_translation(DataHandle& data, const Record& with);

}  // namespace decant
