// What the templates see of a pour. Every URL in a view has been through `safe_url`.
#pragma once

#include <string>

#include "base/html_text.hpp"
#include "pour/pour.hpp"
#include "spec/spec.hpp"

namespace decant {

/// What a form on the page posts as `after`: the turn, or else the address.
std::string on_screen(const Reply& reply);

template <class Range, class View>
Array view_each(const Range& range, const View& view) {
  Array views;
  views.reserve(range.size());
  for (const auto& member : range) {
    views.emplace_back(view(member));
  }
  return views;
}

Record chip_view(const Chip& chip);

/// The id of the form element that is open in the pour. Empty if none is.
std::string open_form(const Pour& pour);

/// A chip that takes the open form's fields along, so that without a script nothing typed is lost.
Record leaving_chip_view(const Chip& chip, const Pour& pour);

/// The part's body and actions, for the template of its type.
Record part_view(const Spec& spec, const Reply& reply, const Part& part);

/// `focus` asks the browser to start at the field that needs an answer.
Record form_view(const Spec& spec, const Form& form, bool focus);

Record field_view(const Form& form, const Form::Input& input, const Shape* shape, bool focus,
                  const Locale& locale);

/// `items` are the views of the list's. The page's first part is the `lead`.
Record table_view(const Spec& spec, const List& list, const Array& items, bool lead);
/// Under a sentence they are all `folded`, so that its answer is in sight.
Record controls_view(const Spec& spec, const List& list, bool is_typed);
Record choice_view(const Spec& spec, const Form& form);

/// The bars, lines and labels, placed in percentages so that the text keeps its size.
Record chart_view(const Locale& locale, const ListTable& table);

/// `image`, at that width if it is an upload, and its `srcset`.
Record picture_view(const std::string& address, int width);

Record verify_view(const Pour& pour);

}  // namespace decant
