#include "run/steps.hpp"

#include <fmt/core.h>

#include "base/json.hpp"
#include "base/text.hpp"
#include "rows/defaults.hpp"
#include "run/arguments.hpp"
#include "run/compiled.hpp"
#include "run/consequences.hpp"
#include "run/data_handle.hpp"
#include "run/guest_caps.hpp"
#include "run/lua/rule.hpp"
#include "run/mail.hpp"
#include "run/manage/managed.hpp"
#include "run/sql/report.hpp"
#include "spec/expression.hpp"
#include "spec/translation/translated.hpp"

namespace decant {

namespace {

/// Those steps, arguments and ambient values that the expression names.
Record scope_for(const Run& run, const Value& expression, const Record& steps, Audit& audit) {
  Record scope;
  for (const std::string& name : names_used(expression)) {
    if (const Value* known = steps.contains(name) ? steps.find(name) : run.args.find(name)) {
      scope.set(name, *known);
    } else if (has(kAmbientNames, name)) {
      scope.set(name, ambient_value(run, name));
      audit.basis.repeatable = audit.basis.repeatable && !has(kUnrepeatableNames, name);
    }
  }
  return scope;
}

/// Another area's shape answers under its own guard and boundary.
Outcome ask_shape(Run run, const Shape& shape, const Record& with, Connection& connection) {
  if (!shape.allows(run.persona) || (shape.for_owner && run.viewer.role != kOwnerRole)) {
    return {Error{"not_allowed", fmt::format("a step is not open to the persona {}", run.persona)}};
  }
  Result<Record> args = coerce_all(shape.input, with, run.spec->business.locale);
  if (!args) {
    return {args.error()};
  }
  run.shape = &shape;
  run.args = *std::move(args);
  run.missing.clear();
  const Record given = run.args;
  if (const Result<> filled =
          add_fresh_values(connection, *run.spec, shape.input, run.viewer, run.now, run.args);
      !filled) {
    return {filled.error()};
  }
  Outcome outcome = read_steps(run, connection);
  outcome.audit.basis.repeatable &= given == run.args;
  return outcome;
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
  data.mark_unrepeatable();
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
    const Record given = args;
    TRY(add_fresh_values(data.connection(), *data.run().spec, *call.in, data.viewer(),
                         data.run().now, args));
    if (given != args) {
      data.mark_unrepeatable();
    }
  }
  if (call.kind == Call::Kind::http) {
    return run_outside(call, args, data);
  }
  Value answer = TRY(call.kind == Call::Kind::sql ? run_report(call, args, data)
                                                  : run_rule(call, args, data, options));
  return call.out ? checked(coerce(*call.out, answer, locale), "out") : std::move(answer);
}

Result<Value> run_managed(const Step& step, const Record& steps, DataHandle& data, Array& options) {
  if (data.run().shape->effect == Effect::read) {
    return read_managed_rows(data);
  }
  return step.deferred ? save_managed_write(data, steps["change"])
                       : check_managed_write(data, options);
}

/// A change of state that cannot be made is refused before it is proposed.
Result<> check_subject_state(const Run& run, Connection& connection) {
  const Shape& shape = *run.shape;
  if (!shape.state_change || run.by_job) {
    return {};
  }
  const Entity& entity = *run.spec->entity(shape.input[0].type.entity);
  Viewer viewer = run.viewer;
  viewer.reach = reach_of_references(*run.spec, shape);
  const auto row =
      TRY(Rows(connection, *run.spec, entity, viewer).get(run.args[shape.input[0].name].text()));
  const Result<> allowed =
      row ? check_state_change(run.spec->business.locale,
                               *named(entity.fields, shape.state_change->field), *row,
                               shape.state_change->to)
          : Result<>();
  return allowed ? allowed : Error{"refused", allowed.error().message};
}

/// `writer` is null unless the step may write.
Outcome run_step(const Run& run, const Step& step, const Record& steps, Connection& connection,
                 Transaction* writer) {
  const Spec& spec = *run.spec;
  Audit used;
  const Record scope = scope_for(run, step.with, steps, used);
  if (const Result<> whole = check_step_filter(spec, step, scope); !whole) {
    return {whole.error()};
  }
  const Record with = evaluate(step.with, scope, spec.business.locale).record();
  const Call* call = spec.call(step.call);
  Outcome outcome;
  if (run.is_late()) {
    outcome.answer = Error{"late", fmt::format("the deadline passed before {} began", step.call)};
  } else if (const Shape* shape = spec.shape(step.call); shape && !call) {
    outcome = ask_shape(run, *shape, with, connection);
  } else {
    const Reach reach{step.reach.across || (call && call->reach.across),
                      step.reach.hidden || (call && call->reach.hidden)};
    DataHandle data(run, reach, connection,
                    call && call->effect == Effect::read ? nullptr : writer);
    outcome.answer = run.shape->managed ? run_managed(step, steps, data, outcome.options)
                     : call             ? run_declared(*call, with, data, outcome.options)
                                        : data.call(step.call, with);
    outcome.audit = data.audit();
  }
  if (awaits_fetch(outcome) && outcome.wanted.empty()) {
    outcome.wanted = {outcome.answer.error().field};
  }
  outcome.audit.add(used);
  std::erase(outcome.audit.calls, step.call);
  outcome.audit.calls.insert(outcome.audit.calls.begin(), step.call);
  return outcome;
}

/// The first failure stands for the whole plan.
void take_step(Outcome& whole, const Step& step, Outcome one) {
  whole.audit.add(one.audit);
  whole.wanted.insert(whole.wanted.end(), one.wanted.begin(), one.wanted.end());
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
  const Locale& locale = run.spec->business.locale;
  const WriteReference in_words = [&](std::string_view /*path*/, const Value& value) {
    return locale.display(row_in_language(value, *run.spec, locale));
  };
  if (outcome.answer && outcome.steps.size() == shape.plan.size()) {
    outcome.answer =
        shape.assemble.is_null()
            ? outcome.steps[shape.last_step]
            : evaluate(shape.assemble, scope_for(run, shape.assemble, outcome.steps, outcome.audit),
                       in_words);
  }
  return outcome;
}

Outcome run_in_turn(const Run& run, Outcome outcome, Connection& connection, Transaction* writer) {
  for (const Step& step : run.shape->plan) {
    // Going on past a step that awaits a fetch finds the others that can be fetched beside it.
    if ((outcome.answer || awaits_fetch(outcome)) && step.deferred == (writer != nullptr) &&
        can_run(run, step, outcome.steps)) {
      take_step(outcome, step, run_step(run, step, outcome.steps, connection, writer));
    }
  }
  return assembled(run, std::move(outcome));
}

}  // namespace

bool awaits_fetch(const Outcome& outcome) {
  return !outcome.answer && outcome.answer.error().code == "unfetched";
}

Outcome read_steps(const Run& run, Connection& connection) {
  if (const Result<> allowed = check_subject_state(run, connection); !allowed) {
    return {allowed.error()};
  }
  return run_in_turn(run, {}, connection, nullptr);
}

Outcome write_steps(const Run& run, Outcome reads, Transaction& transaction,
                    const Warrant& /*warrant*/) {
  if (const Result<> noted = note_free_text(transaction, run); !noted) {
    return {noted.error()};
  }
  Outcome outcome = run_in_turn(run, std::move(reads), transaction, &transaction);
  if (outcome.answer) {
    if (const Result<> within = enforce_guest_caps(transaction, run, outcome.audit.edits);
        !within) {
      outcome.answer = within.error();
    }
  }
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
