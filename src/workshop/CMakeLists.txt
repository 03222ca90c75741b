decant_library(workshop USES app PACKAGES icu-uc libxml-2.0)
decant_embed(decant_workshop ${PROJECT_SOURCE_DIR}/archetypes embedded_archetypes)
