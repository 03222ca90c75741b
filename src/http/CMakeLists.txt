decant_library(http USES app html PACKAGES zlib prometheus-cpp-core)
