#include <gmock/gmock.h>

#include <future>

#include "tests/support/stocked.hpp"

namespace decant {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::Not;
using testing::UnorderedElementsAre;

Strings ids_in(const std::vector<Record>& rows) {
  Strings ids;
  for (const Record& row : rows) {
    ids.push_back(row["id"].text());
  }
  return ids;
}

Found search(Stocked& app, std::string_view text, const Query& query = {},
             std::string_view entity = "product", const Viewer& viewer = {}) {
  Found found;
  must(app.store->read([&](Connection& connection) -> Result<> {
    found = TRY(app.catalogue->search(connection, *app.spec->entity(entity), viewer, text, query));
    return {};
  }));
  return found;
}

Stocked& embedded_shop() {
  static Stocked shop;
  shop.catalogue->wait_until_embedded();
  return shop;
}

Strings find(std::string_view text, const Query& query = {}) {
  return ids_in(search(embedded_shop(), text, query).items);
}

/// Keeps the encoder's one thread busy for as long as it lives.
class HeldEncoder {
 public:
  explicit HeldEncoder(EncoderQueue& queue) {
    EXPECT_TRUE(queue.submit(EncoderQueue::Lane::visitor,
                             [until = release_.get_future().share()] { until.wait(); }));
  }

 private:
  std::promise<void> release_;
};

TEST(Search, AKindOfThingFindsThatKindAlone) {
  for (const char* text : {"mugs", "MUG", "muggs"}) {
    EXPECT_THAT(find(text), UnorderedElementsAre("camp-mug", "diner-mug", "morning-mug",
                                                 "hearth-mug", "commuter-mug"))
        << text;
  }
  EXPECT_EQ(find("mugs or cups").size(), 6);
  EXPECT_THAT(find("scarves"), ElementsAre("lambswool-scarf"));
  EXPECT_THAT(find("backpack"), UnorderedElementsAre("larch-daypack", "traverse-pack"));
  EXPECT_THAT(find("tea pots"), testing::UnorderedElementsAreArray(find("tepots")));
  EXPECT_EQ(find("rucksacks").size(), 2) << "by the synonyms of `tags`";
  EXPECT_THAT(find("CAFE CREME cup"), ElementsAre("cafe-creme-cup"));
  EXPECT_THAT(find("mugs but not travel"), Not(Contains("commuter-mug")));
}

TEST(Search, SeveralThingsFindEach) {
  using testing::IsSupersetOf;
  EXPECT_THAT(find("backpack and a water bottle"), IsSupersetOf({"larch-daypack", "trail-bottle"}));
  EXPECT_THAT(find("coat or rucksack"), IsSupersetOf({"squall-rain-jacket", "larch-daypack"}));
  EXPECT_THAT(find("pan and some tea towels"), testing::SizeIs(1));
  EXPECT_THAT(find("cotton and nylon socks"), Not(Contains("mesa-sun-hat")));
}

TEST(Search, ANeedFindsRowsThatShareNoWordWithIt) {
  for (const auto& [need, id] : {std::pair("insect repellent", "citronella-candle"),
                                 {"staying hydrated", "trail-bottle"},
                                 {"coat", "squall-rain-jacket"},
                                 {"sunburn", "mesa-sun-hat"},
                                 {"flashlight", "trail-2-lamp"}}) {
    EXPECT_THAT(find(need, {.limit = 4}), Contains(id)) << need;
  }
  EXPECT_THAT(find("rainy hike", {.limit = 4}), Contains("squall-rain-jacket"));
}

TEST(Search, ANearMissIsNoMatch) {
  for (const char* text : {"rugs", "wool rugs", "hiking boots", "guitar", "vbnq zzrt"}) {
    EXPECT_THAT(find(text), IsEmpty()) << text;
  }
  EXPECT_THAT(search(embedded_shop(), "rugs").suggestions, Not(IsEmpty()));
  EXPECT_THAT(search(embedded_shop(), "mugs").suggestions, IsEmpty());
}

TEST(Search, FindsByCategoryCodeAndCompound) {
  EXPECT_THAT(find("bags"), testing::IsSupersetOf({"larch-daypack", "traverse-pack", "wash-bag"}));
  EXPECT_EQ(find("home textiles").size(), 6);
  EXPECT_THAT(find("le-101"), ElementsAre("ridge-fleece"));
  EXPECT_THAT(find("LE-101-BLU-M"), ElementsAre("ridge-fleece"));
  EXPECT_THAT(find("LE-10"), Not(Contains("ridge-fleece")));
  EXPECT_THAT(find("baselayers"), ElementsAre("merino-base-layer"));
}

TEST(Search, LeavesOutWhatIsExcluded) {
  EXPECT_THAT(find("teapots, not glass or cast iron"),
              UnorderedElementsAre("little-teapot", "hearth-teapot"));
  EXPECT_THAT(find("not mugs, not teapots, not cups", {{{"category", "mugs-and-tea"}}}),
              UnorderedElementsAre("pour-over-set", "smoked-pine-tea"));
}

TEST(Search, AMeasureIsOneWordHoweverItIsWritten) {
  Stocked shop;
  const HeldEncoder held(shop.queue);
  for (const auto& [id, name] : {std::pair("half", "Cider Vinegar 500ml"),
                                 {"quarter", "Cider Vinegar 250 ml"},
                                 {"whole", "Cider Vinegar 1L"}}) {
    shop.insert("product", {{"id", id}, {"name", name}, {"slug", id}});
  }
  EXPECT_THAT(ids_in(search(shop, "500 ml vinegar").items), ElementsAre("half"));
  EXPECT_THAT(ids_in(search(shop, "vinegar 0.25 litres").items), ElementsAre("quarter"));
  EXPECT_EQ(search(shop, "vinegar").total, 3);
}

TEST(Search, FiltersOrdersAndPages) {
  EXPECT_THAT(find("mugs", {{{"variant.color", "blue"}}}), ElementsAre("camp-mug"));
  const Found none = search(embedded_shop(), "mugs", {{{"variant.color", "Ochre"}}});
  EXPECT_THAT(none.items, IsEmpty());
  EXPECT_THAT(none.suggestions, Not(IsEmpty()));

  const Found all = search(embedded_shop(), "mugs", {.order = {"-price"}});
  EXPECT_TRUE(std::ranges::is_sorted(all.items, std::greater(),
                                     [](const Record& row) { return row["price"].number(); }));
  const Found page = search(embedded_shop(), "mugs", {{}, {"-price"}, 2, 4});
  EXPECT_EQ(page.total, 5);
  EXPECT_THAT(ids_in(page.items), ElementsAre(all.items[4]["id"].text()));
  EXPECT_EQ(search(embedded_shop(), "", {{{"category", "candles"}}, {}, 2}).total, 6);
}

TEST(Search, FollowsWritesWhileTheEncoderIsBusy) {
  Stocked shop;
  const HeldEncoder held(shop.queue);
  const auto update = [&](const char* entity, const char* id, const Record& values) {
    shop.change(entity, {.reach = {.hidden = true}},
                [&](RowWriter& writer) { return writer.update({{"id", id}}, values); });
  };
  shop.insert("product", {{"id", "new"}, {"name", "Zephyr Kite"}, {"slug", "kite"}});
  EXPECT_THAT(ids_in(search(shop, "kites").items), ElementsAre("new"));
  update("product", "new", {{"name", "Zephyr Glider"}});
  EXPECT_THAT(search(shop, "kites").items, IsEmpty());
  update("product", "new", {{"published", false}});
  const Found hidden = search(shop, "glider");
  EXPECT_THAT(hidden.items, IsEmpty());
  EXPECT_THAT(ids_in(hidden.suggestions), Not(Contains("new")));
}

TEST(Search, AReferenceCountsAsItsRowsTitle) {
  Stocked shop;
  const HeldEncoder held(shop.queue);
  shop.change("category", {}, [&](RowWriter& writer) {
    return writer.update({{"id", "home-textiles"}}, {{"name", "Zephyr Zone"}});
  });
  EXPECT_EQ(search(shop, "zephyr zone").total, 6);
}

TEST(Search, KeepsItsVectorsForTheNextStart) {
  Stocked shop;
  shop.catalogue->wait_until_embedded();
  must(shop.store->write([](Transaction&) -> Result<> { return {}; }));
  const HeldEncoder held(shop.queue);
  shop.reopen();
  shop.catalogue->wait_until_embedded();
  EXPECT_THAT(ids_in(search(shop, "insect repellent").items), Contains("citronella-candle"));
}

class SearchOfNotes : public testing::Test {
 protected:
  static Path notes(const Scratch& folder) {
    write_spec(folder,
               R"("entities": {"note": {"owned": true, "title": "title", "search": ["title"],
      "fields": {"title": "string", "rank": "int=0"}}}, "shapes": {"hi": {"asks": "Hello", "say": "Hi"}})");
    return folder.path();
  }

  Scratch folder_;
  Stocked app_{notes(folder_)};
  HeldEncoder held_{app_.queue};
};

