decant_library(encoder USES base PACKAGES icu-uc sentencepiece)
decant_embed(decant_encoder ${PROJECT_SOURCE_DIR}/model/tuned tuned_files)

# Optimised in every preset: each test that understands a sentence runs this code.
target_compile_options(decant_encoder PRIVATE -O2 -fno-math-errno)

set_source_files_properties(kernels/portable.cpp kernels/neon.cpp kernels/avx2.cpp kernels/vnni.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_FLAGS -O3)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|amd64")
  set_source_files_properties(kernels/avx2.cpp PROPERTIES COMPILE_OPTIONS "-mavx2;-mfma")
  set_source_files_properties(kernels/vnni.cpp PROPERTIES COMPILE_OPTIONS
                              "-mfma;-mavx512vl;-mavx512bw;-mavx512vnni")
else()
  set_source_files_properties(kernels/avx2.cpp kernels/vnni.cpp PROPERTIES HEADER_FILE_ONLY ON)
endif()

add_subdirectory(${PROJECT_SOURCE_DIR}/bench/encoder bench)
if(NOT DECANT_TESTS)
  set_target_properties(encoder_bench PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
