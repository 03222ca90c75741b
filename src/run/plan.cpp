#include "run/plan.hpp"

#include <fmt/core.h>

#include "base/json.hpp"
#include "base/text.hpp"
#include "run/arguments.hpp"
#include "run/compiled.hpp"
#include "run/consequences.hpp"
#include "run/data_handle.hpp"
#include "run/http/http_call.hpp"
#include "run/lua/rule.hpp"
#include "run/sql/report.hpp"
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

/// A step cannot wait. It ends with this error instead, and is run again once the read is made.
Error unfetched(const Call& call, const Record& args) {
  return {"unfetched", call.name + " must be asked again", to_json(Array{call.name, args})};
}

Result<Value> run_outside(const Call& call, const Record& args, DataHandle& data) {
  if (call.effect == Effect::write) {
    TRY(queue_request(*TRY(data.writer_for(call.name)), data.run(), call, args));
    return Value();
  }
  const Error wanted = unfetched(call, args);
  const auto known = data.run().outside.find(wanted.field);
  return known == data.run().outside.end() ? wanted : known->second;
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
  if (call.kind == Call::Kind::todo) {
    return Error{"todo", fmt::format("the call {} is still to be written", call.name)};
  }
  if (call.in) {
    args = TRY(checked(coerce_all(*call.in, args, locale), "in"));
  }
  if (call.kind == Call::Kind::http) {
    return run_outside(call, args, data);
  }
  Value answer = TRY(call.kind == Call::Kind::sql ? run_report(call, args, data)
                                                  : run_rule(call, args, data, options));
  return call.out ? checked(coerce(*call.out, answer, locale), "out") : std::move(answer);
}

/// `writer` is null unless the step may write.
Outcome run_step(const Run& run, const Step& step, const Record& steps, Connection& connection,
                 Transaction* writer) {
  const Spec& spec = *run.spec;
  const Record scope = scope_of(run, steps);
  if (const Result<> whole = check_step_filter(spec, step, scope); !whole) {
    return {whole.error()};
  }
  const Record with = evaluate(step.with, scope, spec.business.locale).record();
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
  whole.outside.merge(one.outside);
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

/// Runs a step on a worker. While it waits for an outside read it holds no thread or connection.
Task<> read_step(Run run, const Step& step, const Record& steps, Store& store, Workers& workers,
                 HttpClient& http, Outcome& outcome) {
  const std::function<void()> attempt = [&] {
    const Result<> opened = store.read([&](Connection& connection) {
      outcome = run_step(run, step, steps, connection, nullptr);
      return Result<>();
    });
    if (!opened) {
      outcome.answer = opened.error();
    }
  };
  co_await workers.run(attempt);
  while (!outcome.answer && outcome.answer.error().code == "unfetched") {
    const std::string key = outcome.answer.error().field;
    const Value wanted = *parse_json(key);
    const Call& call = *run.spec->call(wanted.at("0").text());
    Task<Fetched> fetching =
        fetch(http, call, wanted.at("1").record(), run.spec->business.locale, run.deadline, "");
    const Fetched fetched = co_await std::move(fetching);
    run.outside.emplace(key, fetched.answer);
    outcome.answer = fetched.answer;
    if (fetched.answer) {
      co_await workers.run(attempt);
    }
  }
  outcome.outside = std::move(run.outside);
}

}  // namespace

Task<Outcome> read_plan(Run run, Store& store, Workers& workers, HttpClient& http) {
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
    for (auto& [step, one] : ready) {
      tasks.push_back(read_step(run, *step, outcome.steps, store, workers, http, one));
    }
    co_await all_of(std::move(tasks));
    for (auto& [step, one] : ready) {
      take_step(outcome, *step, std::move(one));
    }
  }
  co_return assembled(run, std::move(outcome));
}

bool reads_outside(const Spec& spec, const Shape& shape) {
  return std::ranges::any_of(shape.plan, [&](const Step& step) {
    const Call* call = spec.call(step.call);
    const Shape* other = spec.shape(step.call);
    return call ? call->kind == Call::Kind::http && call->effect == Effect::read
                : other && reads_outside(spec, *other);
  });
}

Outcome reread_plan(const Run& run, Connection& connection) {
  return run_in_turn(run, {}, connection, nullptr);
}

Outcome write_plan(const Run& run, Outcome reads, Transaction& transaction,
                   const Warrant& /*warrant*/) {
  Outcome outcome = run_in_turn(run, std::move(reads), transaction, &transaction);
  if (outcome.answer) {
    Happening done{Reaction::Kind::event, run.shape->name, run.args, run.viewer.visitor, run.now};
    done.scope.set("answer", *outcome.answer);
    if (const Result<> queued = queue_reactions(transaction, *run.spec, done); !queued) {
      outcome.answer = queued.error();
    }
  }
  return outcome;
}

}  // namespace decant
