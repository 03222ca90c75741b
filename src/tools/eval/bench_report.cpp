// A benchmark, for people and for programs.
#include <fmt/core.h>

#include "tools/eval/bench.hpp"
#include "tools/eval/eval_report.hpp"

namespace decant {

namespace {

std::string percent_cell(const Share& share) {
  return share.of == 0 ? "-" : fmt::format("{:.1f}", share.percent());
}

std::string scopes_table(const std::vector<ScopeFigures>& scopes) {
  const ScopeFigures& any = scopes.front();
  std::string text = fmt::format(
      "Top choice, in percent of {} cases: {} first turns, {} staying, {} changing topic\n"
      "  scope      all   first  staying  changing  median ms  p95 ms\n",
      any.all.of, any.first.of, any.staying.of, any.changing.of);
  for (const ScopeFigures& row : scopes) {
    text += fmt::format("  {:<8}{:>6}{:>8}{:>9}{:>10}{:>11.2f}{:>8.2f}\n", row.name,
                        percent_cell(row.all), percent_cell(row.first), percent_cell(row.staying),
                        percent_cell(row.changing), row.median_ms, row.p95_ms);
  }
  return text;
}

std::string nesting_table(const std::vector<NestingFigures>& nesting) {
  std::string text =
      "The same shapes in more scopes (areas times personas); times in ms\n"
      "  scopes  encoder alone  first start  second start  resident MB  staying  switching\n";
  for (const NestingFigures& row : nesting) {
    text += fmt::format("  {:>6}{:>15.0f}{:>13.0f}{:>14.0f}{:>13.1f}{:>9.2f}{:>11.2f}\n",
                        row.scopes, row.encoder_ms, row.first_start_ms, row.second_start_ms,
                        row.resident_mb, row.staying_ms, row.switching_ms);
  }
  return text;
}

std::string tools_table(const std::vector<ToolFigures>& tools) {
  std::string text = fmt::format(
      "\nThe remote model, in percent of {} cases\n"
      "  tools    right  failed  prompt tokens  median ms  p95 ms\n",
      tools.front().right.of);
  for (const ToolFigures& row : tools) {
    text += fmt::format("  {:<8}{:>6}{:>8}{:>15.0f}{:>11.0f}{:>8.0f}\n", row.name,
                        percent_cell(row.right), percent_cell(row.failed), row.prompt_tokens,
                        row.median_ms, row.p95_ms);
  }
  return text;
}

}  // namespace

std::string benchmark_as_text(const Benchmark& benchmark) {
  return (benchmark.scopes.empty() ? "" : scopes_table(benchmark.scopes) + "\n") +
         nesting_table(benchmark.nesting) +
         (benchmark.tools.empty() ? "" : tools_table(benchmark.tools));
}

Value benchmark_as_json(const Benchmark& benchmark) {
  Array scopes;
  for (const ScopeFigures& row : benchmark.scopes) {
    scopes.emplace_back(Record{{"scope", row.name},
                               {"all", share_as_json(row.all)},
                               {"first", share_as_json(row.first)},
                               {"staying", share_as_json(row.staying)},
                               {"changing", share_as_json(row.changing)},
                               {"medianMs", rounded(row.median_ms)},
                               {"p95Ms", rounded(row.p95_ms)}});
  }
  Array nesting;
  for (const NestingFigures& row : benchmark.nesting) {
    nesting.emplace_back(Record{{"scopes", row.scopes},
                                {"encoderMs", rounded(row.encoder_ms)},
                                {"firstStartMs", rounded(row.first_start_ms)},
                                {"secondStartMs", rounded(row.second_start_ms)},
                                {"residentMb", rounded(row.resident_mb)},
                                {"stayingMs", rounded(row.staying_ms)},
                                {"switchingMs", rounded(row.switching_ms)}});
  }
  Array tools;
  for (const ToolFigures& row : benchmark.tools) {
    tools.emplace_back(Record{{"tools", row.name},
                              {"right", share_as_json(row.right)},
                              {"failed", share_as_json(row.failed)},
                              {"promptTokens", rounded(row.prompt_tokens)},
                              {"medianMs", rounded(row.median_ms)},
                              {"p95Ms", rounded(row.p95_ms)}});
  }
  return Record{{"scopes", scopes}, {"nesting", nesting}, {"tools", tools}};
}

}  // namespace decant
