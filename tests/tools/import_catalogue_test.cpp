#include "import/markup.hpp"
#include "rows/row_writer.hpp"
#include "tests/support/mock_http.hpp"
#include "tests/tools/importing.hpp"

namespace decant {
namespace {

using Shopify = Importing;
using WooCommerce = Importing;

TEST_F(Shopify, RowsThatShareAHandleAreOneProductWithItsVariants) {
  EXPECT_EQ(import_fixture("shopify.csv").format, "Shopify");
  EXPECT_THAT(
      table("variant", "product name color size material"),
      ElementsAre("dune-mug; Ochre, Tall; Ochre; Tall; ", "dune-mug; Ochre, Short; Ochre; Short; ",
                  "quay-scarf; ochre, Silk; Ochre; ; Silk",
                  "quay-scarf; Teal, Cotton; Teal; ; Cotton", "voucher; Standard; ; ; ",
                  "dune-mug-1; Standard; ; ; ", "oak-peg; Single; ; ; ", "oak-peg; Pair; ; ; ",
                  "secret-kite; Magenta; Magenta; ; ", "draft-oar; Standard; ; ; "));
  EXPECT_THAT(
      table("product", "name brand category tags description image images", {{"id", "dune-mug"}}),
      ElementsAre(
          "Dune Mug; Kiln Row; mugs; tea, clay; Thrown by hand & fired twice.\n• Holds 300 ml; "
          "https://pictures.example/dune.jpg; https://pictures.example/dune-side.jpg, "
          "https://pictures.example/dune-base.jpg"));
}

TEST_F(Shopify, ReadsPricesCodesStockAndWeights) {
  import_fixture("shopify.csv");
  EXPECT_THAT(
      table("variant", "sku price compareAt stock untracked backorder weight ships",
            {{"product", Strings{"dune-mug", "quay-scarf", "voucher"}}}),
      ElementsAre("00093; $21.50; $26.00; 5; No; No; 380; Yes",
                  "00093; $18.00; ; -1; No; No; ; Yes", "; $1,040.00; ; 0; No; Yes; 90; Yes",
                  "; $30.00; ; 0; Yes; No; ; Yes", "; $0.00; ; 0; Yes; No; ; No"));
  EXPECT_THAT(table("product", "price compareAt", {{"id", "dune-mug"}}), ElementsAre("$18.00; "));
}

TEST_F(Shopify, OnlyWhatIsPublishedAndActiveIsVisible) {
  import_fixture("shopify.csv");
  EXPECT_THAT(table("product", "slug", {}, false),
              ElementsAre("dune-mug", "quay-scarf", "voucher", "dune-mug-1", "oak-peg"));
  EXPECT_THAT(table("category", "name", {}, false), ElementsAre("Hooks", "Mugs", "Scarves"));
}

TEST_F(Shopify, TheNewerHeadersAreTheSameCatalogue) {
  import_fixture("shopify.csv");
  const std::string before = exported("variant");
  must(import(
      "Title,URL handle,Status,Published on online store,Option1 name,Option1 value,"
      "Option1 Linked To,Option2 name,Option2 value,Price,Continue selling when out of stock\n"
      "Dune Mug,dune-mug,Active,TRUE,Size,tall,product.metafields.size,Color,OCHRE,21.50,DENY\n"));
  EXPECT_EQ(exported("variant"), before);
}

TEST_F(Shopify, ASecondImportChangesOnlyItsColumnsAndKeepsLiveStock) {
  import_fixture("shopify.csv");
  must(store->write([&](Transaction& transaction) -> Result<> {
    TRY(RowWriter(transaction, spec, *spec.entity("variant"), {})
            .update({{"name", "Pair"}}, {{"stock", 1}}));
    return {};
  }));
  const ImportReport again = import_fixture("shopify.csv");
  EXPECT_EQ(again.tallies.at("variant").same, 10);
  EXPECT_EQ(again.tallies.at("product").same, 7);
  EXPECT_THAT(again.notes, Contains(HasSubstr("--overwrite-stock")));

  const std::string prices =
      "Handle,Option1 Value,Variant Price,Variant Inventory Qty\n"
      "oak-peg,pair,\"7,50\",9\noak-peg,Dozen,30,2\n";
  must(import(prices));
  EXPECT_THAT(table("variant", "name price stock", {{"product", "oak-peg"}}),
              ElementsAre("Single; $3.00; 4", "Pair; $7.50; 1", "Dozen; $30.00; 2"));
  EXPECT_THAT(table("product", "name category", {{"id", "oak-peg"}}),
              ElementsAre("Oak Peg; hooks"));
  options.overwrite_counts = true;
  must(import(prices));
  EXPECT_THAT(table("variant", "stock", {{"name", "Pair"}}), ElementsAre("9"));
}

TEST_F(Shopify, ListsEveryRowAtFaultAndImportsNone) {
  EXPECT_THAT(
      refusal("Handle,Title,Option1 Value,Variant Price,Status\n"
              "a,Good,One,1,active\nb,Bad,One,cheap,active\n\nc,,One,2,\n"
              "a,,one,3,\nd,Odd,One,1.250,live\n"),
      AllOf(HasSubstr("row 3: Variant Price must be an amount of money"),
            HasSubstr("row 5: Name is needed"), HasSubstr("row 6: row 2 is the same product"),
            HasSubstr("row 7: Variant Price could be thousands or decimals"),
            HasSubstr("row 7: Status must be one of")));
  EXPECT_THAT(table("product", "id"), ElementsAre());
}

TEST_F(Shopify, SaysWhatAnApplicationLacks) {
  use_entities(R"({"item": {"fields": {"name": "string", "slug": "string"}}})");
  EXPECT_THAT(
      refusal("Handle,Title\na,A\n", "item"),
      AllOf(HasSubstr("Shopify's product export"), HasSubstr("no entity can hold the variants")));
}

TEST_F(Shopify, CopiesPicturesOnceAndKeepsTheCopies) {
  const std::string png = "\x89PNG\r\n\x1a\n";
  const MockHttp server([&](const MockHttp::Request& request) {
    return request.target == "/moved"  ? http_reply(302, "", "Location: /a?v=1\r\n")
           : request.target == "/page" ? http_reply(200, "<html>")
                                       : http_reply(200, png);
  });
  const std::string file = "Handle,Title,Variant Price,Image Src\na,A,1," + server.url("/moved") +
                           "\nb,B,1," + server.url("/page") + "\n";
  options.copy_images = true;
  EXPECT_FALSE(import(file + "c,C,cheap,\n"));
  EXPECT_TRUE(server.requests().empty());
  EXPECT_THAT(must(import(file)).notes, Contains(HasSubstr("/page stays remote: it is not a")));
  const Strings images = table("product", "image");
  EXPECT_THAT(images, ElementsAre(testing::EndsWith(".png"), server.url("/page")));
  EXPECT_EQ(must(read_bytes(folder.path() / images[0].substr(1))), png);
  options.copy_images = false;
  must(import(file));
  EXPECT_EQ(table("product", "image"), images);
}

TEST_F(WooCommerce, JoinsVariationsToParentsWhereverTheyStand) {
  EXPECT_EQ(import_fixture("woocommerce.csv").format, "WooCommerce");
  EXPECT_THAT(
      table("variant", "product name stock stockPool weight image published",
            {{"product", Strings{"deck-cap", "rope"}}}),
      ElementsAre("deck-cap; Ink, S; 0; ; 907; https://pictures.example/cap-ink.jpg; Yes",
                  "deck-cap; Rose, L; 0; ; 454; https://pictures.example/cap.jpg; No",
                  "deck-cap; Sand, S; 2; 4; 454; https://pictures.example/cap.jpg; Yes",
                  "deck-cap; Sand, L; 2; 4; 454; https://pictures.example/cap.jpg; Yes",
                  "rope; Thin, long; 3; parent; ; ; Yes", "rope; Thick; 3; parent; ; ; Yes"));
  EXPECT_THAT(refusal("ID,Type,Name,Parent,Regular price\n1,variation,A,id:404,1\n"),
              HasSubstr("row 2: no product in the file is this variation's Parent"));
}

TEST_F(WooCommerce, ReadsNamesListsAndKindsOfProduct) {
  import_fixture("woocommerce.csv");
  EXPECT_THAT(
      table("product", "name description category tags material", {{"id", "salt-pepper-tin"}}),
      ElementsAre("Salt & Pepper Tin; Airtight.\nKeeps salt dry.\nFits a pocket.; jars-tins-tubs; "
                  "small, light, Gifts, Jars, Tins & Tubs, Galley; Steel"));
  EXPECT_THAT(
      table("product", "slug price goesWith soldAt", {}, false),
      ElementsAre("salt-pepper-tin; $4.00; ; ", "bilge-pump; $30.00; ; ", "deck-cap; $14.00; ; ",
                  "rope; $8.00; ; ", "boat-kit; ; salt-pepper-tin, bilge-pump; ",
                  "tide-tables; ; ; https://tides.example/buy?a=1&b=2"));
  EXPECT_THAT(table("variant", "product price compareAt stock untracked backorder ships",
                    {{"name", "Standard"}}),
              ElementsAre("salt-pepper-tin; $4.00; $5.50; 6; No; No; Yes",
                          "bilge-pump; $30.00; ; -3; No; Yes; Yes",
                          "knot-chart; $2.00; ; 0; Yes; No; No", "rope-2; ; ; 0; Yes; No; Yes"));
}

TEST_F(WooCommerce, ARenamedProductKeepsItsRowAndAddress) {
  import_fixture("woocommerce.csv");
  must(import("ID,Name,Regular price\n2,Hand Pump,33\n77,Deck Cap,5\n"));
  EXPECT_THAT(
      table("product", "slug name price", {{"source", Strings{"woocommerce:2", "woocommerce:77"}}}),
      ElementsAre("bilge-pump; Hand Pump; $33.00", "deck-cap-2; Deck Cap; $5.00"));
}

TEST_F(Importing, APriceListMakesProductsVariantsAndCategories) {
  const std::string list =
      "Product;Category;Colour;Price;Stock\nDune Mug;Mugs;Grey;7,50;3\n;;Ochre;8;\nPeg;;gray;1;0\n";
  must(import(list));
  EXPECT_EQ(must(import(list)).tallies.at("variant").same, 3);
  EXPECT_THAT(table("variant", "product color price stock untracked"),
              ElementsAre("dune-mug; Grey; $7.50; 3; No", "dune-mug; Ochre; $8.00; 0; Yes",
                          "peg; Grey; $1.00; 0; No"));
  EXPECT_THAT(table("category", "name"), ElementsAre("Mugs"));
}

TEST_F(Importing, APriceListMakesNoProductOfTotalsOrOfNoName) {
  EXPECT_EQ(must(import("Name,Price\nPeg,1\nHook,2\nTotal,3\n")).tallies.at("product").added, 2);
  EXPECT_THAT(refusal("Name,Price\n,1\nHook,2\n"), HasSubstr("Name is needed"));
}

TEST(Markup, KeepsOnlyTheText) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"<meta charset=\"latin1\"><p>Cr&egrave;me&#x2011;é</p>", "Crème‑é"},
      {"<p>A<!-- b --></p><script>c()</script><iframe>d</iframe>E<br>F", "A\nE\nF"},
      {"<table><tr><th>Size</th><th>Chest</th></tr><tr><td>S</td><td>36</td></tr></table>",
       "Size | Chest\nS | 36"},
      {"<ol><li><p>One</p></li>\n<li><b>T</b>wo</li></ol>", "• One\n• Two"},
      {"\uFEFFOne\u00A0two\u2028three\nfour", "One two\nthree\nfour"},
      {"<p>R&D: under <5 kg, &lt;b&gt;</p>", "R&D: under <5 kg, <b>"},
      {"<!-- nothing -->", ""},
      {join(Strings(2000, "<b>"), "") + "deep", "deep"}};
  for (const auto& [html, text] : cases) {
    EXPECT_EQ(text_of_html(html, LineBreaks::markup_only), text);
  }
}

}  // namespace
}  // namespace decant
