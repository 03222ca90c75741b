#include "pour/read_only.hpp"

#include <algorithm>

namespace decant {

namespace {

void keep_links_away(std::vector<Chip>& chips) {
  std::erase_if(chips, [](const Chip& chip) { return !chip.href.starts_with("http"); });
}

Note answers_of(const Form& form) {
  Note note;
  for (const Form::Input& field : form.fields) {
    if (!field.hidden && !field.shown.empty()) {
      note.facts.push_back({field.label, field.shown});
    }
  }
  return note;
}

template <class Body>
void still(Body& body) {
  if constexpr (requires { body.item; }) {
    keep_links_away(body.item.actions);
  }
  if constexpr (requires { body.items; }) {
    std::ranges::for_each(body.items, [](Item& item) { keep_links_away(item.actions); });
  }
  if constexpr (std::same_as<Body, List>) {
    body.previous = body.next = std::nullopt;
    body.filters.clear();
    body.controls.reset();
    if (body.table) {
      body.as = "table";
      body.table = {
          .columns = body.table->columns, .rows = body.table->rows, .total = body.table->total};
      std::ranges::for_each(body.table->columns, [](ListTable::Column& one) { one.sort.reset(); });
    }
    std::ranges::for_each(body.suggestions, [](Item& item) { item.actions.clear(); });
  }
  if constexpr (std::same_as<Body, Detail>) {
    body.choice.reset();
  }
}

}  // namespace

const ConfirmWrite* confirmation_in(const Pour& pour) {
  for (const Part& part : pour.parts) {
    if (const auto* confirmation = std::get_if<ConfirmWrite>(&part.body)) {
      return confirmation;
    }
  }
  return nullptr;
}

Pour read_only(Pour pour) {
  const bool confirms = confirmation_in(pour) != nullptr;
  keep_links_away(pour.chips);
  for (Part& part : pour.parts) {
    keep_links_away(part.actions);
    std::visit([](auto& body) { still(body); }, part.body);
    if (const auto* form = std::get_if<Form>(&part.body); form && confirms) {
      part.body = answers_of(*form);
    } else if (const auto* asked = std::get_if<ConfirmWrite>(&part.body)) {
      part.body = Note{(asked->notice.empty() ? "" : asked->notice + "\n\n") + asked->summary,
                       asked->facts};
    }
  }
  return pour;
}

}  // namespace decant
