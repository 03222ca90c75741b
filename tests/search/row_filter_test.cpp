#include "search/row_filter.hpp"

#include <gmock/gmock.h>

#include <future>

#include "base/json.hpp"
#include "tests/support/stocked.hpp"

namespace decant {
namespace {

constexpr const char* kBooks = R"json("shapes": {"hello": {"asks": "Say hello"}}, "entities": {
  "book": {"search": ["name"], "facets": ["genre", "copy.cover"], "visible": {"shown": true},
    "fields": {"name": "string", "genre": "string?", "shown": "boolean=true",
      "from": {"type": "int?", "from": "min(copy.price)"},
      "upTo": {"type": "int?", "from": "max(copy.price)"}}},
  "copy": {"index": ["price"], "fields": {"book": "book", "cover": "string", "price": "int?"}}
  })json";
constexpr int kBookCount = kFewRows + 300;

/// More books than are few. They are never embedded, since the encoder's one thread is kept busy.
class LargeEntity : public testing::Test {
 protected:
  static Path written(const Scratch& folder) { return write_spec(folder, kBooks), folder.path(); }

  void SetUp() override {
    ASSERT_TRUE(app.queue.submit(EncoderQueue::Lane::visitor,
                                 [until = release.get_future().share()] { until.wait(); }));
    must(app.store->write([&](Transaction& transaction) -> Result<> {
      RowWriter books(transaction, *app.spec, book, {});
      RowWriter copies(transaction, *app.spec, *app.spec->entity("copy"), {});
      for (int at = 0; at < kBookCount; ++at) {
        const std::string id = TRY(books.insert({{"name", "Atlas"},
                                                 {"genre", at % 700 == 699 ? "Odes" : "Maps"},
                                                 {"shown", at % 50 != 1}}));
        if (at % 100 != 0) {
          TRY(copies.insert({{"book", id}, {"cover", "Paper"}, {"price", at * 7 % 97}}));
        }
        if (at % 40 == 2) {
          const char* cover = at > 2000 ? "Vélin" : "Cloth";
          TRY(copies.insert({{"book", id}, {"cover", cover}, {"price", at % 131}}));
        }
      }
      return {};
    }));
    app.reopen();
  }

  /// What the search found, and what a plain list of the same query holds.
  std::pair<Found, Found> ask(const char* text, const char* where, Query query) {
    query.where = must(parse_json(where)).record();
    std::pair<Found, Found> both;
    must(app.store->read([&](Connection& connection) -> Result<> {
      Rows rows(connection, *app.spec, book, {});
      both.first = TRY(app.catalogue->search(connection, book, {}, text, query));
      both.second.items = TRY(rows.list(query));
      both.second.total = TRY(rows.count(query.where));
      return {};
    }));
    return both;
  }

  Scratch folder;
  Stocked app{written(folder)};
  const Entity& book = *app.spec->entity("book");
  std::promise<void> release;
};

TEST_F(LargeEntity, ShortCutsFindWhatAPlainListDoes) {
  for (const char* where :
       {"{}", R"({"genre": "ODES"})", R"({"copy.cover": "paper"})",
        R"({"copy.cover": ["velin", "Cloth"]})", R"({"copy.cover": {"not": "Paper"}})",
        R"({"copy.price": {"gte": 95}})", R"({"copy.price": {"gte": 5}, "genre": "Maps"})"}) {
    for (const Strings& order : std::vector<Strings>{{}, {"from"}, {"-from"}, {"-upTo"}}) {
      const auto [found, listed] = ask("", where, {.order = order, .limit = 30, .offset = 1});
      EXPECT_FALSE(listed.items.empty()) << where;
      EXPECT_EQ(found.items, listed.items) << where << " by " << Value(order);
      const bool is_filtered = std::string_view(where) != "{}";
      EXPECT_EQ(found.total,
                is_filtered ? std::min<int64_t>(listed.total, 31 + kMostCandidates) : listed.total)
          << where;
    }
  }
  // The books with no copy have no price, and come last.
  const auto [last, listed] = ask("", "{}", {.order = {"from"}, .limit = 30, .offset = 2220});
  EXPECT_TRUE(last.items.back()["from"].is_null());
  EXPECT_EQ(last.items, listed.items);
  EXPECT_EQ(ask("atlas", R"({"copy.cover": "Vélin"})", {.limit = 12}).first.total, 8);

  EXPECT_EQ(ask("", R"({"copy.cover": "Leather"})", {.limit = 12}).first.total, 0);
  app.insert("copy", {{"book", last.items.back()["id"]}, {"cover", "leather"}});
  EXPECT_EQ(ask("", R"({"copy.cover": "Leather"})", {.limit = 12}).first.total, 1);
}

}  // namespace
}  // namespace decant
