// Several arguments of one entity, filled in order.
#include "base/text.hpp"
#include "resolve/references.hpp"

namespace decant {

namespace {

/// "The hearth and diner mugs": a name that fits several kinds of thing takes the other's kind.
void share_kind(const Referent& other, Resolution& found, const RowFinder& finder) {
  Strings kin = found.ids;
  std::erase_if(kin, [&](const std::string& id) {
    return !other.name || !finder.is_kind(id, other.name->keys.back());
  });
  if (!found.certain && kin.size() == 1) {
    found = {kin, true};
  }
}

}  // namespace

Result<> bind_several(Binding& binding, const Fields& fields, const RowFinder& finder) {
  std::vector<Referent> referents = free_referents(binding, finder, binding.scope);
  for (int least = 0; least <= 2; ++least) {
    const auto is_slight = [&](const Referent& referent) { return referent.weight() <= least; };
    if (referents.size() - std::ranges::count_if(referents, is_slight) >= fields.size()) {
      std::erase_if(referents, is_slight);
    }
  }
  const Strings lead = finder.screen().empty() ? Strings() : finder.screen()[0].ids;
  std::vector<std::pair<Span, Resolution>> slots;
  for (const Referent& referent : referents) {
    Resolution found = TRY(finder.resolve(referent));
    share_kind(referents.back(), found, finder);
    take_referent(binding, referent);
    const bool fills_all = found.ids.size() == fields.size() &&
                           (referents.size() == 1 || (!referent.name && referent.weight() == 2));
    if (!found.certain && !fills_all) {
      slots.emplace_back(referent, found);
      continue;
    }
    for (const std::string& id : found.ids) {
      const auto is_it = [&](const auto& slot) { return slot.second.ids == Strings{id}; };
      if (std::ranges::none_of(slots, is_it)) {
        slots.emplace_back(referent, Resolution{{id}, true});
      }
    }
  }
  const bool lead_completes = binding.assumes && (lead.size() + slots.size() == fields.size() ||
                                                  (slots.empty() && lead.size() == 1));
  for (size_t at = 0; lead_completes && at < lead.size(); ++at) {
    if (slots.size() <= at || slots[at].second.ids != Strings{lead[at]}) {
      slots.insert(slots.begin() + static_cast<ptrdiff_t>(at), {{}, {{lead[at]}, true}});
    }
  }
  for (size_t at = 0; at < std::min(slots.size(), fields.size()); ++at) {
    const auto& [words, found] = slots[at];
    if (found.certain) {
      binding.out.said.set(fields[at]->name, found.ids[0]);
    } else if (!found.ids.empty() || found.off_screen) {
      report(binding, *fields[at], words, found);
    }
  }
  return {};
}

}  // namespace decant
