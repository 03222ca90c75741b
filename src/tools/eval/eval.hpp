// Scores an application's understanding against labelled sentences.
#pragma once

#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "encoder/queue.hpp"
#include "resolve/resolve.hpp"
#include "tools/eval/eval_cases.hpp"

namespace decant {

/// An application's understanding with no engine around it. The store must outlive it.
class Listener {
 public:
  Listener() = default;
  /// Over an application that is already at work.
  Listener(Store& store, std::shared_ptr<const Interpreter> interpreter,
           std::shared_ptr<Catalogue> catalogue)
      : store_(&store), interpreter_(std::move(interpreter)), catalogue_(std::move(catalogue)) {}

  /// Returns once every row is embedded, so that answers repeat exactly.
  static Result<Listener> open(const std::shared_ptr<const Spec>& spec,
                               const std::shared_ptr<const Encoder>& encoder, Store& store,
                               const Path& cache_dir = cache_folder(),
                               const std::shared_ptr<const Encoder>& multilingual = nullptr);

  Result<Understanding> hear(const Question& question) const;
  const Spec& spec() const { return interpreter_->spec(); }

 private:
  Store* store_ = nullptr;
  std::shared_ptr<EncoderQueue> queue_;
  std::shared_ptr<const Interpreter> interpreter_;
  std::shared_ptr<Catalogue> catalogue_;
};

struct Share {
  size_t count = 0;
  size_t of = 0;

  void add(bool counts) {
    count += counts ? 1 : 0;
    ++of;
  }
  /// 0 of nothing is 0.
  double percent() const {
    return of == 0 ? 0 : 100 * static_cast<double>(count) / static_cast<double>(of);
  }
};

/// A case with the wrong shape, or the wrong arguments.
struct Miss {
  size_t line = 0;
  std::string text;
  std::string expected;
  std::string got;
};

struct Confusion {
  std::string expected;
  std::string got;
  size_t count = 0;
};

/// By shape: how often a sentence that asked for it reached it.
using Recognition = std::map<std::string, Share>;

struct Evaluation {
  Share accuracy;      ///< Of all cases: the labelled shape, or no shape for a refusal.
  Share top_choice;    ///< Of those with a shape: it is `best`, whatever the outcome.
  Share answered;      ///< Of those with a shape: it is the outcome.
  Share refused;       ///< Of those without: `ask` or `gate`.
  Share wrong_writes;  ///< Of all cases: a verb that is not the labelled shape.
  /// Of exact (argument, value) pairs: those read that are labelled, and the reverse.
  Share argument_precision;
  Share argument_recall;
  std::map<std::string, Share> accuracy_by_tag;
  std::map<std::string, Share> top_choice_by_tag;
  Recognition recognition;
  std::vector<Confusion> confusions;  ///< The commonest first.
  std::vector<Miss> misses;
  double median_ms = 0;
  double p95_ms = 0;

  double argument_f1() const;
};

/// `scope` overrides the spec's. An argument that no case of a shape labels is not scored.
Result<Evaluation> evaluate_cases(const Listener& listener, std::span<const Case> cases,
                                  std::optional<ScopeMode> scope = {});

/// The value that `share` of the values do not exceed. They must not be none.
double quantile(std::vector<double> values, double share);

}  // namespace decant
