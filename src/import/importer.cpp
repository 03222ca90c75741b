#include "import/importer.hpp"

#include "import/catalogue/importer.hpp"

namespace decant {

const std::vector<Importer>& importers() {
  static const std::vector<Importer> all{catalogue_importer()};
  return all;
}

}  // namespace decant
