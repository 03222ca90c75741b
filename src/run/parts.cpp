#include "run/parts.hpp"

#include <fmt/core.h>

#include "base/json.hpp"
#include "base/text.hpp"
#include "db/cache.hpp"
#include "plan/drafts.hpp"
#include "run/steps.hpp"
#include "spec/builtin.hpp"
#include "spec/expression.hpp"

namespace decant {

namespace {

/// While somebody watches, a part that takes longer than this is put off until the rest are shown.
constexpr Millis kQuickPart{100};

bool is_control(const Field& field) {
  return !field.type.required() && !field.hidden && field.name != "page";
}

bool uses_answer(const PartPlan& plan) {
  return has(names_used(plan.with), "answer");
}

/// Null for a part that lacks an argument, such as a comparison with nothing to compare.
Result<std::shared_ptr<const ReadAnswer>> read_answer(Pass& pass, const Shape& shape,
                                                      const Record& given, Deadline deadline) {
  Record args;
  for (const Field& field : shape.input) {
    args.set(field.name, given[field.name]);
  }
  const std::string key =
      fmt::format("part {} {} {}", shape.name, pass.dialogue.identity.persona, to_json(args));
  if (auto kept = pass.cache ? pass.cache->find<ReadAnswer>(key, pass.read) : nullptr) {
    return kept;
  }
  ReadSet read{pass.read.revision};
  add_references(read, pass.dialogue.spec, shape);
  auto made = std::make_shared<ReadAnswer>(ReadAnswer{TRY(pass.filler(shape).fill({}, args))});
  if (!made->filling.complete()) {
    pass.read.add(read);
    return nullptr;
  }
  Run run = pass.run_of(shape, made->filling.args);
  run.deadline = run.deadline.or_sooner(deadline);
  Outcome& outcome = made->outcome = pass.read_steps(run);
  outcome.steps = {};
  if (shape.layout != Layout::rows || (shape.vessel.value_or(Vessel::list) == Vessel::list &&
                                       std::ranges::any_of(shape.input, is_control))) {
    made->controls = TRY(pass.filler(shape).form(made->filling));
  }
  TRY(add_titles(pass.connection, run, outcome));
  read.add(outcome.audit.basis);
  read.repeatable = read.repeatable && outcome.answer && !is_pending(*outcome.answer);
  pass.read.add(read);
  if (pass.cache && read.repeatable) {
    const size_t bytes = bytes_in(*outcome.answer) + bytes_in(made->filling.scope);
    pass.cache->keep<ReadAnswer>(key, read, made, bytes);
  }
  return made;
}

/// The parts of one pour, each run as soon as its arguments are known.
class Composition {
 public:
  Composition(Pass& pass, const Shape& lead, const Record& args)
      : pass_(pass), lead_(lead), args_(args) {}

  void add_lead() { add(lead_, nullptr); }

  void add_page(const Shape& page) {
    static const PartPlan beside;
    add(page, &beside);
  }

  void add_parts(const std::function<bool(const PartPlan&)>& is_due) {
    for (const PartPlan& plan : lead_.compose) {
      const Shape& shape = *pass_.dialogue.spec.shape(plan.shape);
      if (is_due(plan) && pass_.dialogue.may_use(shape)) {
        add(shape, &plan);
      }
    }
  }

  /// `answer` is the lead's, if that is known already.
  Result<std::vector<PartAnswer>> run(std::optional<Value> answer,
                                      const std::function<void(std::vector<PartAnswer>)>& grown) {
    answer_ = std::move(answer);
    for (const bool hurried : {true, false}) {
      for (Slot& slot : slots_) {
        if (slot.ended || (hurried && (!grown || slots_.size() == 1)) ||
            (slot.plan && uses_answer(*slot.plan) && !answer_)) {
          continue;
        }
        if (grown) {
          grown(parts());
        }
        TRY(run_slot(slot, hurried));
      }
    }
    return parts();
  }

 private:
  struct Slot {
    PartAnswer part;
    const PartPlan* plan = nullptr;  ///< Null for the lead.
    bool ended = false;
    bool left_out = false;
  };

  void add(const Shape& shape, const PartPlan* plan) { slots_.push_back({{&shape}, plan}); }

  Record arguments_for(const Slot& slot) const {
    Record args = args_;
    if (slot.plan) {
      Record scope = args_;
      scope.set("answer", answer_.value_or(Value()));
      args.erase("page");
      args.merge(evaluate(slot.plan->with, scope, pass_.dialogue.spec.business.locale).record());
    }
    return args;
  }

