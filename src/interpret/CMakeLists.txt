decant_library(interpret USES search PACKAGES eigen3 icu-uc)
decant_embed(decant_interpret ${PROJECT_SOURCE_DIR}/model/heads fitted_files)

# Optimised in every preset: each test that opens an application fits its classifier.
set_source_files_properties(learning/coarse_points.cpp learning/points.cpp learning/ridge.cpp
                            features.cpp head.cpp keywords.cpp spelling.cpp tagger.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS "-O3;-DNDEBUG")
