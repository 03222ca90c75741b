// The importer of shops' catalogues. Only this folder knows a product, a variant or a price list.
#pragma once

#include "import/importer.hpp"

namespace decant {

Importer catalogue_importer();

}  // namespace decant
