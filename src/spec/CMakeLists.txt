decant_library(spec USES base language pour net PACKAGES yaml-cpp)
decant_embed(decant_spec ${PROJECT_SOURCE_DIR}/src/spec/builtin builtin_spec_files)
