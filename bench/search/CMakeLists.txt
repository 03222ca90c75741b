add_executable(search_bench main.cpp)
target_link_libraries(search_bench PRIVATE decant_search)
