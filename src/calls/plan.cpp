#include "calls/plan.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "calls/compiled.hpp"
#include "calls/data_handle.hpp"
#include "calls/lua/rule.hpp"
#include "calls/sql/report.hpp"
#include "spec/expression.hpp"

namespace decant {

namespace {

Record scope_of(const Run& run, const Record& steps) {
  Record scope = ambient_values(run);
  scope.merge(run.args);
  scope.merge(steps);
  return scope;
}

/// Another area's shape answers under its own guard and boundary.
Outcome ask_shape(Run run, const Shape& shape, const Record& with, Connection& connection) {
  if (!shape.allows(run.persona)) {
    return {Error{"not_allowed", fmt::format("a step is not open to the persona {}", run.persona)}};
  }
  Result<Record> args = coerce_all(shape.input, with, run.spec->business.locale);
  if (!args) {
    return {args.error()};
  }
  run.shape = &shape;
  run.args = *std::move(args);
  run.missing.clear();
  return reread_plan(run, connection);
}

Result<Value> run_declared(const Call& call, Record args, DataHandle& data, Array& options) {
  const Locale& locale = data.run().spec->business.locale;
  const auto checked = [&](auto result, const char* side) -> decltype(result) {
    if (!result) {
      return Error{"bad_type",
                   fmt::format("\"{}\" of {}: {}", side, call.name, result.error().message)};
    }
    return result;
  };
  if (call.in) {
    args = TRY(checked(coerce_all(*call.in, args, locale), "in"));
  }
  Value answer = TRY(call.kind == Call::Kind::sql ? run_report(call, args, data)
                                                  : run_rule(call, args, data, options));
  return call.out ? checked(coerce(*call.out, answer, locale), "out") : std::move(answer);
}

/// `writer` is null unless the step may write.
Outcome run_step(const Run& run, const Step& step, const Record& steps, Connection& connection,
                 Transaction* writer) {
  const Spec& spec = *run.spec;
  const Record with = evaluate(step.with, scope_of(run, steps), spec.business.locale).record();
  const Call* call = spec.call(step.call);
  Outcome outcome;
  if (run.deadline.passed()) {
    outcome.answer = Error{"late", fmt::format("the deadline passed before {} began", step.call)};
  } else if (const Shape* shape = spec.shape(step.call); shape && !call) {
    outcome = ask_shape(run, *shape, with, connection);
  } else {
    const Reach reach{step.reach.across || (call && call->reach.across),
                      step.reach.hidden || (call && call->reach.hidden)};
    DataHandle data(run, reach, connection,
                    call && call->effect == Effect::read ? nullptr : writer);
    outcome.answer =
        call ? run_declared(*call, with, data, outcome.options) : data.call(step.call, with);
    outcome.audit = data.audit();
  }
  std::erase(outcome.audit.calls, step.call);
  outcome.audit.calls.insert(outcome.audit.calls.begin(), step.call);
  return outcome;
}

/// The first failure stands for the whole plan.
void take_step(Outcome& whole, const Step& step, Outcome one) {
  whole.audit.add(one.audit);
  if (one.answer) {
    whole.steps.set(step.id, *std::move(one.answer));
  } else if (whole.answer) {
    whole.answer = std::move(one.answer);
    whole.options = std::move(one.options);
  }
}

bool can_run(const Run& run, const Step& step, const Record& steps) {
  return !steps.contains(step.id) &&
         std::ranges::all_of(step.after, [&](const auto& id) { return steps.contains(id); }) &&
         std::ranges::none_of(names_used(step.with),
                              [&](const auto& name) { return has(run.missing, name); });
}

Outcome assembled(const Run& run, Outcome outcome) {
  const Shape& shape = *run.shape;
  if (outcome.answer && outcome.steps.size() == shape.plan.size()) {
    outcome.answer =
        shape.assemble.is_null()
            ? outcome.steps[shape.last_step]
            : evaluate(shape.assemble, scope_of(run, outcome.steps), run.spec->business.locale);
  }
  return outcome;
}

Outcome run_in_turn(const Run& run, Outcome outcome, Connection& connection, Transaction* writer) {
  for (const Step& step : run.shape->plan) {
    if (outcome.answer && step.deferred == (writer != nullptr) &&
        can_run(run, step, outcome.steps)) {
      take_step(outcome, step, run_step(run, step, outcome.steps, connection, writer));
    }
  }
  return assembled(run, std::move(outcome));
}

}  // namespace

Task<Outcome> read_plan(Run run, Store& store, Workers& workers) {
  Outcome outcome;
  while (outcome.answer) {
    std::vector<std::pair<const Step*, Outcome>> ready;
    for (const Step& step : run.shape->plan) {
      if (!step.deferred && can_run(run, step, outcome.steps)) {
        ready.emplace_back(&step, Outcome());
      }
    }
    if (ready.empty()) {
      break;
    }
    std::vector<Task<>> tasks;
    tasks.reserve(ready.size());
    for (auto& one : ready) {
      tasks.push_back(workers.run([&] {
        const Result<> opened = store.read([&](Connection& connection) {
          one.second = run_step(run, *one.first, outcome.steps, connection, nullptr);
          return Result<>();
        });
        if (!opened) {
          one.second.answer = opened.error();
        }
      }));
    }
    co_await all_of(std::move(tasks));
    for (auto& [step, one] : ready) {
      take_step(outcome, *step, std::move(one));
    }
  }
  co_return assembled(run, std::move(outcome));
}

Outcome reread_plan(const Run& run, Connection& connection) {
  return run_in_turn(run, {}, connection, nullptr);
}

Outcome write_plan(const Run& run, Outcome reads, Transaction& transaction,
                   const Warrant& /*warrant*/) {
  return run_in_turn(run, std::move(reads), transaction, &transaction);
}

}  // namespace decant
