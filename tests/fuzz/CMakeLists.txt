# libFuzzer's targets, which scripts/fuzz builds and runs.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(fuzz EXCLUDE_FROM_ALL ${sources})
target_include_directories(fuzz PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(fuzz PRIVATE decant_http decant_tools PkgConfig::run_packages GTest::gtest)
target_link_options(fuzz PRIVATE -fsanitize=fuzzer)
