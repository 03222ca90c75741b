#include "tools/eval/eval.hpp"

#include <algorithm>
#include <set>

#include "base/json.hpp"
#include "resolve/as_typed.hpp"
#include "search/catalogue.hpp"

namespace decant {

namespace {

constexpr size_t kListenerQueue = 256;

/// A shape, and one of its arguments.
using LabelledArguments = std::set<std::pair<std::string, std::string>>;

LabelledArguments labelled_arguments(std::span<const Case> cases) {
  LabelledArguments labelled;
  for (const Case& each : cases) {
    for (const auto& [name, value] : each.args.value_or(Record())) {
      labelled.emplace(each.shape, name);
    }
  }
  return labelled;
}

std::string outcome_in_words(const Understanding& heard) {
  if (heard.outcome == Understanding::Outcome::shape) {
    return heard.best;
  }
  return heard.outcome == Understanding::Outcome::gate ? "(gate)" : "(ask)";
}

/// Whether the shape was right.
bool score_shape(Evaluation& result, const Spec& spec, const Case& labelled,
                 const Understanding& heard) {
  const bool placed = heard.outcome == Understanding::Outcome::shape;
  const bool right = labelled.shape == (placed ? heard.best : "");
  result.accuracy.add(right);
  result.wrong_writes.add(placed && !right && spec.shape(heard.best)->effect == Effect::write);
  for (const std::string& tag : labelled.tags) {
    result.accuracy_by_tag[tag].add(right);
  }
  if (labelled.shape.empty()) {
    result.refused.add(right);
    return right;
  }
  result.answered.add(right);
  result.top_choice.add(heard.best == labelled.shape);
  for (const std::string& tag : labelled.tags) {
    result.top_choice_by_tag[tag].add(heard.best == labelled.shape);
  }
  return right;
}

/// Whether the arguments were right. Those read for another shape are all wrong.
bool score_arguments(Evaluation& result, const Case& labelled, const Understanding& heard,
                     const LabelledArguments& scored) {
  const Record& said = heard.arguments.said;
  const bool same_shape = heard.best == labelled.shape;
  bool right = true;
  for (const auto& [name, value] : *labelled.args) {
    const bool found = same_shape && said[name] == value;
    result.argument_recall.add(found);
    right = right && found;
  }
  for (const auto& [name, value] : said) {
    if (scored.contains({heard.best, name})) {
      const bool wanted = same_shape && (*labelled.args)[name] == value;
      result.argument_precision.add(wanted);
      right = right && wanted;
    }
  }
  return right;
}

void count_confusion(std::vector<Confusion>& confusions, const Miss& miss) {
  const auto found = std::ranges::find_if(confusions, [&](const Confusion& confusion) {
    return confusion.expected == miss.expected && confusion.got == miss.got;
  });
  if (found == confusions.end()) {
    confusions.push_back({miss.expected, miss.got, 1});
  } else {
    ++found->count;
  }
}

}  // namespace

Result<Listener> Listener::open(const std::shared_ptr<const Spec>& spec,
                                const std::shared_ptr<const Encoder>& encoder, Store& store,
                                const Path& cache_dir,
                                const std::shared_ptr<const Encoder>& multilingual) {
  Listener listener;
  listener.store_ = &store;
  listener.queue_ = std::make_shared<EncoderQueue>(1, kListenerQueue);
  listener.catalogue_ = TRY(Catalogue::open(spec, store, encoder, *listener.queue_));
  listener.interpreter_ = Interpreter::make(
      spec, encoder, cache_dir, TRY(Glosser::open(spec, store, encoder, multilingual, cache_dir)));
  listener.catalogue_->wait_until_embedded();
  return listener;
}

Result<Understanding> Listener::hear(const Question& question) const {
  const Interpretation interpretation = interpreter_->interpret(question.text, question.situation);
  Understanding heard;
  TRY(store_->read([&](Connection& connection) -> Result<> {
    heard = TRY(resolve(interpretation, question.situation, *catalogue_, connection));
    return {};
  }));
  if (interpretation.gloss) {
    AsTyped(*interpretation.gloss, *interpreter_->glosser(), spec(), question.situation.last_args)
        .restore(heard);
    heard.gloss = interpretation.text;
  }
  return heard;
}

double Evaluation::argument_f1() const {
  const double precision = argument_precision.percent();
  const double recall = argument_recall.percent();
  return precision + recall == 0 ? 0 : 2 * precision * recall / (precision + recall);
}

double quantile(std::vector<double> values, double share) {
  std::ranges::sort(values);
  return values[static_cast<size_t>(share * static_cast<double>(values.size() - 1))];
}

Result<Evaluation> evaluate_cases(const Listener& listener, std::span<const Case> cases,
                                  std::optional<ScopeMode> scope) {
  const LabelledArguments scored = labelled_arguments(cases);
  Evaluation result;
  std::vector<double> times;
  for (const Case& labelled : cases) {
    Question question{labelled.text, labelled.situation};
    question.situation.scope = scope;
    const Stopwatch watch;
    const Understanding heard = TRY(listener.hear(question));
    times.push_back(watch.ms());

    const bool right_shape = score_shape(result, listener.spec(), labelled, heard);
    const bool right_arguments = !labelled.args || labelled.shape.empty() ||
                                 score_arguments(result, labelled, heard, scored);
    if (!labelled.shape.empty()) {
      result.recognition[labelled.shape].add(right_shape);
    }
    if (!right_shape) {
      result.misses.push_back({labelled.line, labelled.text,
                               labelled.shape.empty() ? "(refusal)" : labelled.shape,
                               outcome_in_words(heard)});
      count_confusion(result.confusions, result.misses.back());
    } else if (!right_arguments) {
      result.misses.push_back(
          {labelled.line, labelled.text, to_json(*labelled.args), to_json(heard.arguments.said)});
    }
  }
  std::ranges::stable_sort(result.confusions, std::greater(), &Confusion::count);
  if (!times.empty()) {
    result.median_ms = quantile(times, 0.5);
    result.p95_ms = quantile(times, 0.95);
  }
  return result;
}

}  // namespace decant
