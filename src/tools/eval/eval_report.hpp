// An evaluation, for people and for programs.
#pragma once

#include <string>

#include "tools/eval/talk_eval.hpp"

namespace decant {

enum class Misses { omit, list };

std::string evaluation_as_text(const Evaluation& evaluation, Misses misses);
Value evaluation_as_json(const Evaluation& evaluation, Misses misses);

std::string evaluation_as_text(const TalkEvaluation& evaluation, Misses misses);
Value evaluation_as_json(const TalkEvaluation& evaluation, Misses misses);

/// `{percent, count, of}`, with a null percentage of nothing.
Value share_as_json(const Share& share);

/// To two decimal places.
double rounded(double figure);

}  // namespace decant
