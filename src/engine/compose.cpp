// A pour's parts, run side by side and shown as each is ready.
#include <algorithm>

#include "base/text.hpp"
#include "engine/presenter.hpp"
#include "engine/stages.hpp"
#include "spec/expression.hpp"

namespace decant {

namespace {

/// How long a write's turn waits for a part that its jobs have yet to make, and how often it looks.
constexpr Millis kPatience{3000};
constexpr Millis kGlance{50};

bool waits_for_lead(const PartPlan& plan) {
  return has(names_used(plan.with), "answer");
}

class Composition {
 public:
  /// A write has no answer until it is `written`, so the parts that use it go under its receipt,
  /// and the others around its form.
  Composition(const Scene& scene, const Shape& lead, const Record& args, Reply& reply,
              bool written = false)
      : scene_(scene), lead_(lead), args_(args), reply_(reply) {
    for (const PartPlan& plan : lead.compose) {
      const bool due = lead.effect == Effect::read || waits_for_lead(plan) == written;
      if (const Shape& shape = *scene.spec().shape(plan.shape); due && scene.may_use(shape)) {
        reserve(shape);
        plans_.push_back(&plan);
      }
    }
  }

  /// Runs the lead, if it has a part of its own, and the parts. Gives the lead's outcome.
  Task<Outcome> run(const Filling* lead_filling) {
    show_progress(scene_, reply_);
    Outcome outcome;
    std::vector<Task<>> tasks = parts(false, outcome);
    tasks.insert(tasks.begin(), lead_then_rest(lead_filling, outcome));
    co_await all_of(std::move(tasks));
    co_return outcome;
  }

  /// Runs the parts under a receipt. One that is not ready is tried again until `patience` ends.
  Task<> follow(Value answer, Millis patience) {
    patience_ = Deadline(patience);
    const Outcome outcome{std::move(answer)};
    co_await all_of(parts(true, outcome));
  }

 private:
  void reserve(const Shape& shape) {
    reply_.pour.parts.push_back(
        {shape.name, shape.label, Pending{}, {}, verify_line(shape, {}, 0)});
  }

  void settle(const std::string& id, std::optional<Part> part) {
    auto& all = reply_.pour.parts;
    const auto place = std::ranges::find(all, id, &Part::id);
    if (part) {
      *place = *std::move(part);
    } else {
      all.erase(place);
    }
    show_progress(scene_, reply_);
  }

  std::vector<Task<>> parts(bool waiting, const Outcome& lead) {
    std::vector<Task<>> tasks;
    for (const PartPlan* plan : plans_) {
      if (waits_for_lead(*plan) == waiting) {
        Record scope = args_;
        scope.set("answer", lead.answer ? *lead.answer : Value());
        Record args = args_;
        args.erase("page");
        args.merge(evaluate(plan->with, scope, scene_.spec().business.locale).record());
        tasks.push_back(part(*scene_.spec().shape(plan->shape), std::move(args)));
      }
    }
    return tasks;
  }

  Task<> lead_then_rest(const Filling* filling, Outcome& outcome) {
    if (filling) {
      outcome = co_await pour(lead_, *filling);
    }
    co_await all_of(parts(true, outcome));
  }

  /// A part that lacks an argument, such as a comparison with nothing to compare, is left out.
  Task<> part(const Shape& shape, Record args) {
    const Filling filling = co_await read<Filling>(scene_, [&](Connection& connection) {
      return Filler(connection, scene_.spec(), scene_.identity, shape).fill({}, args);
    });
    if (filling.complete()) {
      co_await pour(shape, filling);
    } else {
      settle(shape.name, std::nullopt);
    }
  }

  Task<Outcome> pour(const Shape& shape, const Filling& filling) {
    const Stopwatch watch;
    Outcome outcome = co_await run_reads(scene_, shape, filling.args);
    const std::function<void(Resume)> nothing = [](const Resume& /*never called*/) {};
    while (outcome.answer && is_pending(*outcome.answer) && !patience_.passed()) {
      show_progress(scene_, reply_);
      const Deadline glance(kGlance);
      co_await until_resumed(nothing, glance);
      outcome = co_await run_reads(scene_, shape, filling.args);
    }
    Part made = co_await read<Part>(scene_, [&](Connection& connection) {
      Presenter presenter(connection, scene_.spec(), scene_.identity, shape, filling);
      return presenter.part(outcome, watch.ms());
    });
    settle(shape.name, std::move(made));
    co_return outcome;
  }

  const Scene& scene_;
  const Shape& lead_;
  const Record& args_;
  Reply& reply_;
  std::vector<const PartPlan*> plans_;
  Deadline patience_{Millis(0)};
};

/// A search that found nothing is demand that the business did not meet.
bool found_nothing(const Shape& shape, const Filling& filling, const Outcome& outcome) {
  return outcome.answer && (*outcome.answer)["items"] == Value(Array{}) &&
         std::ranges::any_of(shape.input, [&](const Field& field) {
           return !field.searches.empty() && filling.args[field.name].truthy();
         });
}

}  // namespace

Task<std::optional<Poured>> answer(const Scene& scene, const Shape& shape, Filling& filling,
                                   const Record& earlier) {
  const Spec& spec = scene.spec();
  Poured poured = begin_pour(scene, shape);
  Reply& reply = poured.reply;
  std::vector<Part>& parts = reply.pour.parts;
  poured.context.shape = shape.name;
  poured.context.args = reply.args = filling.args;
  reply.place = address_of(spec, shape, filling.scope);
  reply.pour.phrase = interpolate(shape.phrase, filling.scope, spec.business.locale);
  if (!shape.is_area) {
    parts.push_back({shape.name, shape.label, Pending{}, {}, verify_line(shape, {}, 0)});
  }

  Composition composition(scene, shape, filling.args, reply);
  const Outcome outcome = co_await composition.run(shape.is_area ? nullptr : &filling);
  if (note_refusal(shape, outcome, earlier, filling)) {
    co_return std::nullopt;
  }
  if (parts.empty()) {
    const std::string& text = shape.say.empty() ? shape.asks : shape.say;
    parts.push_back({shape.name, shape.label, Note{text}, {}, verify_line(shape, {}, 0)});
  }
  reply.kind = parts.size() > 1 ? Reply::Kind::composite : Reply::Kind::answer;
  reply.pour.chips = Chips(spec, scene.identity, shape, filling.args).for_pour(parts);
  poured.unmet = found_nothing(shape, filling, outcome);
  note_screen(scene, poured);
  co_return poured;
}

Task<> add_parts(const Scene& scene, const Shape& lead, const Record& args, Reply& reply) {
  Composition composition(scene, lead, args, reply);
  co_await composition.run(nullptr);
}

Task<> follow_receipt(const Scene& scene, Reply& reply, bool fresh) {
  const Shape* verb = scene.spec().shape(reply.shape);
  const auto part = std::ranges::find(reply.pour.parts, reply.shape, &Part::id);
  if (!verb || part == reply.pour.parts.end() || !std::holds_alternative<Receipt>(part->body)) {
    co_return;
  }
  const Value answer = std::get<Receipt>(part->body).data;
  Composition composition(scene, *verb, reply.args, reply, true);
  reply.pour.done = false;
  co_await composition.follow(answer, fresh ? kPatience : Millis(0));
  reply.pour.done = true;
}

}  // namespace decant
