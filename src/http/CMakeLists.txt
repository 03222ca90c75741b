decant_library(http USES app html mcp PACKAGES zlib prometheus-cpp-core)
