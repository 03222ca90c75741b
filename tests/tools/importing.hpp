// The shop's spec over an empty database, for tests that import into it.
#pragma once

#include <gmock/gmock.h>

#include "base/json.hpp"
#include "base/text.hpp"
#include "import/export.hpp"
#include "import/import.hpp"
#include "rows/rows.hpp"
#include "tests/support/apps.hpp"
#include "tests/support/databases.hpp"

namespace decant {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

inline Path catalogue_fixture(const std::string& name) {
  return Path(DECANT_SOURCE_DIR) / "tests/tools/catalogues" / name;
}

class Importing : public testing::Test {
 protected:
  Importing() {
    static const auto shop = must_load(shop_folder());
    spec = *shop;
    spec.folder = folder.path();
    start_afresh();
  }

  void start_afresh() { store = seeded_store(spec); }

  void use_entities(const std::string& entities) {
    write_spec(folder, R"("shapes": {"hi": {"asks": "Hi", "say": "Hi"}}, "entities": )" + entities);
    spec = *must_load(folder.path());
    start_afresh();
  }

  Result<ImportReport> import(const std::string& text, const char* entity = "product") {
    return import_file(*store, spec, entity, folder.write("rows", text), options);
  }

  ImportReport import_fixture(const std::string& name) {
    return must(import(must(read_bytes(catalogue_fixture(name)))));
  }

  std::string refusal(const std::string& text, const char* entity = "product") {
    const Result<ImportReport> report = import(text, entity);
    return report ? "it was imported" : report.error().message;
  }

  std::string exported(const char* entity, ExportAs form = ExportAs::csv) {
    std::string text;
    must(export_rows(*store, spec, *spec.entity(entity), form, [&](auto piece) { text += piece; }));
    return text;
  }

  /// Each row as the values of these fields, separated by "; ".
  Strings table(const char* entity, const std::string& fields, const Record& where = {},
                bool hidden_too = true) {
    Strings lines;
    must(store->read([&](Connection& connection) -> Result<> {
      Rows rows(connection, spec, *spec.entity(entity), {.reach = {.hidden = hidden_too}});
      for (const Record& row : TRY(rows.list({where}))) {
        Strings cells;
        for (const std::string& field : split(fields, ' ')) {
          cells.push_back(spec.business.locale.display(row[field]));
        }
        lines.push_back(join(cells, "; "));
      }
      return {};
    }));
    return lines;
  }

  Scratch folder;
  Spec spec;
  std::unique_ptr<Store> store;
  ImportOptions options{.now = *parse_timestamp("2027-03-10T12:00:00Z")};
};

}  // namespace decant
