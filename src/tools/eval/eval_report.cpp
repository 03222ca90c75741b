#include "tools/eval/eval_report.hpp"

#include <fmt/core.h>

#include <cmath>

#include "base/text.hpp"

namespace decant {

namespace {

constexpr size_t kConfusionsShown = 10;
constexpr double kWellRecognised = 80;

std::span<const Confusion> commonest_confusions(const Evaluation& evaluation) {
  const std::span<const Confusion> all = evaluation.confusions;
  return all.first(std::min(all.size(), kConfusionsShown));
}

std::string share_line(std::string_view name, const Share& share) {
  return share.of == 0 ? ""
                       : fmt::format("  {:<20}{:>6.1f}%  {} of {}\n", printable(name),
                                     share.percent(), share.count, share.of);
}

/// The shapes that more than a fifth of their sentences missed, the most missed first.
Strings needing_examples(const Recognition& recognition) {
  Strings shapes;
  for (const auto& [shape, share] : recognition) {
    if (share.percent() < kWellRecognised) {
      shapes.push_back(shape);
    }
  }
  std::ranges::stable_sort(shapes, std::greater(), [&](const std::string& shape) {
    return recognition.at(shape).of - recognition.at(shape).count;
  });
  return shapes;
}

std::string advice_as_text(const Recognition& recognition) {
  std::string lines;
  for (const std::string& shape : needing_examples(recognition)) {
    lines += share_line(shape, recognition.at(shape));
  }
  return lines.empty() ? ""
                       : "\nShapes that need examples, and how often each was reached\n" + lines;
}

std::string misses_as_text(const std::vector<Miss>& misses, Misses wanted) {
  if (wanted == Misses::omit || misses.empty()) {
    return "";
  }
  std::string text = "\nMisses\n";
  for (const Miss& miss : misses) {
    text += printable(fmt::format("  line {}: {}  [{} -> {}]", miss.line, miss.text, miss.expected,
                                  miss.got)) +
            "\n";
  }
  return text;
}

Record with_misses(Record report, const std::vector<Miss>& misses, Misses wanted) {
  if (wanted == Misses::list) {
    Array listed;
    for (const Miss& miss : misses) {
      listed.emplace_back(Record{{"line", miss.line},
                                 {"text", miss.text},
                                 {"expected", miss.expected},
                                 {"got", miss.got}});
    }
    report.set("misses", listed);
  }
  return report;
}

}  // namespace

double rounded(double figure) {
  return std::round(figure * 100) / 100;
}

Value share_as_json(const Share& share) {
  return Record{{"percent", share.of == 0 ? Value() : Value(rounded(share.percent()))},
                {"count", share.count},
                {"of", share.of}};
}

std::string evaluation_as_text(const Evaluation& evaluation, Misses misses) {
  std::string text = "Shapes\n" + share_line("accuracy", evaluation.accuracy) +
                     share_line("top choice", evaluation.top_choice) +
                     share_line("answered", evaluation.answered) +
                     share_line("rightly refused", evaluation.refused) +
                     share_line("wrong writes", evaluation.wrong_writes);
  if (evaluation.argument_recall.of > 0) {
    text += "\nArguments\n" + share_line("precision", evaluation.argument_precision) +
            share_line("recall", evaluation.argument_recall) +
            fmt::format("  {:<20}{:>6.1f}\n", "F1", evaluation.argument_f1());
  }
  text += evaluation.accuracy_by_tag.empty() ? "" : "\nAccuracy by tag\n";
  for (const auto& [tag, share] : evaluation.accuracy_by_tag) {
    text += share_line(tag, share);
  }
  text += evaluation.confusions.empty() ? "" : "\nMost confused\n";
  for (const Confusion& pair : commonest_confusions(evaluation)) {
    text += fmt::format("  {:>4}  {} -> {}\n", pair.count, pair.expected, pair.got);
  }
  text += advice_as_text(evaluation.recognition) + misses_as_text(evaluation.misses, misses);
  return text + fmt::format("\nA sentence took {:.2f} ms at the median, and {:.2f} ms at p95.\n",
                            evaluation.median_ms, evaluation.p95_ms);
}

Value evaluation_as_json(const Evaluation& evaluation, Misses misses) {
  Record tags;
  for (const auto& [tag, share] : evaluation.accuracy_by_tag) {
    const auto top = evaluation.top_choice_by_tag.find(tag);
    const bool has_top = top != evaluation.top_choice_by_tag.end();
    tags.set(tag, Record{{"accuracy", share_as_json(share)},
                         {"topChoice", share_as_json(has_top ? top->second : Share())}});
  }
  Array confused;
  for (const Confusion& pair : commonest_confusions(evaluation)) {
    confused.emplace_back(
        Record{{"expected", pair.expected}, {"got", pair.got}, {"count", pair.count}});
  }
  const bool has_arguments = evaluation.argument_recall.of > 0;
  const Record report{
      {"cases", evaluation.accuracy.of},
      {"accuracy", share_as_json(evaluation.accuracy)},
      {"topChoice", share_as_json(evaluation.top_choice)},
      {"answered", share_as_json(evaluation.answered)},
      {"refused", share_as_json(evaluation.refused)},
      {"wrongWrites", share_as_json(evaluation.wrong_writes)},
      {"arguments",
       Record{{"precision", share_as_json(evaluation.argument_precision)},
              {"recall", share_as_json(evaluation.argument_recall)},
              {"f1", has_arguments ? Value(rounded(evaluation.argument_f1())) : Value()}}},
      {"tags", tags},
      {"confused", confused},
      {"needExamples", needing_examples(evaluation.recognition)},
      {"ms",
       Record{{"median", rounded(evaluation.median_ms)}, {"p95", rounded(evaluation.p95_ms)}}}};
  return with_misses(report, evaluation.misses, misses);
}

std::string evaluation_as_text(const TalkEvaluation& evaluation, Misses misses) {
  std::string text = "Conversations\n" + share_line("turns right", evaluation.turns) +
                     share_line("right throughout", evaluation.talks) +
                     share_line("wrong writes", evaluation.wrong_writes);
  text += evaluation.turns_by_kind.empty() ? "" : "\nTurns right by kind\n";
  for (const auto& [kind, share] : evaluation.turns_by_kind) {
    text += share_line(kind, share);
  }
  return text + advice_as_text(evaluation.recognition) + misses_as_text(evaluation.misses, misses);
}

Value evaluation_as_json(const TalkEvaluation& evaluation, Misses misses) {
  Record kinds;
  for (const auto& [kind, share] : evaluation.turns_by_kind) {
    kinds.set(kind, share_as_json(share));
  }
  return with_misses({{"turns", share_as_json(evaluation.turns)},
                      {"conversations", share_as_json(evaluation.talks)},
                      {"wrongWrites", share_as_json(evaluation.wrong_writes)},
                      {"kinds", kinds},
                      {"needExamples", needing_examples(evaluation.recognition)}},
                     evaluation.misses, misses);
}

}  // namespace decant
