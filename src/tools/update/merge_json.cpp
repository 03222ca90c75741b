// JSON by its structure, into the owner's text.
#include <fmt/core.h>

#include <array>

#include "base/json.hpp"
#include "base/text.hpp"
#include "tools/update/merge.hpp"

namespace decant {

namespace {

using JsonNodes = Versions<const JsonText*>;

bool same_json(const JsonText* a, const JsonText* b) {
  return a && b ? a->value() == b->value() : a == b;
}

/// What tells each child from its siblings. Nothing if two cannot be told apart.
std::optional<Strings> identities_in(const JsonText* parent) {
  Strings names;
  for (size_t i = 0; parent && i < parent->children.size(); ++i) {
    const JsonText& child = parent->children[i];
    const Value value = parent->is_object() ? Value(child.name) : child.value();
    std::string name = value.is<std::string>() ? value.text() : to_json(value);
    for (const char* key : {"call", "shape", "id"}) {
      name = value[key].is<std::string>() ? value[key].text() : name;
    }
    if (has(names, name)) {
      return std::nullopt;
    }
    names.push_back(name);
  }
  return names;
}

const JsonText* child_known_as(const JsonText* parent, const Strings& names,
                               const std::string& name) {
  const auto found = std::ranges::find(names, name);
  return found == names.end() ? nullptr : &parent->children[found - names.begin()];
}

/// The archetype's new comment is taken only where the owner has not touched the old one.
void merge_comments(const JsonNodes& nodes, JsonText& merged) {
  for (const auto part : {&JsonText::before, &JsonText::after}) {
    const std::string_view was = trim(nodes.base->*part);
    if (trim(nodes.mine->*part) == was && trim(nodes.archetype->*part) != was) {
      JsonText theirs{.before = nodes.archetype->before, .after = nodes.archetype->after};
      theirs.shift(static_cast<int>(nodes.mine->indentation().value_or(0)) -
                   static_cast<int>(theirs.indentation().value_or(0)));
      merged.*part = theirs.*part;
    }
  }
}

/// The archetype's value, under the owner's key and comments.
JsonText with_their_value(const JsonText& mine, JsonText theirs) {
  if (mine.indentation() && theirs.indentation()) {
    theirs.shift(static_cast<int>(*mine.indentation()) - static_cast<int>(*theirs.indentation()));
  }
  JsonText merged = mine;
  merged.token = std::move(theirs.token);
  merged.children = std::move(theirs.children);
  merged.closing = std::move(theirs.closing);
  return merged;
}

/// Nothing unless the versions are containers of one kind whose children can be told apart.
std::optional<JsonText> merge_children(JsonNodes nodes, const std::string& where,
                                       Merging& merging) {
  const JsonText& mine = *nodes.mine;
  if (nodes.base && nodes.base->token != mine.token) {
    nodes.base = nullptr;
  }
  if (mine.token != nodes.archetype->token || (!mine.is_object() && !mine.is_array())) {
    return std::nullopt;
  }
  const auto [base, ours, theirs] =
      std::array{identities_in(nodes.base), identities_in(&mine), identities_in(nodes.archetype)};
  if (!base || !ours || !theirs) {
    return std::nullopt;
  }
  Strings all = *ours;
  std::ranges::copy_if(*theirs, std::back_inserter(all),
                       [&](const std::string& name) { return !has(all, name); });
  Strings kept;
  std::vector<JsonText> children;
  for (const std::string& name : all) {
    const JsonNodes child{child_known_as(nodes.base, *base, name),
                          child_known_as(&mine, *ours, name),
                          child_known_as(nodes.archetype, *theirs, name)};
    const std::string inner = fmt::format("{}{}{}", where, where.ends_with(' ') ? "" : ".", name);
    if (auto merged = merge_json(child, inner, merging)) {
      kept.push_back(name);
      children.push_back(*std::move(merged));
    }
  }
  JsonText merged = mine;
  merged.children.clear();
  for (const std::string& name : merge_order({*base, *ours, *theirs}, kept)) {
    adopt_child(merged, std::move(children[std::ranges::find(kept, name) - kept.begin()]),
                mine.children.empty() ? std::nullopt : mine.children.back().indentation());
  }
  // In `["a", "b"]` the first item alone has no space before it, whichever that now is.
  const bool tight = !mine.children.empty() && mine.children[0].before.empty();
  for (JsonText& child : merged.children) {
    if (tight && kept != *ours && (child.before.empty() || child.before == " ")) {
      child.before = &child == merged.children.data() ? "" : " ";
    }
  }
  return merged;
}

/// Two sets of permissions or of steps that are each sound may not be so together.
bool merges_by_member(const JsonNodes& nodes) {
  const auto steps = [](const JsonText* node) { return identities_in(node); };
  const bool both_reshaped = steps(nodes.mine) != steps(nodes.base) &&
                             steps(nodes.archetype) != steps(nodes.base) &&
                             steps(nodes.mine) != steps(nodes.archetype);
  const bool guarded = nodes.mine->name == "plan" || (nodes.mine->name == "allow" && !nodes.base);
  return !(guarded && nodes.mine->is_array() && both_reshaped);
}

}  // namespace

void adopt_child(JsonText& parent, JsonText child, std::optional<size_t> indentation) {
  if (const auto own = child.indentation(); own && indentation) {
    child.shift(static_cast<int>(*indentation) - static_cast<int>(*own));
  }
  parent.children.push_back(std::move(child));
}

Strings merge_order(const Versions<Strings>& orders, const Strings& kept) {
  const auto among = [](Strings names, const Strings& others) {
    std::erase_if(names, [&](const std::string& name) { return !has(others, name); });
    return names;
  };
  const bool theirs_leads =
      among(orders.mine, orders.base) == among(orders.base, orders.mine) &&
      among(orders.archetype, orders.base) != among(orders.base, orders.archetype);
  Strings order = among(theirs_leads ? orders.archetype : orders.mine, kept);
  size_t place = 0;
  for (const std::string& name : among(theirs_leads ? orders.mine : orders.archetype, kept)) {
    auto found = std::ranges::find(order, name);
    if (found == order.end()) {
      found = order.insert(order.begin() + static_cast<ptrdiff_t>(place), name);
    }
    place = found - order.begin() + 1;
  }
  std::ranges::copy_if(kept, std::back_inserter(order),
                       [&](const std::string& name) { return !has(order, name); });
  return order;
}

std::optional<JsonText> merge_json(const JsonNodes& nodes, const std::string& where,
                                   Merging& merging) {
  const auto& [base, mine, theirs] = nodes;
  if (!mine) {
    if (base && theirs && !same_json(base, theirs)) {
      merging.left_out.push_back(where);
    }
    return base || !theirs ? std::nullopt : std::optional(*theirs);
  }
  std::optional<JsonText> merged;
  if (theirs && merges_by_member(nodes)) {
    merged = merge_children(nodes, where, merging);
  }
  if (!merged) {
    Side side = same_json(base, theirs) || same_json(mine, theirs) ? Side::mine : Side::archetype;
    if (side == Side::archetype && !same_json(base, mine)) {
      merging.conflicts.push_back(
          {where, lay_out_json(mine->value()), theirs ? lay_out_json(theirs->value()) : ""});
      side = merging.prefer;
    }
    if (!nodes.of(side)) {
      return std::nullopt;
    }
    merged = side == Side::mine ? *mine : with_their_value(*mine, *theirs);
  }
  if (base && theirs) {
    merge_comments(nodes, *merged);
  }
  return merged;
}

}  // namespace decant
