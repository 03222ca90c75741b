// What many scopes cost in time and memory.
#include <fmt/core.h>
#include <malloc.h>
#include <unistd.h>

#include <fstream>

#include "base/ids.hpp"
#include "encoder/encoder.hpp"
#include "interpret/evidence.hpp"
#include "search/catalogue.hpp"
#include "tools/eval/bench.hpp"

namespace decant {

namespace {

constexpr size_t kTimedSentences = 300;

struct Nesting {
  size_t areas = 0;
  size_t personas = 0;
};

/// The same shapes, dealt out among new areas and open to new personas.
std::shared_ptr<const Spec> regrouped(const Spec& original, Nesting nesting) {
  auto spec = std::make_shared<Spec>(original);
  Strings everyone;
  spec->personas.clear();
  for (size_t i = 0; i < nesting.personas; ++i) {
    everyone.push_back(fmt::format("persona {}", i));
    spec->personas.push_back({everyone.back()});
  }
  spec->areas.assign(nesting.areas, {});
  spec->area_index.clear();
  spec->top.clear();
  for (size_t i = 0; i < nesting.areas; ++i) {
    Area& area = spec->areas[i];
    area.name = area.asks = area.label = fmt::format("area {}", i);
    area.is_area = true;
    area.allow = everyone;
    spec->area_index.emplace(area.name, i);
    spec->top.push_back(area.name);
  }
  for (size_t i = 0; i < spec->shapes.size(); ++i) {
    Shape& shape = spec->shapes[i];
    Area& area = spec->areas[i * nesting.areas / spec->shapes.size()];
    shape.area = area.name;
    shape.allow = everyone;
    area.shapes.push_back(shape.name);
  }
  return spec;
}

double resident_megabytes() {
  malloc_trim(0);  // Pages that were freed would count until they are given back.
  double size = 0;
  double resident = 0;
  std::ifstream("/proc/self/statm") >> size >> resident;
  return resident * static_cast<double>(sysconf(_SC_PAGESIZE)) / 1e6;
}

Strings sentences_of(const Spec& spec) {
  Strings sentences;
  for (const Candidate& candidate : gather_candidates(spec)) {
    sentences.insert(sentences.end(), candidate.sentences.begin(), candidate.sentences.end());
  }
  return sentences;
}

/// Says each sentence twice: on entering a scope and once in it, in alternating order.
Result<> time_switching(const Interpreter& interpreter, Catalogue& catalogue,
                        Connection& connection, NestingFigures& figures) {
  const Spec& spec = interpreter.spec();
  const Strings sentences = sentences_of(spec);
  std::vector<double> staying;
  std::vector<double> switching;
  Situation situation{.now = system_time()};
  for (size_t i = 0; i < kTimedSentences; ++i) {
    for (const bool switches : {i % 2 == 0, i % 2 != 0}) {
      if (switches) {
        situation.area = spec.areas[i % spec.areas.size()].name;
        situation.persona = spec.personas[i % spec.personas.size()].name;
      }
      const std::string& text = sentences[i * sentences.size() / kTimedSentences];
      const Stopwatch watch;
      TRY(resolve(interpreter.interpret(text, situation), situation, catalogue, connection));
      (switches ? switching : staying).push_back(watch.ms());
    }
  }
  figures.staying_ms = quantile(staying, 0.5);
  figures.switching_ms = quantile(switching, 0.5);
  return {};
}

struct NestingBench {
  const Spec& original;
  std::shared_ptr<const Encoder> encoder;
  std::shared_ptr<Catalogue> catalogue;
  Store& store;

  Result<NestingFigures> measure(Nesting nesting, const Path& empty_cache) const {
    NestingFigures figures{nesting.areas * nesting.personas};
    const double before = resident_megabytes();
    const auto spec = regrouped(original, nesting);

    const Stopwatch encoding;
    encoder->encode_all(sentences_of(*spec), [](size_t, const Encoding&) {});
    figures.encoder_ms = encoding.ms();
    const Stopwatch first;
    Interpreter::make(spec, encoder, empty_cache);
    figures.first_start_ms = first.ms();
    const Stopwatch second;
    const auto interpreter = Interpreter::make(spec, encoder, empty_cache);
    figures.second_start_ms = second.ms();

    TRY(store.read([&](Connection& connection) {
      return time_switching(*interpreter, *catalogue, connection, figures);
    }));
    figures.resident_mb = resident_megabytes() - before;
    return figures;
  }
};

}  // namespace

Result<std::vector<NestingFigures>> bench_nesting(const std::shared_ptr<const Spec>& spec,
                                                  const std::shared_ptr<const Encoder>& encoder,
                                                  Store& store) {
  EncoderQueue queue(1, kTimedSentences);
  const NestingBench bench{*spec, encoder, TRY(Catalogue::open(spec, store, encoder, queue)),
                           store};
  bench.catalogue->wait_until_embedded();
  std::vector<NestingFigures> all;
  for (const Nesting nesting : {Nesting{3, 1}, {3, 1}, {4, 3}, {25, 40}}) {
    const Path cache = std::filesystem::temp_directory_path() / random_id("decant-bench-");
    const auto figures = bench.measure(nesting, cache);
    std::filesystem::remove_all(cache);
    all.push_back(TRY(figures));
  }
  all.erase(all.begin());  // That round also paid for paging in the model and the program.
  return all;
}

}  // namespace decant
