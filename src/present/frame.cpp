#include "present/frame.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "plan/drafts.hpp"
#include "pour/plain.hpp"
#include "present/presenter.hpp"

namespace decant {

namespace {

constexpr size_t kMostRowActions = 48;

Poured begin_in(const Dialogue& dialogue, const std::string& area, std::string_view shape) {
  const Context& before = dialogue.before;
  Poured poured;
  poured.reply.turn = dialogue.turn;
  poured.context = {.area = area,
                    .screen = before.screen,
                    .actions = before.actions,
                    .focus = before.focus,
                    .wishes = before.wishes,
                    .undo = before.undo};
  poured.reply.area = area;
  if (const Area* inner = dialogue.spec.area(area)) {
    poured.reply.address = "/" + dialogue.spec.top_area(*inner)->name;
  }
  carry_drafts(dialogue, shape, poured.context);
  return poured;
}

/// The write that a row of free times is for: one that needs a day and a time, by the names that
/// the row has them under. Its shape is empty if there is none, or if a write takes the row itself.
RowAction write_for(const Dialogue& dialogue, const Item& slot) {
  const auto takes_row = [&](const Shape& shape) {
    return shape.effect == Effect::write && !shape.managed && dialogue.may_use(shape) &&
           std::ranges::any_of(
               shape.input, [&](const Field& field) { return field.type.entity == slot.entity; });
  };
  if (std::ranges::any_of(dialogue.spec.shapes, takes_row)) {
    return {};
  }
  for (const Shape& shape : dialogue.spec.shapes) {
    const auto gives = [&](Type::Kind kind) {
      return std::ranges::any_of(shape.input, [&](const Field& field) {
        return field.type.kind == kind && field.type.required() && slot.data[field.name].truthy();
      });
    };
    if (shape.effect == Effect::write && shape.classify && dialogue.may_use(shape) &&
        gives(Type::Kind::date) && gives(Type::Kind::time)) {
      RowAction action{slot.title, shape.name};
      for (const Field& field : shape.input) {
        if (field.type.kind != Type::Kind::string && slot.data[field.name].truthy()) {
          action.args.set(field.name, slot.data[field.name]);
        }
      }
      return action;
    }
  }
  return {};
}

/// The first action of each row that the lead computed, and no entity holds, or that is a free
/// time.
std::vector<RowAction> computed_actions(const Dialogue& dialogue, const Pour& pour) {
  const Shape* lead = pour.parts.empty() ? nullptr : dialogue.spec.shape(pour.parts[0].id);
  const bool is_managed = lead && lead->managed;
  std::vector<RowAction> actions;
  for (const Item& item : pour.parts.empty() ? std::vector<Item>() : items_in(pour.parts[0])) {
    if (item.entity.empty() && !item.actions.empty() && actions.size() < kMostRowActions) {
      const std::string label(trim(item.title + " " + item.subtitle));
      actions.push_back({label, item.actions[0].shape, item.actions[0].args});
    } else if (!item.entity.empty() && !is_managed && !dialogue.spec.entity(item.entity)->owned &&
               actions.size() < kMostRowActions) {
      if (RowAction write = write_for(dialogue, item); !write.shape.empty()) {
        actions.push_back(std::move(write));
      }
    }
  }
  return actions;
}

}  // namespace

Poured begin_pour(const Dialogue& dialogue, const Shape& shape) {
  Poured poured = begin_in(dialogue, shape.is_area ? shape.name : shape.area, shape.name);
  poured.reply.shape = shape.name;
  poured.reply.pour.phrase = shape.managed ? shape.asks : shape.label;
  return poured;
}

Poured pour_remark(const Dialogue& dialogue, const Remark& remark) {
  const Context& before = dialogue.before;
  Poured poured = begin_in(dialogue, before.area, "");
  poured.context.shape = before.shape;
  poured.context.args = before.args;
  poured.context.gated = before.gated;
  poured.unmet = remark.unmet;
  poured.reply.kind = remark.kind;
  Pour& pour = poured.reply.pour;
  pour.phrase = remark.phrase;
  pour.parts.push_back(
      {.id = std::string(remark.kind == Reply::Kind::answer ? "note" : kind_name(remark.kind)),
       .body = Note{remark.text},
       .verify = {.area = before.area, .reason = remark.reason}});
  if (remark.about) {
    poured.reply.shape = pour.parts[0].id = pour.parts[0].verify.shape = remark.about->name;
    poured.context.shape.clear();
    poured.context.offered = true;
  }
  if (remark.offers.empty()) {
    pour.chips = ways_on(dialogue);
  }
  add_footnotes(dialogue, {{}, remark.offers}, pour);
  return poured;
}

void add_parts(const Dialogue& dialogue, const std::vector<PartAnswer>& parts, Pour& pour) {
  for (const auto& [shape, answer, ms] : parts) {
    Part part{shape->name, shape->label, Pending{}, {}, verify_line(*shape, {}, 0)};
    if (answer) {
      part = Presenter(dialogue.spec, dialogue.identity, *shape, answer->filling)
                 .part(answer->outcome, ms, answer->controls);
    }
    if (std::ranges::count(pour.parts, part.id, &Part::id) > 0) {
      part.id = fmt::format("{}.{}", part.id, pour.parts.size() + 1);
    }
    pour.parts.push_back(std::move(part));
  }
}

void add_footnotes(const Dialogue& dialogue, const Footnotes& footnotes, Pour& pour) {
  if (!footnotes.texts.empty()) {
    if (pour.parts.size() == kMaxParts) {
      pour.parts.erase(pour.parts.end() - 2);
    }
    pour.parts.push_back({.id = "footnote", .body = Note{join(footnotes.texts, " ")}});
  }
  std::vector<Chip> offered;
  for (const auto& [shape, args] : footnotes.offers) {
    if (dialogue.may_use(*shape)) {
      offered.push_back(chip_for(dialogue.spec, *shape, args));
    }
  }
  pour.chips.insert(pour.chips.begin(), offered.begin(), offered.end());
}

void note_screen(const Dialogue& dialogue, Poured& poured) {
  std::vector<Listed> screen;
  for (const Part& part : poured.reply.pour.parts) {
    Listed listed{part.id};
    for (const Item& item : items_in(part)) {
      if (!item.entity.empty() && (listed.ids.empty() || item.entity == listed.entity)) {
        listed.entity = item.entity;
        listed.ids.push_back(item.id);
      }
    }
    if (!listed.ids.empty()) {
      screen.push_back(std::move(listed));
    }
  }
  const bool lists = std::ranges::any_of(poured.reply.pour.parts, [&](const Part& part) {
    return part.id == poured.reply.shape && std::holds_alternative<List>(part.body);
  });
  if (std::vector<RowAction> actions = computed_actions(dialogue, poured.reply.pour);
      lists || !actions.empty() || !screen.empty()) {
    poured.context.actions = std::move(actions);
  }
  if (screen.empty() && !lists) {
    return;
  }
  const auto earlier = std::ranges::find_if(
      dialogue.before.screen, [](const Listed& listed) { return listed.ids.size() > 1; });
  if (!lists && screen[0].ids.size() == 1 && earlier != dialogue.before.screen.end()) {
    screen.insert(screen.begin() + 1, {"", earlier->entity, earlier->ids});
  }
  poured.context.screen = std::move(screen);
}

}  // namespace decant
