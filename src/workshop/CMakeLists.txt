decant_library(workshop USES app)
decant_embed(decant_workshop ${PROJECT_SOURCE_DIR}/archetypes embedded_archetypes)
