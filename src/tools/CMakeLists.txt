decant_library(tools USES app PACKAGES icu-uc libxml-2.0 libgit2)
decant_embed(decant_tools ${PROJECT_SOURCE_DIR}/archetypes embedded_archetypes)
decant_embed(decant_tools ${CMAKE_CURRENT_SOURCE_DIR}/scaffold/schema embedded_schema)
decant_embed(decant_tools ${CMAKE_CURRENT_SOURCE_DIR}/import/words embedded_import_words)
