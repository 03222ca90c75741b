// The two questions that nesting raises: whether areas help, and what many of them cost.
#pragma once

#include <string>
#include <vector>

#include "tools/eval/eval.hpp"

namespace decant {

/// How often one way of choosing has the labelled shape as its top choice.
struct ScopeFigures {
  std::string name;
  Share all;
  Share first;     ///< Cases with no area.
  Share staying;   ///< The shape is inside the case's area.
  Share changing;  ///< It is not.
  double median_ms = 0;
  double p95_ms = 0;
};

/// The four scopes, then a word-matching baseline. Cases that should be refused are left out.
Result<std::vector<ScopeFigures>> bench_scopes(const Listener& listener,
                                               std::span<const Case> cases);

/// The application's shapes, regrouped so that its areas times its personas make `scopes`.
struct NestingFigures {
  size_t scopes = 0;
  double encoder_ms = 0;       ///< To encode its sentences, and nothing else.
  double first_start_ms = 0;   ///< With nothing cached.
  double second_start_ms = 0;  ///< From the cache.
  double resident_mb = 0;      ///< What the spec and the classifier add to the process.
  double staying_ms = 0;       ///< A sentence in the scope of the one before, at the median.
  double switching_ms = 0;     ///< A sentence in another scope.
};

/// At 3, 12 and 1,000 scopes. It leaves the user's cache as it is.
Result<std::vector<NestingFigures>> bench_nesting(const std::shared_ptr<const Spec>& spec,
                                                  const std::shared_ptr<const Encoder>& encoder,
                                                  Store& store);

/// How the model of `settings.interpreter` does with one list of tools.
struct ToolFigures {
  std::string name;
  Share right;               ///< Its first call is the labelled shape.
  Share failed;              ///< It gave no answer that could be used.
  double prompt_tokens = 0;  ///< For a sentence, at the mean.
  double median_ms = 0;
  double p95_ms = 0;
};

/// With an area's tools, then with the flat list. Cases that should be refused are left out.
/// It fails if the model answers no case at all.
Result<std::vector<ToolFigures>> bench_tools(const Spec& spec, std::span<const Case> cases);

struct Benchmark {
  std::vector<ScopeFigures> scopes;  ///< Empty without cases.
  std::vector<NestingFigures> nesting;
  std::vector<ToolFigures> tools;  ///< Empty without cases, or without a remote model.
};

std::string benchmark_as_text(const Benchmark& benchmark);
Value benchmark_as_json(const Benchmark& benchmark);

}  // namespace decant
