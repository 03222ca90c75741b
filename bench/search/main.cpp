// search_bench SHOP: what a search over 100,000 products costs beside one over 1,000.
// The shop's products are copied with their vectors, so every word is in very many rows.
#include <fmt/core.h>

#include <algorithm>

#include "encoder/encoder.hpp"
#include "encoder/hub.hpp"
#include "encoder/queue.hpp"
#include "search/catalogue.hpp"
#include "spec/load.hpp"
#include "store/row_writer.hpp"

namespace decant {
namespace {

constexpr int kRounds = 21;

struct Case {
  const char* text;
  Record where;
};

Result<> copy_products(Transaction& transaction, const Spec& spec, size_t wanted) {
  const Entity& product = *spec.entity("product");
  const Entity& variant = *spec.entity("variant");
  const auto originals = TRY(Rows(transaction, spec, product, {}).list());
  const auto variants = TRY(Rows(transaction, spec, variant, {}).list());
  for (size_t at = originals.size(); at < wanted; ++at) {
    const Record& original = originals[at % originals.size()];
    const std::string id = fmt::format("copy-{}", at);
    Record row{{"id", id}, {"slug", id}};
    for (const std::string& field : product.search) {
      row.set(field, original[field]);
    }
    TRY(RowWriter(transaction, spec, product, {}).insert(row));
    const Record& first = *std::ranges::find(variants, original["id"],
                                             [](const Record& each) { return each["product"]; });
    TRY(RowWriter(transaction, spec, variant, {})
            .insert({{"product", id},
                     {"name", first["name"]},
                     {"color", first["color"]},
                     {"price", first["price"]}}));
    TRY(transaction.execute(
        "INSERT INTO vectors (entity, id, digest, vector) SELECT entity, $1, digest, vector "
        "FROM vectors WHERE entity = 'product' AND id = $2",
        {id, original["id"]}));
  }
  return {};
}

/// The median milliseconds of each case.
Result<std::vector<double>> time_cases(const std::shared_ptr<const Spec>& spec, size_t products,
                                       const std::vector<Case>& cases) {
  const auto encoder = TRY(Encoder::load(pinned_snapshot()));
  const auto store = TRY(Store::open_copy("", *spec));
  EncoderQueue queue(1, 8);
  TRY(Catalogue::open(spec, *store, encoder, queue))->wait_until_embedded();
  TRY(store->write([&](Transaction& writer) { return copy_products(writer, *spec, products); }));
  const auto catalogue = TRY(Catalogue::open(spec, *store, encoder, queue));
  catalogue->wait_until_embedded();

  std::vector<double> medians;
  for (const Case& each : cases) {
    std::vector<double> times;
    for (int round = 0; round < kRounds; ++round) {
      const Stopwatch watch;
      TRY(store->read([&](Connection& connection) -> Result<> {
        TRY(catalogue->search(connection, *spec->entity("product"), {}, each.text,
                              {each.where, {}, 12}));
        return {};
      }));
      times.push_back(watch.ms());
    }
    std::ranges::sort(times);
    medians.push_back(times[kRounds / 2]);
  }
  return medians;
}

Result<> compare(const Path& shop) {
  const auto spec = load_spec(shop);
  if (!spec) {
    return Error{"invalid_spec", describe(spec.error(), shop)};
  }
  const std::vector<Case> cases{{"mugs"},
                                {"hamock"},
                                {"warm for a rainy hike"},
                                {"rugs"},
                                {"mugs", {{"variant.color", "Blue"}}},
                                {"mugs", {{"variant.color", "Ochre"}}}};
  const auto few = TRY(time_cases(*spec, 1'000, cases));
  const auto many = TRY(time_cases(*spec, 100'000, cases));
  fmt::print("{:<24}{:<8}{:>10}{:>12}{:>8}\n", "text", "colour", "1,000 ms", "100,000 ms", "ratio");
  for (size_t at = 0; at < cases.size(); ++at) {
    fmt::print("{:<24}{:<8}{:>10.2f}{:>12.2f}{:>8.1f}\n", cases[at].text,
               cases[at].where["variant.color"].text(), few[at], many[at], many[at] / few[at]);
  }
  return {};
}

}  // namespace
}  // namespace decant

int main(int argc, char** argv) {
  if (argc != 2) {
    fmt::print(stderr, "usage: search_bench archetypes/shop\n");
    return 2;
  }
  const auto done = decant::compare(argv[1]);
  if (!done) {
    fmt::print(stderr, "{}\n", done.error().message);
  }
  return done ? 0 : 1;
}
