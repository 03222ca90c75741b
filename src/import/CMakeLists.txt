decant_library(import USES net rows PACKAGES icu-uc libxml-2.0 libzip)
decant_embed(decant_import ${CMAKE_CURRENT_SOURCE_DIR}/words embedded_import_words)
