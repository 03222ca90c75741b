find_program(NGINX nginx PATHS /usr/sbin REQUIRED)
target_compile_definitions(http_tests PRIVATE DECANT_NGINX="${NGINX}")
target_link_libraries(http_tests PRIVATE decant_tools)
