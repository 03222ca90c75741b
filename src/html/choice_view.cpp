// What the templates see of a list's controls, and of a detail's options.
#include "html/views.hpp"
#include "present/address_query.hpp"

namespace decant {

namespace {

constexpr size_t kMostControlsUnfolded = 4;

Array carried_fields(const Form& form, const std::string& prefix) {
  Array carried;
  for (const Form::Input& input : form.fields) {
    for (const auto& [name, text] :
         input.hidden ? query_pairs(input.name, input.value) : QueryPairs()) {
      carried.emplace_back(Record{{"key", prefix + name}, {"value", text}});
    }
  }
  return carried;
}

}  // namespace

Record controls_view(const Spec& spec, const List& list, bool is_typed) {
  const Form& form = *list.controls;
  const Shape* shape = spec.shape(form.shape);
  const std::string prefix = list.address.empty() ? "args." : "";
  const auto shown = std::ranges::count(form.fields, false, &Form::Input::hidden);
  Array open;
  Array folded;
  for (const Form::Input& input : form.fields) {
    const Field* field = shape ? named(shape->input, input.name) : nullptr;
    if (field && !input.hidden) {
      Record view = field_view({form.shape + "-filter"}, input, shape, false, spec.business.locale);
      view.set("key", prefix + input.name);
      const bool folds = is_typed || (static_cast<size_t>(shown) > kMostControlsUnfolded &&
                                      field->searches.empty() && input.name != "order");
      (folds ? folded : open).emplace_back(std::move(view));
    }
  }
  return {{"name", form.shape},
          {"address", list.address},
          {"searching", open},
          {"folded", folded},
          {"carried", carried_fields(form, prefix)}};
}

Record choice_view(const Spec& spec, const Form& form) {
  Array fields;
  for (const Form::Input& input : form.fields) {
    if (!input.hidden) {
      fields.emplace_back(
          field_view({form.shape + "-choice"}, input, nullptr, false, spec.business.locale));
    }
  }
  return {{"shape", form.shape},
          {"button", form.prompt},
          {"fields", fields},
          {"carried", carried_fields(form, "args.")}};
}

}  // namespace decant
