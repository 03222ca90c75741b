// Whether areas help a tool-calling model: an area's tools against the flat list.
#include "interpret/remote_model.hpp"
#include "tools/eval/bench.hpp"

namespace decant {

Result<std::vector<ToolFigures>> bench_tools(const Spec& spec, std::span<const Case> cases) {
  HttpClient http;
  std::vector<ToolFigures> all;
  // One list after the other, so that neither drives the other out of the endpoint's cache.
  for (const ScopeMode scope : {ScopeMode::area, ScopeMode::flat}) {
    ToolFigures figures{kScopeNames[static_cast<size_t>(scope)]};
    std::vector<double> times;
    std::string failure;
    for (const Case& labelled : cases) {
      if (labelled.shape.empty()) {
        continue;
      }
      Situation situation = labelled.situation;
      situation.scope = scope;
      const Stopwatch watch;
      const Consultation answer = block_on(consult(http, spec, situation, labelled.text));
      times.push_back(watch.ms());
      figures.right.add(!answer.calls.empty() && answer.calls[0].shape->name == labelled.shape);
      figures.failed.add(!answer.failure.empty());
      figures.prompt_tokens += static_cast<double>(answer.prompt_tokens);
      failure = answer.failure;
    }
    if (times.empty()) {
      break;
    }
    if (figures.failed.count == times.size() && figures.prompt_tokens == 0) {
      return Error{"failed", failure};
    }
    figures.prompt_tokens /= static_cast<double>(times.size());
    figures.median_ms = quantile(times, 0.5);
    figures.p95_ms = quantile(times, 0.95);
    all.push_back(figures);
  }
  return all;
}

}  // namespace decant
