// Gives model/fit the features that the program itself computes. For each line of JSON on standard
// input it writes a line of JSON, and then the `floats` 32-bit floats that the line announces.
//
//     fit_features                  {text}: the sentence's features, then each joint's
//     fit_features APP [EXAMPLES]   {text, persona, area, screen, last}: each reading's features,
//                                   with at most EXAMPLES examples a shape
#include "interpret/features.hpp"

#include <iostream>

#include "base/json.hpp"
#include "base/text.hpp"
#include "encoder/encoder.hpp"
#include "encoder/hub.hpp"
#include "encoder/queue.hpp"
#include "interpret/joints.hpp"
#include "resolve/choice.hpp"
#include "rows/open.hpp"
#include "search/catalogue.hpp"
#include "spec/load.hpp"

namespace decant {

namespace {

void write_floats(Record about, const std::vector<float>& floats) {
  about.set("floats", static_cast<int64_t>(floats.size()));
  std::cout << to_json(about) << '\n';
  std::cout.write(reinterpret_cast<const char*>(floats.data()),
                  static_cast<std::streamsize>(floats.size() * sizeof(float)));
}

Result<> describe_sentences(const Encoder& encoder) {
  write_floats({}, signature_of(encoder));
  Encoding encoding;
  for (std::string line; std::getline(std::cin, line);) {
    const Value given = TRY(parse_json(line));
    encoder.encode(given["text"].text(), encoding);
    write_floats({}, sentence_features(encoding));
    Array joints;
    std::vector<float> floats;
    for (const Joint& joint : find_joints(given["text"].text(), encoding)) {
      joints.emplace_back(
          Array{static_cast<int64_t>(joint.begin), static_cast<int64_t>(joint.end)});
      floats.insert(floats.end(), joint.features.begin(), joint.features.end());
    }
    write_floats({{"joints", joints}}, floats);
  }
  return {};
}

/// Keeps evenly spaced ones.
template <class Item>
void thin_out(std::vector<Item>& items, size_t most) {
  std::vector<Item> kept;
  const size_t count = std::min(most, items.size());
  kept.reserve(count);
  for (size_t i = 0; i < count; ++i) {
    kept.push_back(items[i * items.size() / count]);
  }
  items = std::move(kept);
}

Result<std::shared_ptr<const Spec>> load_draft(const Path& folder, size_t examples) {
  const auto loaded = load_spec(folder);
  if (!loaded) {
    return Error{"invalid_spec", describe(loaded.error(), folder)};
  }
  auto spec = std::make_shared<Spec>(**loaded);
  for (Shape& shape : spec->shapes) {
    thin_out(shape.examples, examples);
  }
  thin_out(spec->unsupported, examples);
  return std::shared_ptr<const Spec>(spec);
}

Situation read_situation(const Value& given) {
  Situation situation{.persona = given["persona"].text(),
                      .area = given["area"].text(),
                      .last_shape = given["last"].text(),
                      .now = system_time()};
  for (const Value& listed : given["screen"].array()) {
    situation.screen.push_back({"", listed["entity"].text(), listed["ids"].strings()});
  }
  return situation;
}

Result<> describe_case(const Value& given, const Interpreter& interpreter, Catalogue& catalogue,
                       Connection& connection) {
  const Situation situation = read_situation(given);
  const Interpretation said = interpreter.interpret(given["text"].text(), situation);
  const Chooser chooser{interpreter, situation, catalogue, connection};
  const Reading reading = TRY(chooser.read(said.text));
  const Grounds grounds = TRY(chooser.ground(reading));
  Array names;
  std::vector<float> floats;
  for (const Ranked& ranked : describe_readings(said, grounds, situation)) {
    names.emplace_back(ranked.shape() ? ranked.shape()->name : "");
    floats.insert(floats.end(), ranked.features.begin(), ranked.features.end());
  }
  write_floats({{"names", names}}, floats);
  write_floats({}, sentence_features(said.encoding));
  return {};
}

Result<> describe_all(const Strings& arguments) {
  const std::string chosen = environment("DECANT_MODEL");
  const auto encoder =
      TRY(Encoder::load(chosen.empty() ? kPinnedEncoder.snapshot() : Path(chosen)));
  if (arguments.empty()) {
    return describe_sentences(*encoder);
  }
  const int64_t examples = parse_integer(arguments.back()).value_or(INT64_MAX);
  const auto spec = TRY(load_draft(arguments[0], static_cast<size_t>(examples)));
  const auto store = TRY(open_store_copy("", *spec));
  EncoderQueue queue(1, 256);
  const auto catalogue = TRY(Catalogue::open(spec, *store, encoder, queue));
  const auto interpreter = Interpreter::make(spec, encoder);
  catalogue->wait_until_embedded();
  return store->read([&](Connection& connection) -> Result<> {
    for (std::string line; std::getline(std::cin, line);) {
      const Value given = TRY(parse_json(line));
      TRY(describe_case(given, *interpreter, *catalogue, connection));
    }
    return {};
  });
}

}  // namespace

}  // namespace decant

int main(int argc, char** argv) {
  const decant::Result<> done = decant::describe_all({argv + 1, argv + argc});
  if (!done) {
    std::cerr << done.error().message << '\n';
  }
  return done ? 0 : 1;
}
