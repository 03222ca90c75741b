cmake_minimum_required(VERSION 3.22)
project(decant VERSION 0.1.0 LANGUAGES CXX)

option(DECANT_TESTS "Build the tests and benchmarks" OFF)
option(DECANT_WERROR "Treat compiler warnings as errors" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# Designated initialisers leave out the members whose defaults are right.
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers
                    $<$<BOOL:${DECANT_WERROR}>:-Werror>)

# A false alarm of a unity build, in which g++ takes each source for a header.
if(CMAKE_UNITY_BUILD AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  add_compile_options(-Wno-subobject-linkage)
endif()

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
include(cmake/library.cmake)
include(cmake/embed.cmake)
include(cmake/sanitize.cmake)

# A folder includes only those before it; scripts/check-includes reads this list.
set(DECANT_LAYERS base language pour net spec encoder db rows import upload trail search interpret quote resolve identity plan run present commit turn jobs app html mcp http tools tui cli)
foreach(layer IN LISTS DECANT_LAYERS)
  if(EXISTS ${PROJECT_SOURCE_DIR}/src/${layer}/CMakeLists.txt)
    add_subdirectory(src/${layer})
  endif()
endforeach()

add_subdirectory(model/fitting)
add_subdirectory(packaging)

if(DECANT_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
