// A spec's tree of shapes is taken apart, merged shape by shape, and put together again.
#include <fmt/core.h>

#include <map>
#include <utility>

#include "base/text.hpp"
#include "tools/update/merge.hpp"

namespace decant {

namespace {

/// A spec as loose shapes, each area emptied. The spec itself is the one with no name.
class LooseShapes {
 public:
  static Result<LooseShapes> read(const std::string& text, const std::string& file) {
    auto root = JsonText::parse(text);
    if (!root) {
      return Error{root.error().code, file + ": " + root.error().message};
    }
    LooseShapes loose;
    TRY(loose.take_apart(*std::move(root), "", file));
    return loose;
  }

  const JsonText* shape(const std::string& name) const {
    return shapes_.contains(name) ? &shapes_.at(name).node : nullptr;
  }
  std::optional<std::string> area_of(const std::string& name) const {
    return shapes_.contains(name) ? std::optional(shapes_.at(name).area) : std::nullopt;
  }
  Strings inside(const std::string& name) const {
    return shapes_.contains(name) ? shapes_.at(name).inside : Strings();
  }
  /// Each area comes before what it holds.
  const Strings& names() const { return names_; }

 private:
  struct Loose {
    JsonText node;
    std::string area;
    Strings inside;
  };

  Result<> take_apart(JsonText node, const std::string& area, const std::string& file) {
    const std::string name = node.name;
    if (shapes_.contains(name)) {
      return Error{"duplicate_name", fmt::format("{}: two shapes are named \"{}\"", file, name)};
    }
    names_.push_back(name);
    Loose& loose = shapes_[name] = {std::move(node), area};
    if (JsonText* held = named(loose.node.children, "shapes"); held && held->is_object()) {
      for (JsonText& child : std::exchange(held->children, {})) {
        loose.inside.push_back(child.name);
        TRY(take_apart(std::move(child), name, file));
      }
    }
    return {};
  }

  std::map<std::string, Loose> shapes_;
  Strings names_;
};

std::string place_text(const std::optional<std::string>& area) {
  return !area ? "" : area->empty() ? "at the top" : fmt::format("in the area \"{}\"", *area);
}

class SpecMerge {
 public:
  SpecMerge(Versions<LooseShapes> specs, const std::string& file, Merging& merging)
      : specs_(std::move(specs)), file_(file + ": "), merging_(merging) {}

  JsonText run() {
    Strings names = specs_.mine.names();
    std::ranges::copy_if(specs_.archetype.names(), std::back_inserter(names),
                         [&](const std::string& name) { return !specs_.mine.shape(name); });
    for (const std::string& name : names) {
      const Versions<const JsonText*> nodes{specs_.base.shape(name), specs_.mine.shape(name),
                                            specs_.archetype.shape(name)};
      if (auto merged = merge_json(nodes, file_ + name, merging_)) {
        merged_[name] = *std::move(merged);
        areas_[name] = choose_area(name);
      }
    }
    for (const std::string& name : names) {
      if (merged_.contains(name) && !is_housed(name)) {
        rehouse(name);
      }
    }
    return put_together("");
  }

 private:
  void conflict_of_place(const std::string& name, const char* why = "") {
    merging_.conflicts.push_back({file_ + name + why, place_text(specs_.mine.area_of(name)),
                                  place_text(specs_.archetype.area_of(name))});
  }

  std::string choose_area(const std::string& name) {
    const auto base = specs_.base.area_of(name);
    const auto mine = specs_.mine.area_of(name);
    const auto theirs = specs_.archetype.area_of(name);
    if (!mine || !theirs) {
      return mine ? *mine : *theirs;
    }
    if (mine == theirs || theirs == base || mine == base) {
      return mine == base ? *theirs : *mine;
    }
    conflict_of_place(name);
    return merging_.prefer == Side::mine ? *mine : *theirs;
  }

  /// Whether areas that still exist lead from it to the top.
  bool is_housed(std::string name) const {
    for (size_t depth = 0; !name.empty(); ++depth) {
      name = areas_.at(name);
      if (depth > areas_.size() || !merged_.contains(name) ||
          !named(merged_.at(name).children, "shapes")) {
        return false;
      }
    }
    return true;
  }

  /// Its area is gone. A shape of the owner's is never lost without a conflict.
  void rehouse(const std::string& name) {
    const bool is_mine = specs_.mine.shape(name) != nullptr;
    if (is_mine) {
      conflict_of_place(name, " (one side has removed the area that the other puts it in)");
    } else {
      merging_.left_out.push_back(file_ + name);
    }
    if (!is_mine || (merging_.prefer == Side::archetype && !specs_.archetype.shape(name))) {
      merged_.erase(name);
    } else {
      keep_my_place(name);
    }
  }

  void keep_my_place(const std::string& name) {
    if (name.empty()) {
      return;
    }
    const std::string area = areas_[name] = *specs_.mine.area_of(name);
    const JsonText& mine = *specs_.mine.shape(area);
    JsonText& kept = merged_.try_emplace(area, mine).first->second;
    if (!named(kept.children, "shapes")) {
      kept.children.push_back(*named(mine.children, "shapes"));
    }
    areas_.try_emplace(area, *specs_.mine.area_of(area));
    if (!is_housed(name)) {
      keep_my_place(area);
    }
  }

  JsonText put_together(const std::string& name) const {
    JsonText node = merged_.at(name);
    JsonText* held = named(node.children, "shapes");
    Strings kept;
    for (const auto& [child, area] : areas_) {
      if (area == name && !child.empty() && merged_.contains(child)) {
        kept.push_back(child);
      }
    }
    const Strings mine = specs_.mine.inside(name);
    std::optional<size_t> indentation;
    if (!mine.empty()) {
      indentation = specs_.mine.shape(mine.back())->indentation();
    } else if (held && held->indentation()) {
      indentation = *held->indentation() + 2;
    }
    const Versions<Strings> orders{specs_.base.inside(name), mine, specs_.archetype.inside(name)};
    for (const std::string& child : merge_order(orders, kept)) {
      adopt_child(*held, put_together(child), has(mine, child) ? std::nullopt : indentation);
    }
    return node;
  }

  Versions<LooseShapes> specs_;
  std::string file_;
  Merging& merging_;
  std::map<std::string, JsonText> merged_;
  std::map<std::string, std::string> areas_;
};

}  // namespace

Result<std::string> merge_specs(const Versions<std::string>& texts, const std::string& file,
                                Merging& merging) {
  Versions<LooseShapes> specs;
  specs.base = TRY(LooseShapes::read(texts.base, "the recorded " + file));
  specs.mine = TRY(LooseShapes::read(texts.mine, file));
  specs.archetype = TRY(LooseShapes::read(texts.archetype, "the archetype's " + file));
  return SpecMerge(std::move(specs), file, merging).run().print();
}

}  // namespace decant
