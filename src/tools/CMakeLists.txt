decant_library(tools USES html app PACKAGES icu-uc libgit2 yaml-cpp)
decant_embed(decant_tools ${PROJECT_SOURCE_DIR}/archetypes embedded_archetypes)
decant_embed(decant_tools ${CMAKE_CURRENT_SOURCE_DIR}/scaffold/schema embedded_schema)

# yaml-cpp declares a Node of its own, which the linter would take for the spec's.
set_source_files_properties(rasa/yaml.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
