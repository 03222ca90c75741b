decant_library(workshop USES app PACKAGES icu-uc libxml-2.0 libgit2)
decant_embed(decant_workshop ${PROJECT_SOURCE_DIR}/archetypes embedded_archetypes)
decant_embed(decant_workshop ${CMAKE_CURRENT_SOURCE_DIR}/schema embedded_schema)
