# The flags for DECANT_SANITIZE, which needs Clang. These builds are unoptimised, because
# optimising instrumented code takes longer than the tests would save.
set(DECANT_SANITIZE "" CACHE STRING "address (with UBSan and libFuzzer's coverage) or thread")

if(DECANT_SANITIZE STREQUAL address)
  set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_compile_options(-fsanitize=fuzzer-no-link
                      -fsanitize-coverage-allowlist=${PROJECT_SOURCE_DIR}/tests/fuzz/covered.txt)
elseif(DECANT_SANITIZE STREQUAL thread)
  set(sanitizers -fsanitize=thread)
elseif(DECANT_SANITIZE)
  message(FATAL_ERROR "DECANT_SANITIZE is address or thread, not ${DECANT_SANITIZE}")
else()
  return()
endif()

add_compile_options(${sanitizers} -gline-tables-only -Wno-deprecated-declarations)
add_link_options(${sanitizers} -fuse-ld=mold)

# Nearly all of a test's time would otherwise go to checking the loads of a matrix product.
function(decant_leave_arithmetic_unchecked)
  file(GLOB kernels src/encoder/kernels/*.cpp)
  list(FILTER kernels EXCLUDE REGEX "/kernel\\.cpp$")
  set_property(SOURCE ${kernels} src/interpret/learning/points.cpp src/interpret/learning/ridge.cpp
               TARGET_DIRECTORY decant_encoder decant_interpret
               APPEND PROPERTY COMPILE_OPTIONS -fno-sanitize=all)
endfunction()
cmake_language(DEFER CALL decant_leave_arithmetic_unchecked)
