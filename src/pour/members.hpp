// The JSON name of each member of a pour's structs: one table for writing and for reading.
#pragma once

#include "pour/pour.hpp"

namespace decant {

/// Calls `visit(name, member)` for each member of `s`, which may be const.
template <class S, class Visit>
void visit_members(S& s, const Visit& visit) {
  using T = std::remove_const_t<S>;
#define MEMBER(name) visit(#name, s.name)
  if constexpr (std::same_as<T, Chip>) {
    MEMBER(label), MEMBER(shape), MEMBER(args), MEMBER(href), MEMBER(writes);
  } else if constexpr (std::same_as<T, Fact>) {
    MEMBER(label), MEMBER(text), MEMBER(href);
  } else if constexpr (std::same_as<T, Item>) {
    // These make up its `view`, apart from its own fields.
    MEMBER(entity), MEMBER(subtitle), MEMBER(text), MEMBER(image), MEMBER(href), MEMBER(amount);
    MEMBER(was), MEMBER(badge), MEMBER(facts), MEMBER(html);
  } else if constexpr (std::same_as<T, List>) {
    MEMBER(items), MEMBER(text), MEMBER(suggestions), MEMBER(facts), MEMBER(page), MEMBER(pages);
    MEMBER(previous), MEMBER(next), MEMBER(filters), MEMBER(as), MEMBER(table);
    MEMBER(controls), MEMBER(address);
  } else if constexpr (std::same_as<T, ListTable>) {
    MEMBER(columns), MEMBER(rows), MEMBER(total), MEMBER(series), MEMBER(ticks), MEMBER(shape);
    MEMBER(controls), MEMBER(bulk), MEMBER(download);
  } else if constexpr (std::same_as<T, ListTable::Column>) {
    MEMBER(label), MEMBER(numeric), MEMBER(sorted), MEMBER(sort);
  } else if constexpr (std::same_as<T, ListTable::Cell>) {
    MEMBER(text), MEMBER(href);
  } else if constexpr (std::same_as<T, ListTable::Series>) {
    MEMBER(column), MEMBER(values);
  } else if constexpr (std::same_as<T, ListTable::Tick>) {
    MEMBER(value), MEMBER(text);
  } else if constexpr (std::same_as<T, Card>) {
    MEMBER(item);
  } else if constexpr (std::same_as<T, Detail>) {
    MEMBER(item), MEMBER(items), MEMBER(pictures), MEMBER(choice);
  } else if constexpr (std::same_as<T, Compare::Row>) {
    MEMBER(label), MEMBER(cells);
  } else if constexpr (std::same_as<T, Compare>) {
    MEMBER(items), MEMBER(rows);
  } else if constexpr (std::same_as<T, Timeline::Event>) {
    MEMBER(title), MEMBER(when), MEMBER(text), MEMBER(done);
  } else if constexpr (std::same_as<T, Timeline>) {
    MEMBER(item), MEMBER(events);
  } else if constexpr (std::same_as<T, Note>) {
    MEMBER(text), MEMBER(facts), MEMBER(html);
  } else if constexpr (std::same_as<T, Receipt>) {
    MEMBER(text), MEMBER(facts), MEMBER(data), MEMBER(html);
  } else if constexpr (std::same_as<T, Form::Option>) {
    MEMBER(value), MEMBER(label);
  } else if constexpr (std::same_as<T, Form::Input>) {
    MEMBER(name), MEMBER(label), MEMBER(type), MEMBER(required), MEMBER(hidden), MEMBER(value);
    MEMBER(shown), MEMBER(error), MEMBER(example), MEMBER(autocomplete), MEMBER(options);
    MEMBER(searchable), MEMBER(accept);
  } else if constexpr (std::same_as<T, Form>) {
    MEMBER(shape), MEMBER(prompt), MEMBER(awaited), MEMBER(fields);
  } else if constexpr (std::same_as<T, ConfirmWrite>) {
    MEMBER(token), MEMBER(summary), MEMBER(label), MEMBER(notice), MEMBER(facts);
  } else if constexpr (std::same_as<T, Failed>) {
    MEMBER(text);
  } else if constexpr (std::same_as<T, Verify>) {
    MEMBER(shape), MEMBER(area), MEMBER(calls), MEMBER(read), MEMBER(wrote), MEMBER(rows);
    MEMBER(ms), MEMBER(reason);
  } else if constexpr (std::same_as<T, Understood>) {
    MEMBER(shape), MEMBER(args), MEMBER(confidence), MEMBER(ms);
  } else {
    static_assert(std::same_as<T, Pending>, "list the new struct's members above");
  }
#undef MEMBER
}

}  // namespace decant
