// What a catalogue means is kept, or else the report says what became of it.
#include <rapidcheck.h>

#include "import/date_order.hpp"
#include "import/sheet_edits.hpp"
#include "tests/tools/importing.hpp"

namespace decant {
namespace {

class ImportMeaning : public Importing {
 protected:
  std::string notes_of(const std::string& text, const char* entity = "product") {
    return join(must(import(text, entity)).notes, "\n");
  }
  Strings visible() { return table("product", "id", {}, false); }
};

TEST_F(ImportMeaning, VariationsWithNoCountShareTheirParents) {
  must(
      import("ID,Type,Name,Stock,Regular price,Parent,Attribute 1 name,Attribute 1 value(s)\n"
             "1,variable,Apron,7,,,Color,\"Red, Blue, Green\"\n2,variation,,,9,id:1,Color,Red\n"
             "3,variation,,,9,id:1,Color,Blue\n4,variation,,2,9,id:1,Color,Green\n"));
  EXPECT_THAT(table("variant", "stock stockPool untracked"),
              ElementsAre("7; parent; No", "7; parent; No", "2; ; No"));
}

TEST_F(ImportMeaning, AProductWithNoPriceIsHiddenInEveryFormat) {
  for (const char* file :
       {"ID,Type,Name,Published,Regular price\n1,variable,Vase,1,\n2,simple,Jug,1,0\n",
        "Handle,Title,Variant SKU,Variant Price\nvase,Vase,V,\njug,Jug,J,0\n",
        "name,price\nVase,\nJug,0\n"}) {
    start_afresh();
    EXPECT_THAT(notes_of(file), HasSubstr("row 2: has nothing with a price"));
    EXPECT_THAT(visible(), ElementsAre("jug"));
  }
  EXPECT_THAT(notes_of("name,price\nVase,4\n"), HasSubstr("stays hidden until you publish"));
  must(import("name,stock\nJug,4\n"));
  EXPECT_THAT(visible(), ElementsAre("jug"));
}

TEST_F(ImportMeaning, ARowOfTotalsIsLeftOutInEveryFormat) {
  for (const char* file : {"ID,Name,Regular price\n1,Jug,2\n2,Total,3\nTotal,,5\n",
                           "Title,URL handle,Price\nJug,jug,2\nTotal,total,3\nTOTAL:,,5.00\n",
                           "name,price\nTotal,3\nJug,2\nSumme,=SUM(B2:B3)\n"}) {
    start_afresh();
    EXPECT_THAT(notes_of(file), HasSubstr("row 4: a row of totals"));
    EXPECT_THAT(table("variant", "product price"),
                testing::UnorderedElementsAre("jug; $2.00", "total; $3.00"));
  }
  must(import("code,amount\nA,1\nB,2\nTotal,3\n", "discount"));
  EXPECT_THAT(table("discount", "code"), ElementsAre("A", "B"));
}

TEST_F(ImportMeaning, WhatTheShopCannotDeliverIsHiddenAndNoted) {
  EXPECT_THAT(
      notes_of("ID,Type,Name,Regular price,Parent,Attribute 1 name,Attribute 1 value(s)\n"
               "1,\"simple, downloadable, virtual\",Score,5,,,\n"
               "2,variable-subscription,Club,,,,\n3,subscription_variation,,5,id:2,Term,Year\n"
               "4,variable,Album,,,,\n5,variation,,20,id:4,Form,Disc\n"
               "6,\"variation, downloadable, virtual\",,8,id:4,Form,File\n"),
      AllOf(HasSubstr("is a download"), HasSubstr("subscription")));
  EXPECT_THAT(notes_of("Handle,Title,Variant Price,Gift Card\ntoken,Token,30,TRUE\n"),
              HasSubstr("a gift card"));
  EXPECT_THAT(visible(), ElementsAre("album"));
  EXPECT_THAT(table("variant", "name", {{"product", "album"}}, false), ElementsAre("Disc"));
}

TEST_F(ImportMeaning, AZeroRateIsUntaxedAndAnotherClassIsNoted) {
  EXPECT_THAT(notes_of("ID,Type,Name,Tax class,Regular price,Parent\n1,variable,Bib,zero-rate,,\n"
                       "2,variation,,parent,4,id:1\n3,simple,Seat,reduced-rate,50,\n"),
              HasSubstr("row 4: has the tax class \"reduced-rate\""));
  EXPECT_THAT(table("variant", "taxable"), ElementsAre("No", "Yes"));
}

TEST_F(ImportMeaning, AGroupSellsItsHiddenParts) {
  must(import(
      "ID,Type,Name,Visibility in catalog,Regular price,Grouped products\n"
      "1,simple,Oar,hidden,9,\n2,grouped,Rowing Set,visible,,id:1\n3,simple,Spare,hidden,1,\n"));
  EXPECT_THAT(visible(), ElementsAre("oar", "rowing-set"));
}

TEST_F(ImportMeaning, FinePricesAreRoundedWithANote) {
  EXPECT_THAT(notes_of("ID,Name,Regular price\n1,A,4.16667\n2,B,2.995\n3,C,1.004\n"),
              HasSubstr("row 2 and 2 more: rounded the price"));
  EXPECT_THAT(notes_of("name,price\nD,0.8349\n"), HasSubstr("rounded"));
  EXPECT_THAT(table("variant", "price"), ElementsAre("$4.17", "$3.00", "$1.00", "$0.83"));
  EXPECT_THAT(refusal("ID,Name,Regular price\n1,A,\"4,50\"\n2,B,2.995\n"),
              HasSubstr("could be thousands"));
}

TEST_F(ImportMeaning, ShopifysBarcodesLinkedOptionsAndMetafieldsAreKept) {
  EXPECT_THAT(
      notes_of(
          "Handle,Title,Body (HTML),Option1 Name,Option1 Value,Option1 Linked To,Variant Price,"
          "Variant Barcodes,Fabric (product.metafields.shopify.fabric),"
          "Care (product.metafields.custom.care),SEO Title\n"
          "boot,Boot,Tall.,Size,10-5,product.metafields.shopify.size,9,'0123,suede,Brush it.,Buy\n"
          "boot,,,,xxl,,9,,,,\nboot,,,,extra-wide,,9,,,,\n"),
      HasSubstr("left out \"SEO Title\";"));
  EXPECT_THAT(table("variant", "size barcode material"),
              ElementsAre("10-5; 0123; Suede", "xxl; ; Suede", "Extra wide; ; Suede"));
  EXPECT_THAT(table("product", "description"), ElementsAre("Tall.\nCare: Brush it."));
}

TEST_F(ImportMeaning, ShopifysInventoryGivesTheFirstCountOnly) {
  must(import("Handle,Title,Variant Inventory Tracker,Variant Price\njug,Jug,shopify,5\n"));
  const std::string head = "Handle,Option1 Name,Option1 Value,Location,Available (not editable)\n";
  must(import(head + "jug,Title,Default Title,Attic,2\njug,Title,Default Title,Van,not stocked\n"
                     "jug,Title,Default Title,Shed,3\n"));
  EXPECT_THAT(table("variant", "stock untracked"), ElementsAre("5; No"));
  EXPECT_THAT(notes_of(head + "jug,Title,Default Title,Attic,8\n"), HasSubstr("kept the live"));
}

TEST_F(ImportMeaning, DeclaredHeadersAreReadAndOthersAreNamed) {
  folder.write("import.json", R"({"product": {"columns": {"Prix": "Price", "Note {n}": null}}})");
  EXPECT_THAT(notes_of("Name,Prix,Note 2,Bin\nJug,3,x,B4\n"),
              AllOf(HasSubstr("left out \"Note 2\""), HasSubstr("left out \"Bin\"")));
  EXPECT_THAT(table("variant", "price"), ElementsAre("$3.00"));
  EXPECT_THAT(refusal("Prices\n\nName;Prix\nJug;3\n\nPot;dear\n"), HasSubstr("row 6: "));
}

TEST_F(ImportMeaning, ADateWithTheYearLastIsReadOnlyWhenItsOrderIsSure) {
  const std::string head =
      "ID,Name,Regular price,Sale price,Date sale price ends\n1,A,9,5,3/4/2027\n";
  EXPECT_THAT(refusal(head), HasSubstr("must be a date"));
  must(import(head + "2,B,9,5,25/12/2026 23:59\n"));
  EXPECT_THAT(table("variant", "price"), ElementsAre("$5.00", "$9.00"));
}

TEST(ImportParsers, KeepAnyCellAsItIs) {
  EXPECT_TRUE(rc::check([] {
    const auto piece = rc::gen::elementOf(
        Strings{"=", "'", "-", "\"", ",", ";", "/", ".", " ", "\nx", "13", "2027", "1"});
    const std::string text(trim(join(*rc::gen::container<Strings>(piece), "")));
    const Sheet sheet =
        must(Sheet::read("a,b\n\n" + sheet_line({as_inert_cell(text), "z"}), {"a"}));
    const Sheet renamed = must(sheet_under(sheet, {"c", "d"}, 1));
    RC_ASSERT(std::string(renamed.cell(0, 0)) == text);
    RC_ASSERT(renamed.number(0) == 3);
    DateOrder order;
    order.learn(text);
    const std::string once = order.year_first(text);
    RC_ASSERT(order.year_first(once) == once);
  }));
}

}  // namespace
}  // namespace decant