TEST_F(SearchOfNotes, TheCapHidesNoRowFromAFilterOrItsOwner) {
  app_.change("note", {"bob"}, [&](RowWriter& writer) -> Result<> {
    for (int at = 0; at < 600; ++at) {
      TRY(writer.insert({{"title", "Garden plan"}}));
    }
    return {};
  });
  app_.insert("note", {{"id", "zz"}, {"title", "Garden plan"}, {"rank", 1}}, {"ann"});
  app_.reopen();
  EXPECT_THAT(ids_in(search(app_, "garden", {}, "note", {"ann"}).items), ElementsAre("zz"));
  const Viewer staff{.reach = {.across = true}};
  EXPECT_THAT(ids_in(search(app_, "garden", {{{"rank", 1}}}, "note", staff).items),
              ElementsAre("zz"));
  const Found strangers = search(app_, "garden", {}, "note", {"eve"});
  EXPECT_THAT(strangers.items, IsEmpty());
  EXPECT_THAT(strangers.suggestions, IsEmpty());
}

TEST_F(SearchOfNotes, WorksInsideAWrite) {
  app_.insert("note", {{"title", "Garden plan"}}, {"ann"});
  must(app_.store->write([&](Transaction& transaction) -> Result<> {
    const Entity& note = *app_.spec->entity("note");
    EXPECT_EQ(TRY(app_.catalogue->search(transaction, note, {"ann"}, "gardens", {})).total, 1);
    return {};
  }));
}

}  // namespace
}  // namespace decant
