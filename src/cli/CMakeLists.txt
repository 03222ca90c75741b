decant_library(cli USES http tools tui)

find_package(CLI11 REQUIRED)
add_executable(decant main.cpp)
target_link_libraries(decant PRIVATE decant_cli CLI11::CLI11)
target_compile_definitions(decant PRIVATE DECANT_VERSION="${PROJECT_VERSION}")
