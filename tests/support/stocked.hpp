// An application's seeds in a private store, with a catalogue over them.
#pragma once

#include "encoder/queue.hpp"
#include "rows/row_writer.hpp"
#include "search/catalogue.hpp"
#include "tests/support/apps.hpp"
#include "tests/support/databases.hpp"
#include "tests/support/model.hpp"

namespace decant {

struct Stocked {
  explicit Stocked(const Path& folder = shop_folder())
      : spec(must_load(folder)), store(seeded_store(*spec)) {
    reopen();
  }

  void reopen() { catalogue = must(Catalogue::open(spec, *store, shared_test_encoder(), queue)); }

  template <class Work>
  void change(std::string_view entity, const Viewer& viewer, Work work) {
    must(store->write([&](Transaction& transaction) -> Result<> {
      RowWriter writer(transaction, *spec, *spec->entity(entity), viewer);
      TRY(work(writer));
      return {};
    }));
  }

  void insert(std::string_view entity, const Record& values, const Viewer& viewer = {}) {
    change(entity, viewer, [&](RowWriter& writer) { return writer.insert(values); });
  }

  std::shared_ptr<const Spec> spec;
  std::unique_ptr<Store> store;
  EncoderQueue queue{1, 8};
  std::shared_ptr<Catalogue> catalogue;
};

}  // namespace decant
