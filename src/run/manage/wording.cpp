// A change to a row, in words.
#include "base/text.hpp"
#include "language/messages.hpp"
#include "run/manage/managed.hpp"

namespace decant {
namespace {

constexpr size_t kLongestValueShown = 200;

}  // namespace

Result<std::string> difference_of(Titles& titles, const Field& field, const Value& was,
                                  const Value& became) {
  Strings sides;
  for (const Value* side : {&was, &became}) {
    if (!side->is_null()) {
      const std::string shown =
          shorten(TRY(titles.display(field, (*side)[field.name])), kLongestValueShown);
      sides.push_back(shown.empty() ? titles.spec().message("manage.nothing") : shown);
    }
  }
  return join(sides, " → ");
}

Result<Strings> differences_in(Titles& titles, const Entity& entity, const Value& was,
                               const Value& became, const Strings* among) {
  Strings lines;
  for (const Field& field : entity.fields) {
    if ((became.is_null() ? was : became).record().contains(field.name) &&
        !(was[field.name].is_null() && became[field.name].is_null()) &&
        (!among || has(*among, field.name))) {
      lines.push_back(field.label + ": " + TRY(difference_of(titles, field, was, became)));
    }
  }
  return lines;
}

std::string action_of(const LoggedChange& change) {
  return change.was.is_null() ? "add" : change.became.is_null() ? "remove" : "edit";
}

}  // namespace decant
