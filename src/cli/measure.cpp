// The commands that measure an application's understanding: eval and bench.
#include <fmt/core.h>

#include "base/json.hpp"
#include "cli/opening.hpp"
#include "rows/open.hpp"
#include "tools/eval/bench.hpp"
#include "tools/eval/eval_report.hpp"

namespace decant {

namespace {

Path cases_file(const Flags& flags) {
  return flags.cases.empty() ? Path(flags.app) / "eval/cases.jsonl" : Path(flags.cases);
}

Result<std::vector<Case>> open_cases(const Flags& flags, const Spec& spec) {
  auto cases = read_cases(cases_file(flags), spec);
  if (!cases) {
    return Error{"bad_usage", cases.error().message};
  }
  return cases;
}

/// Prints the evaluation, and fails if `accuracy` is below --min.
Result<> report(const Flags& flags, const auto& evaluation, const Share& accuracy) {
  const Misses misses = flags.misses ? Misses::list : Misses::omit;
  fmt::print("{}", flags.json ? to_json(evaluation_as_json(evaluation, misses)) + "\n"
                              : evaluation_as_text(evaluation, misses));
  // No one asks for an accuracy of one percent or less, so such a figure is a fraction.
  const double least = flags.min <= 1 ? flags.min * 100 : flags.min;
  if (accuracy.percent() < least - 1e-9) {
    return Error{"failed", fmt::format("accuracy is {:.2f}%, below the {:g}% of --min",
                                       accuracy.percent(), least)};
  }
  return {};
}

Result<> eval_talks(const Flags& flags, const std::shared_ptr<const Spec>& spec) {
  const auto talks = read_talks(cases_file(flags), *spec);
  if (!talks) {
    return Error{"bad_usage", talks.error().message};
  }
  const auto evaluation =
      TRY(evaluate_talks(*talks, spec, TRY(open_models(flags, *spec)), flags.db));
  return report(flags, evaluation, evaluation.turns);
}

}  // namespace

Result<> command_eval(const Flags& flags) {
  const auto spec = TRY(open_spec(flags));
  if (holds_talks(cases_file(flags))) {
    return eval_talks(flags, spec);
  }
  const auto cases = TRY(open_cases(flags, *spec));
  const auto store = TRY(open_store_copy(database_of(*spec, flags.db), *spec));
  const Listener listener =
      TRY(Listener::open(spec, TRY(open_encoder(flags)), *store, cache_folder(),
                         TRY(open_multilingual(flags, *spec))));
  const Evaluation evaluation = TRY(evaluate_cases(listener, cases, scope_of(flags)));
  return report(flags, evaluation, evaluation.accuracy);
}

Result<> command_bench(const Flags& flags) {
  const auto spec = TRY(open_spec(flags));
  const bool has_cases = !flags.cases.empty() || exists(cases_file(flags));
  const auto cases = has_cases ? TRY(open_cases(flags, *spec)) : std::vector<Case>();
  const auto store = TRY(open_store_copy(database_of(*spec, flags.db), *spec));
  const auto encoder = TRY(open_encoder(flags));

  Benchmark benchmark{.nesting = TRY(bench_nesting(spec, encoder, *store))};
  if (has_cases) {
    benchmark.scopes = TRY(bench_scopes(TRY(Listener::open(spec, encoder, *store)), cases));
    if (spec->settings.interpreter) {
      benchmark.tools = TRY(bench_tools(*spec, cases));
    }
  } else {
    fmt::print(stderr, "decant: there is no {}, so the scopes' accuracy is not measured\n",
               cases_file(flags).string());
  }
  fmt::print("{}", flags.json ? to_json(benchmark_as_json(benchmark)) + "\n"
                              : benchmark_as_text(benchmark));
  return {};
}

}  // namespace decant
