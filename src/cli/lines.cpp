// The commands that answer a line of JSON with a line of JSON: run and classify.
#include <cmath>
#include <iostream>

#include "app/guest.hpp"
#include "base/json.hpp"
#include "base/terminal_text.hpp"
#include "base/text.hpp"
#include "cli/opening.hpp"
#include "pour/encoding.hpp"
#include "rows/open.hpp"
#include "tools/eval/eval.hpp"

namespace decant {

namespace {

/// A bad line is answered with its error, and the rest go on.
Result<> answer_lines(const std::function<Result<Value>(const Value&)>& answer) {
  bool all_good = true;
  for (std::string line; std::getline(std::cin, line);) {
    if (trim(line).empty()) {
      continue;
    }
    const Result<Value> body =
        valid_utf8(line) ? parse_json(line) : Error{"invalid_utf8", "the line is not valid UTF-8"};
    const Result<Value> reply = body ? answer(*body) : body;
    all_good = all_good && reply;
    const Value shown = reply ? *reply
                              : Record{{"error", Record{{"code", reply.error().code},
                                                        {"message", reply.error().message}}}};
    std::cout << with_escaped_controls(to_json(shown)) << '\n' << std::flush;
  }
  return all_good ? Result<>() : Error{"failed"};
}

Value classification(const Understanding& heard, const Spec& spec, std::string_view persona,
                     double ms) {
  constexpr std::array kOutcomes{"shape", "ask", "gate"};
  const bool placed = heard.outcome == Understanding::Outcome::shape;
  const bool gated = heard.outcome == Understanding::Outcome::gate;
  Array requests;
  for (const ShapeRequest& request : placed ? heard.requests : std::vector<ShapeRequest>()) {
    if (spec.shape(request.shape)->allows(persona)) {
      requests.emplace_back(Record{{"shape", request.shape}, {"args", request.arguments.said}});
      for (const Arguments& more : request.arguments.more) {
        requests.emplace_back(Record{{"shape", request.shape}, {"args", more.said}});
      }
    }
  }
  Array guesses;
  for (const ShapeRequest& guess : heard.guesses) {
    guesses.emplace_back(guess.shape);
  }
  const std::string move(kMoveNames.at(static_cast<size_t>(heard.move)));
  Record line{{"outcome", kOutcomes.at(static_cast<size_t>(heard.outcome))},
              {"shape", placed ? Value(heard.best) : Value()},
              {"best", heard.best.empty() ? Value() : Value(heard.best)},
              {"args", gated ? Record() : heard.arguments.said},
              {"requests", requests},
              {"guesses", guesses},
              {"move", heard.move == Move::none ? Value() : Value(move)},
              {"confidence", std::round(heard.confidence * 1e4) / 1e4},
              {"ms", std::round(ms * 100) / 100}};
  line.merge(heard.gloss.empty() ? Record() : Record{{"gloss", heard.gloss}});
  return line;
}

}  // namespace

Result<> command_run(const Flags& flags) {
  const auto application = TRY(open_application(flags, stderr));
  Guest guest(*application);
  return answer_lines(
      [&](const Value& body) -> Result<Value> { return encode(TRY(guest.utter(body))); });
}

Result<> command_classify(const Flags& flags) {
  const auto spec = TRY(open_spec(flags));
  const auto store = TRY(open_store_copy(database_of(*spec, flags.db), *spec));
  const Listener listener =
      TRY(Listener::open(spec, TRY(open_encoder(flags)), *store, cache_folder(),
                         TRY(open_multilingual(flags, *spec))));
  return answer_lines([&](const Value& line) -> Result<Value> {
    const Stopwatch watch;
    Question question = TRY(read_question(line, *spec));
    question.situation.scope = scope_of(flags);
    const Understanding heard = TRY(listener.hear(question));
    return classification(heard, *spec, question.situation.persona, watch.ms());
  });
}

}  // namespace decant
