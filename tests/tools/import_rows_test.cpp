#include <rapidcheck.h>

#include "rows/cells.hpp"
#include "tests/tools/importing.hpp"

namespace decant {
namespace {

class PlainImport : public Importing {
 protected:
  PlainImport() {
    use_entities(R"({
      "maker": {"unique": ["code"], "fields": {"name": "string", "code": "string"}},
      "item": {"unique": ["code"], "fields": {
        "name": "string", "code": "string?", "price": "money?", "maker": "maker?", "after": "item?",
        "tags": "string[]?", "ratio": "number?", "seen": "timestamp?", "stay": "daterange?",
        "extra": "json?", "sizes": "int[]?", "on": "boolean=true"}}})");
  }
};

TEST_F(PlainImport, APriceWithADecimalCommaSurvivesExportAndImport) {
  must(import("name,price\nMug,\"7,50\"\n", "item"));
  for (const ExportAs form : {ExportAs::csv, ExportAs::json, ExportAs::csv}) {
    EXPECT_THAT(table("item", "price"), ElementsAre("$7.50"));
    const std::string text = exported("item", form);
    start_afresh();
    must(import(text, "item"));
  }
  EXPECT_THAT(exported("item"), HasSubstr(",7.50,"));
}

TEST_F(PlainImport, EveryTypeRoundTrips) {
  must(import(
      R"([{"id": 1, "name": "A", "price": -1250, "after": "b", "tags": ["x|y", "z"], "ratio": 1.125,
                   "seen": "2027-01-02T03:04:05Z", "stay": {"from": "2027-01-02", "to": "2027-01-05"},
                   "extra": "12", "sizes": [1, 2], "on": false},
                  {"id": "b", "name": "B", "tags": [], "extra": {"k": [null]}, "ratio": 1e-9}])",
      "item"));
  const std::string json = exported("item", ExportAs::json);
  for (const std::string& text : {exported("item"), json}) {
    start_afresh();
    must(import(text, "item"));
    EXPECT_EQ(exported("item", ExportAs::json), json);
    EXPECT_EQ(must(import(text, "item")).tallies.at("item").same, 2);
  }
}

TEST_F(PlainImport, AnyTextRoundTripsAndIsNeverAFormula) {
  must(import(R"json([{"id": "a", "name": "=1+1", "tags": ["@home", "b"]}])json", "item"));
  EXPECT_THAT(exported("item"), HasSubstr("\na,'=1+1,,,,,'@home|b,"));
  EXPECT_TRUE(rc::check([&] {
    const auto piece =
        rc::gen::elementOf(Strings{"=", "'", "-", "\"", ",", ";", "|", "[", "\n.", "é", "1"});
    const std::string text(trim(join(*rc::gen::nonEmpty(rc::gen::container<Strings>(piece)), "")));
    must(import(to_json(Array(1, Record{{"id", "a"}, {"name", text}, {"tags", Strings{text}}})),
                "item"));
    RC_ASSERT(must(import(exported("item"), "item")).tallies.at("item").same == 1U);
  }));
}

TEST_F(PlainImport, MatchesByAUniqueFieldAndChangesOnlyTheColumnsPresent) {
  must(import("name,code\nKiln Row,KR\n", "maker"));
  must(import("name,code,price,maker\nMug,M,5,KR\nCup,C,4,Kiln Row\n", "item"));
  const ImportReport report = must(import("CODE;Price\nM;6\nC;4\n", "item"));
  EXPECT_EQ(report.tallies.at("item").changed, 1);
  EXPECT_THAT(table("item", "name price", {{"maker", table("maker", "id")}}),
              ElementsAre("Mug; $6.00", "Cup; $4.00"));
}

TEST_F(PlainImport, NamesEachFaultAndChangesNothing) {
  must(import("id,name,code\nold,Old,O\n", "item"));
  const std::string before = exported("item");
  EXPECT_THAT(
      refusal("id,name,code,maker\nold,New,O,\na,,A,\nb,B,A,\nc,C,O,\nd,D,,ghost\nb,E,,\n", "item"),
      AllOf(HasSubstr("row 3: Name is needed"), HasSubstr("row 4: row 3 has the same code"),
            HasSubstr("row 5: another item has the code"), HasSubstr("row 6: Maker: \"ghost\""),
            HasSubstr("row 7: row 4 has the same id")));
  EXPECT_THAT(refusal("name,prise\nA,1\n", "item"), HasSubstr("\"price\""));
  EXPECT_THAT(refusal("name\n\"A\n", "item"), HasSubstr("row 2: a quote is never closed"));
  EXPECT_THAT(refusal("", "item"), HasSubstr("empty"));
  EXPECT_THAT(refusal("name\nA\n", "itme"), HasSubstr("\"item\""));
  EXPECT_EQ(exported("item"), before);
}

TEST_F(PlainImport, OthersWriteWhileRowsAreStagedAndAClashUndoesAll) {
  std::string file = "name,code\n";
  for (int row = 0; row < 1200; ++row) {
    file += "Item," + std::to_string(row) + "\n";
  }
  options.progress = [&](std::string_view, size_t done, size_t) {
    if (done == 1100) {
      EXPECT_THAT(table("item", "id"), ElementsAre());
      must(import_file(*store, spec, "item", folder.write("one.csv", "name,code\nFirst,7\n")));
    }
  };
  EXPECT_EQ(import(file, "item").error().code, "conflict");
  EXPECT_THAT(table("item", "name"), ElementsAre("First"));
}

TEST(Cells, ReadNumbersAsPeopleWriteThemOrRefuse) {
  const auto read = [](const char* cell, Type::Kind kind, const Locale& locale = {}) {
    const Result<std::string> plain = plain_decimal(cell, kind, locale);
    return plain ? *plain : "refused";
  };
  for (const char* cell :
       {"1250.5", "1,250.50", "1.250,50", "1 250,5", "1'250.50", "$1,250.50", "1250,50 USD"}) {
    EXPECT_EQ(read(cell, Type::Kind::money), "1250.5") << cell;
  }
  for (const char* cell : {"1,250", "1.250", "€5", "1,2,3", "12 50", "-", "1e3"}) {
    EXPECT_EQ(read(cell, Type::Kind::money), "refused") << cell;
  }
  EXPECT_EQ(read("1,250", Type::Kind::money, must(Locale::make("ja-JP", "JPY", "UTC"))), "1250");
  EXPECT_EQ(read("1,250", Type::Kind::integer), "1250");
  EXPECT_EQ(read("７．５０", Type::Kind::money), "7.5");
  EXPECT_EQ(must(value_of_cell({.type = {Type::Kind::date}}, "2027/03/14", {})),
            Value("2027-03-14"));
  EXPECT_EQ(read("12.0", Type::Kind::integer), "12");
  EXPECT_EQ(read("0,125", Type::Kind::number), "0.125");
  EXPECT_EQ(read("1.125", Type::Kind::number), "1.125");
}

}  // namespace
}  // namespace decant
