decant_library(language USES base PACKAGES icu-uc icu-i18n)
decant_embed(decant_language ${PROJECT_SOURCE_DIR}/languages language_files)

find_library(STEMMER_LIBRARY stemmer REQUIRED)
target_link_libraries(decant_language PRIVATE ${STEMMER_LIBRARY})
