// A verb that runs by itself: its outside reads, then its rules, its writes and the end of its job
// in one transaction.
#include "commit/commit.hpp"
#include "identity/identity.hpp"
#include "jobs/attempt.hpp"
#include "rows/defaults.hpp"
#include "rows/timers.hpp"
#include "run/http/fetches.hpp"
#include "run/steps.hpp"
#include "trail/readers.hpp"

namespace decant {

namespace {

Result<Run> run_for(const Services& services, const Edition& edition, const Shape& verb,
                    const Job& job) {
  const Spec& spec = *edition.spec;
  Run run{edition.spec, edition.catalogue, edition.calls, &verb,
          TRY(coerce_all(verb.input, job.payload, spec.business.locale))};
  run.now = services.clock();
  run.url = services.url();
  run.capped = services.capped;
  run.by_job = true;
  run.quoter = edition.quoter;
  run.interpreter = edition.interpreter;
  run.deadline = Deadline(spec.settings.part_deadline);
  TRY(services.store.read([&](Connection& connection) -> Result<> {
    const Identity identity = TRY(identity_of(
        connection, spec, services.staff, TRY(Visitors(connection).by_id(job.visitor)), run.now));
    run.viewer = identity.viewer();
    run.viewer.persona.clear();  // A job is the business's own work, which no `only` limits.
    run.persona = identity.persona;
    TRY(add_fresh_values(connection, spec, verb.input, run.viewer, run.now, run.args));
    return {};
  }));
  return run;
}

/// A job speaks the language of the visitor who caused it.
Result<Edition> edition_for(const Services& services, const Edition& edition, const Job& job) {
  if (edition.spec->languages.size() < 2 || job.visitor.empty()) {
    return edition;
  }
  std::string code;
  TRY(services.store.read([&](Connection& connection) -> Result<> {
    code = TRY(language_of_reader(connection, *edition.spec, job.visitor))->code;
    return {};
  }));
  return edition.in(code);
}

/// The steps that only read, as they ran outside the writer.
struct VerbReads {
  Outcome reads;
  Transcript read;
};

Task<Result<VerbReads>> read_verb(const Services& services, Run& run) {
  Fetches fetches(run.spec, services.http);
  VerbReads checked;
  Result<> opened;
  const std::function<void()> job = [&] {
    opened = services.store.read([&](Connection& reader) {
      checked = {};
      SnapshotConnection snapshot(reader, &checked.read);
      run.deadline = Deadline(run.spec->settings.part_deadline);
      checked.reads = read_steps(run, snapshot);
      return Result<>();
    });
  };
  co_await services.workers.run(job);
  while (opened && awaits_fetch(checked.reads)) {
    co_await fetches.await_any(checked.reads.wanted);
    run.outside = fetches.arrived();
    co_await services.workers.run(job);
  }
  if (!opened) {
    co_return opened.error();
  }
  co_return checked;
}

Result<> write_verb(Transaction& transaction, Run run, const Job& job, const VerbReads& checked) {
  const Spec& spec = *run.spec;
  const Shape& verb = *run.shape;
  Jobs jobs(transaction);
  const Warrant warrant = TRY(jobs.end(job));
  if (job.kind == Job::Kind::schedule) {
    TRY(jobs.plan(next_scheduled(spec, verb, run.now)));
  }
  if (job.kind == Job::Kind::timer &&
      !TRY(timer_stands(transaction, spec, *verb.at, job.payload[verb.input[0].name].text()))) {
    return jobs.remove(job.id);
  }
  run.deadline = Deadline(spec.settings.part_deadline);
  TRY(write_steps(
          run, TRY(checked.read.replay(transaction)) ? checked.reads : read_steps(run, transaction),
          transaction, warrant)
          .answer);
  return {};
}

}  // namespace

Job next_scheduled(const Spec& spec, const Shape& verb, Instant now) {
  return {"every " + verb.name,
          Job::Kind::schedule,
          verb.name,
          {{"_every", verb.every->text}},
          "",
          verb.every->next_after(now, spec.business.locale)};
}

Task<Attempted> run_verb(const Services& services, const Edition& first, const Job& job) {
  const Result<Edition> spoken = edition_for(services, first, job);
  if (!spoken) {
    co_return Setback{spoken.error()};
  }
  const Edition& edition = *spoken;
  const Shape* verb = edition.spec->shape(job.name);
  const bool declared = verb && (job.kind == Job::Kind::timer      ? verb->at.has_value()
                                 : job.kind == Job::Kind::schedule ? verb->every.has_value()
                                                                   : !verb->on.empty());
  if (!declared) {
    // What a delivery or a write asked for is kept, in case the verb comes back.
    const Setback gone{{"unknown_shape", "the spec no longer has this verb"}};
    const bool dropped = job.kind != Job::Kind::verb && services.store.write([&](Transaction& tx) {
      return Jobs(tx).remove(job.id);
    });
    co_return dropped ? Attempted() : gone;
  }
  Result<Run> run = run_for(services, edition, *verb, job);
  if (!run) {
    co_return Setback{run.error(), run.error().code == "store"};
  }
  const Result<VerbReads> checked = co_await read_verb(services, *run);
  if (!checked) {
    co_return Setback{checked.error()};
  }
  const RuledWrite work = [&](Transaction& transaction, const std::function<bool()>& overran) {
    run->overran = overran;
    return write_verb(transaction, *run, job, *checked);
  };
  const Result<> written = co_await commit_with_rules(services.store, services.workers, work);
  if (written || written.error().code == "stale_job") {
    co_return Attempted();
  }
  co_return Setback{written.error(), written.error().code != "refused"};
}

}  // namespace decant
