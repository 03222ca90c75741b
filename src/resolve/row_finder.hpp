// From a phrase to the rows of one entity that it means.
#pragma once

#include "resolve/referents.hpp"
#include "resolve/screen.hpp"
#include "spec/builtin.hpp"

namespace decant {

struct Resolution {
  Strings ids;              ///< Best first.
  bool certain = false;     ///< All of them are meant, not one of them.
  bool off_screen = false;  ///< It pointed at a place that the screen does not have.
};

/// Sees only the rows that the viewer may.
class RowFinder {
 public:
  static Result<RowFinder> of(const Findings& findings, const Entity& entity, Reach reach);

  /// The names of this entity's rows in the sentence.
  const std::vector<Name>& names() const { return names_; }
  void forget_names(Span words) {
    std::erase_if(names_, [&](const Name& name) { return name.overlaps(words); });
  }
  /// The parts that show its rows, after the row in focus where that is the newer.
  const std::vector<Shown>& screen() const { return screen_; }
  /// What "it" can mean: the first of those parts, or else the viewer's own rows.
  Strings lead() const;
  const Entity& entity() const { return entity_; }

  /// For an owned entity: the viewer's newest rows, oldest first.
  const std::vector<Record>& own() const { return own_; }

  Result<Resolution> resolve(const Referent& referent) const;

  /// Whether the row's title says that it is such a thing.
  bool is_kind(const std::string& id, const std::string& key) const;

 private:
  RowFinder(const Findings& findings, const Entity& entity, Reach reach)
      : findings_(findings), sources_(findings.sources), entity_(entity), reach_(reach) {}

  Result<std::vector<Record>> rows_of(const Strings& ids, Record where = {}) const;
  /// The rows that have the facets, of those that apply to this entity, in the same order.
  Result<Strings> with_facets(const Strings& ids, const std::vector<FacetWord>& facets) const;
  Result<Strings> described(const Strings& ids, const Referent& referent) const;
  /// The rows whose text has the words before "one", if any has: "the electric one".
  Strings worded(const Strings& ids, const Pointer& pointer) const;
  /// For "the bigger one", those that hold the most people.
  Result<Strings> by_size(const Strings& ids, const Pointer& pointer) const;
  Result<Strings> named_rows(const Referent& referent) const;
  Strings list_for(const Referent& referent) const;
  Result<Resolution> by_price(const Strings& ids, bool lowest) const;

  const Findings& findings_;
  const Sources& sources_;
  const Entity& entity_;
  Reach reach_;
  std::vector<Record> own_;
  std::vector<Name> names_;
  std::vector<Shown> screen_;
};

/// The filter that facets make, for those of `entity` itself, or with `prefix` those of a child.
Record facet_filter(const std::vector<FacetWord>& facets, std::string_view entity,
                    const std::string& prefix = "");

}  // namespace decant
