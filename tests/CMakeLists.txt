find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)

# Tests spend their time in the libraries, so optimising them would only slow the build.
add_compile_options(-O0)
add_compile_definitions(DECANT_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                        DECANT_BINARY_DIR="${PROJECT_BINARY_DIR}")

# One program for each folder that mirrors a folder of src/. A tests.cmake there may add to it.
foreach(layer IN LISTS DECANT_LAYERS)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${layer}/*.cpp)
  if(sources)
    add_executable(${layer}_tests ${sources})
    target_include_directories(${layer}_tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR}/..)
    target_link_libraries(${layer}_tests PRIVATE decant_${layer} GTest::gmock_main rapidcheck)
    add_test(NAME ${layer} COMMAND ${layer}_tests --gtest_brief=1)
    set_tests_properties(${layer} PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1" TIMEOUT 900 LABELS layer)
    include(${layer}/tests.cmake OPTIONAL)
  endif()
endforeach()

if(CMAKE_CXX_COMPILER_ID STREQUAL Clang)
  add_subdirectory(fuzz)
endif()

# The same tests again, on a PostgreSQL server of their own.
set(with_postgres ${CMAKE_CURRENT_SOURCE_DIR}/support/postgres with)
function(add_postgres_test layer filter)
  add_test(NAME ${layer}_on_postgres
           COMMAND ${with_postgres} $<TARGET_FILE:${layer}_tests> --gtest_brief=1 --gtest_filter=${filter})
  set_tests_properties(${layer}_on_postgres PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1" TIMEOUT 900)
endfunction()

foreach(layer db rows trail search run turn app)
  add_postgres_test(${layer} *)
endforeach()
add_postgres_test(tools *Import*:Shopify.*:WooCommerce.*)

# These drive the built program from Node, after `npm ci`.
function(add_node_test name)
  add_test(NAME ${name} COMMAND ${ARGN} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "DECANT=$<TARGET_FILE:decant>" TIMEOUT 900)
endfunction()

# tests/production preloads this into the program, so it must bring no sanitizer of its own.
add_library(watched_disk MODULE production/disk.cpp)
set_target_properties(watched_disk PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
                                              UNITY_BUILD OFF)
target_compile_options(watched_disk PRIVATE -fno-sanitize=all)
target_link_options(watched_disk PRIVATE -fno-sanitize=all)
target_link_libraries(watched_disk PRIVATE ${CMAKE_DL_LIBS})

foreach(folder cli docs mcp packaging payments production upgrade)
  file(GLOB scripts CONFIGURE_DEPENDS ${folder}/*.test.js)
  if(scripts)
    add_node_test(${folder} node --test ${scripts})
  endif()
endforeach()
file(GLOB scripts CONFIGURE_DEPENDS nodes/*.test.js)
add_node_test(nodes ${with_postgres} node --test ${scripts})
add_node_test(browser npx --no playwright test)
