#include "rows/row_writer.hpp"
#include "tests/tools/importing.hpp"

namespace decant {
namespace {

class ImportAgain : public Importing {
 protected:
  ImportAgain() { folder.write("import.json", must(read_text(shop_folder() / "import.json"))); }

  void edit(const char* entity, const Record& where, const Record& values) {
    must(store->write([&](Transaction& transaction) -> Result<> {
      TRY(RowWriter(transaction, spec, *spec.entity(entity), {}).update(where, values));
      return {};
    }));
  }

  std::string export_on_record(const char* entity) {
    must(record_export(*store, *store, spec, *spec.entity(entity)));
    return exported(entity);
  }

  static std::string lamps(const std::string& desk, const std::string& floor) {
    return "Handle,Title,Published,Variant Price\ndesk,Desk Lamp,true," + desk +
           "\nfloor,Floor Lamp,true," + floor + "\n";
  }
};

TEST_F(ImportAgain, KeepsStaffsPricesAndHiddenProductsAndTakesTheFilesChanges) {
  must(import(lamps("10", "20")));
  edit("variant", {{"product", "desk"}}, {{"price", "12"}});
  edit("product", {{"id", "floor"}}, {{"published", false}});
  export_on_record("variant");
  for (int time = 0; time < 2; ++time) {
    EXPECT_THAT(
        must(import(lamps("10", "25"))).conflicts,
        ElementsAre(HasSubstr("price was edited here since: kept $12.00, not the file's $10.00"),
                    HasSubstr("product floor: published was edited")));
    EXPECT_THAT(table("variant", "price"), ElementsAre("$12.00", "$25.00"));
    EXPECT_THAT(table("product", "id", {}, false), ElementsAre("desk"));
  }
}

TEST_F(ImportAgain, AValueChangedOnBothSidesStaysUntilOverwritten) {
  must(import(lamps("10", "20")));
  edit("variant", {{"product", "desk"}}, {{"price", "12"}});
  EXPECT_THAT(must(import(lamps("11", "20"))).conflicts,
              ElementsAre(HasSubstr("both here and in the file")));
  EXPECT_THAT(table("variant", "price"), ElementsAre("$12.00", "$20.00"));
  options.overwrite_edits = true;
  EXPECT_THAT(must(import(lamps("11", "20"))).conflicts,
              ElementsAre(HasSubstr("replaced $12.00 with $11.00")));
  options.overwrite_edits = false;
  EXPECT_THAT(must(import(lamps("9", "20"))).conflicts, ElementsAre());
  EXPECT_THAT(table("variant", "price"), ElementsAre("$9.00", "$20.00"));
}

TEST_F(ImportAgain, WhatAnotherKindOfFileSetIsAnEdit) {
  must(import(lamps("10", "20")));
  EXPECT_THAT(must(import("slug,price\ndesk,14\n")).conflicts, ElementsAre());
  EXPECT_EQ(must(import(lamps("10", "20"))).conflicts.size(), 1U);
  EXPECT_THAT(table("variant", "price"), ElementsAre("$14.00", "$20.00"));
}

TEST_F(ImportAgain, AnOldExportUndoesNothingAndAFreshOneCanChangeAnything) {
  must(import("code,percent,usesLeft\nFALL,10,50\n", "discount"));
  std::string old = export_on_record("discount");
  edit("discount", {{"code", "FALL"}}, {{"usesLeft", 47}, {"percent", 15}});
  std::string fresh = export_on_record("discount");
  replace_each(old, "FALL", "AUTUMN");
  const ImportReport report = must(import(old, "discount"));
  EXPECT_THAT(report.notes, Contains(HasSubstr("kept the live usesLeft")));
  EXPECT_THAT(report.conflicts, ElementsAre(HasSubstr("percent was edited")));
  EXPECT_THAT(table("discount", "code percent usesLeft"), ElementsAre("AUTUMN; 15; 47"));
  replace_each(fresh, ",47\n", ",90\n");
  must(import(fresh, "discount"));
  EXPECT_THAT(table("discount", "usesLeft"), ElementsAre("90"));
}

TEST_F(ImportAgain, WithNothingOnRecordCountersAreKeptAndTheRestIsNoted) {
  must(import("code,percent,usesLeft\nFALL,10,47\n", "discount"));
  must(store->write([](Transaction& transaction) -> Result<> {
    TRY(transaction.execute("DELETE FROM baselines"));
    return {};
  }));
  EXPECT_THAT(must(import("code,percent,usesLeft\nFALL,20,50\n", "discount")).notes,
              Contains(HasSubstr("replaced the discount's percent")));
  EXPECT_THAT(table("discount", "percent usesLeft"), ElementsAre("20; 47"));
}

TEST_F(ImportAgain, ADeletedRowStaysDeleted) {
  must(import("code,percent\nFALL,10\n", "discount"));
  const std::string old = export_on_record("discount");
  must(store->write([&](Transaction& transaction) -> Result<> {
    TRY(RowWriter(transaction, spec, *spec.entity("discount"), {}).remove({{"code", "FALL"}}));
    return {};
  }));
  EXPECT_THAT(must(import(old, "discount")).conflicts, ElementsAre(HasSubstr("was deleted")));
  EXPECT_THAT(table("discount", "code"), ElementsAre());
  options.overwrite_edits = true;
  must(import(old, "discount"));
  EXPECT_THAT(table("discount", "code"), ElementsAre("FALL"));
}

TEST_F(ImportAgain, AnEditWhileTheImportRunsIsNotLost) {
  must(import(lamps("10", "20")));
  options.progress = [&](std::string_view, size_t done, size_t) {
    if (done == 1) {
      edit("variant", {{"product", "desk"}}, {{"price", "12"}});
    }
  };
  EXPECT_THAT(refusal(lamps("11", "21")), HasSubstr("edited during the import"));
  EXPECT_THAT(table("variant", "price"), ElementsAre("$12.00", "$20.00"));
}

TEST_F(ImportAgain, TheDeclarationChoosesTheImporterAndIsChecked) {
  folder.write("import.json", R"({"product": {"importer": "rows"}})");
  EXPECT_THAT(refusal(lamps("10", "20")), HasSubstr("no field \"Handle\""));
  folder.write("import.json", R"({"product": {"importer": "catalog"}})");
  EXPECT_THAT(refusal(lamps("10", "20")), HasSubstr("product.importer is no importer"));
}

}  // namespace
}  // namespace decant
