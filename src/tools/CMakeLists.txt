decant_library(tools USES html app PACKAGES icu-uc libgit2 yaml-cpp)
decant_embed(decant_tools ${PROJECT_SOURCE_DIR}/archetypes embedded_archetypes)
decant_embed(decant_tools ${CMAKE_CURRENT_SOURCE_DIR}/scaffold/schema embedded_schema)
