decant_library(search USES language rows encoder PACKAGES icu-uc libsodium)

set_source_files_properties(vector_index.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
                                                        COMPILE_FLAGS -O3)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|amd64")
  set_source_files_properties(vector_index.cpp PROPERTIES COMPILE_OPTIONS -mpopcnt)
endif()

add_subdirectory(${PROJECT_SOURCE_DIR}/bench/speed bench)
if(NOT DECANT_TESTS)
  set_target_properties(speed_baselines PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
