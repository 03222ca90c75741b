// A spec, and its rows, in one of its languages.
#pragma once

#include "spec/spec.hpp"

namespace decant {

/// Whatever has no translation stays as it was written.
std::shared_ptr<const Spec> translated(const std::shared_ptr<const Spec>& spec,
                                       const Language& language);

/// For showing, and never for storing: the fields in its entity's `translate`, its choices and
/// its titles. Anything but a row is given back as it is. `locale` may be another language's.
Value row_in_language(const Value& row, const Spec& spec, const Locale& locale);

/// The same for every row in a value.
Value rows_in_language(const Value& value, const Spec& spec, const Locale& locale);

/// What a shape's wording is filled from: its rows, and its choices and facets, in the spec's
/// language.
Record scope_in_language(const Record& scope, const Shape& shape, const Spec& spec);

/// One of the values that an argument filters by.
std::string facet_in_language(const Field& argument, const std::string& value, const Spec& spec);

}  // namespace decant
