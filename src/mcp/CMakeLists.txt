decant_library(mcp USES turn)
target_compile_definitions(decant_mcp PRIVATE DECANT_VERSION="${PROJECT_VERSION}")