  Result<> run_slot(Slot& slot, bool hurried) {
    const Stopwatch watch;
    const Deadline deadline = hurried ? Deadline(kQuickPart) : Deadline();
    const auto made = TRY(read_answer(pass_, *slot.part.shape, arguments_for(slot), deadline));
    if (made && !made->outcome.answer && deadline.passed()) {
      return {};
    }
    slot.ended = true;
    slot.left_out = !made && slot.plan;
    if (made && !awaits_fetch(made->outcome)) {
      slot.part = {slot.part.shape, made, watch.ms()};
      if (!slot.plan) {
        answer_ = made->outcome.answer ? *made->outcome.answer : Value();
      }
    }
    return {};
  }

  std::vector<PartAnswer> parts() const {
    std::vector<PartAnswer> all;
    for (const Slot& slot : slots_) {
      if (!slot.left_out) {
        all.push_back(slot.part);
      }
    }
    return all;
  }

  Pass& pass_;
  const Shape& lead_;
  const Record& args_;
  std::vector<Slot> slots_;
  std::optional<Value> answer_;
};

}  // namespace

Result<Answered> run_read(Pass& pass, const Shape& shape, const Filling& filling, bool composed) {
  Composition composition(pass, shape, filling.args);
  if (!shape.is_area) {
    composition.add_lead();
  }
  composition.add_parts([&](const PartPlan&) { return composed || shape.is_area; });
  std::function<void(std::vector<PartAnswer>)> grown;
  if (pass.progress) {
    grown = [&](std::vector<PartAnswer> parts) {
      pass.progress(Answered{&shape, filling, std::move(parts)});
    };
  }
  const auto answer = shape.is_area ? std::optional(Value()) : std::nullopt;
  std::vector<PartAnswer> parts = TRY(composition.run(answer, grown));
  return Answered{&shape, filling, std::move(parts)};
}

Result<> run_beside(Pass& pass, const std::vector<ShapeRequest>& requests, size_t room,
                    std::vector<PartAnswer>& parts, Footnotes& footnotes) {
  for (const ShapeRequest& request : requests) {
    const Stopwatch watch;
    const Shape* shape = pass.dialogue.spec.shape(request.shape);
    if (shape->is_area && !shape->compose.empty()) {
      shape = pass.dialogue.spec.shape(shape->compose[0].shape);
    }
    if (!pass.dialogue.may_use(*shape)) {
      continue;
    }
    const bool answerable =
        parts.size() < room && request.arguments.unclear.empty() && shape->effect == Effect::read &&
        !runs_call(*shape, "identity.signIn") && !runs_call(*shape, "identity.signOut");
    const auto made =
        answerable ? TRY(read_answer(pass, *shape, request.arguments.said, {})) : nullptr;
    if (made) {
      parts.push_back({shape, awaits_fetch(made->outcome) ? nullptr : made, watch.ms()});
    } else {
      footnotes.texts.push_back(
          pass.dialogue.spec.message("dialogue.not_answered", {{"shape", shape->label}}));
      footnotes.offers.push_back({shape, request.arguments.said});
    }
  }
  return {};
}

Result<std::vector<PartAnswer>> run_beside_form(Pass& pass, const Shape& write,
                                                const Record& args) {
  Composition composition(pass, write, args);
  composition.add_parts(std::not_fn(uses_answer));
  // A button on a row's page is confirmed beside that page.
  const Field* subject = subject_of(write);
  const auto& screen = pass.dialogue.before.screen;
  const Shape* page = screen.empty() ? nullptr : pass.dialogue.spec.shape(screen[0].part);
  if (subject && page && page->vessel == Vessel::detail && !page->managed && !write.for_staff &&
      pass.dialogue.said.empty() && pass.dialogue.may_use(*page) && write.compose.empty() &&
      screen[0].ids == Strings{args[subject->name].text()} && subject_of(*page) &&
      subject_of(*page)->name == subject->name) {
    composition.add_page(*page);
  }
  return composition.run(std::nullopt, nullptr);
}

Result<std::vector<PartAnswer>> run_under_receipt(Pass& pass, const Reply& reply) {
  const Shape* write = pass.dialogue.spec.shape(reply.shape);
  const auto part = std::ranges::find(reply.pour.parts, reply.shape, &Part::id);
  if (!write || part == reply.pour.parts.end() || !std::holds_alternative<Receipt>(part->body)) {
    return std::vector<PartAnswer>();
  }
  Composition composition(pass, *write, reply.args);
  composition.add_parts(uses_answer);
  return composition.run(Value(std::get<Receipt>(part->body).data), nullptr);
}

bool has_parts_under_receipt(const Shape& write) {
  return std::ranges::any_of(write.compose, uses_answer);
}

bool is_pending(const Value& answer) {
  return answer["_pending"].truthy();
}

void add_references(ReadSet& read, const Spec& spec, const Shape& shape) {
  for (const Field& field : shape.input) {
    read.repeatable &= field.type.fresh == Type::Fresh::none;
    if (const Entity* entity = spec.entity(field.type.entity)) {
      add_entity(read, spec, *entity, reach_of_references(spec, shape));
    }
  }
}

}  // namespace decant
