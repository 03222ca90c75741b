decant_library(upload USES rows)

# Only its headers: see picture.cpp.
pkg_check_modules(vips REQUIRED vips)
target_include_directories(decant_upload SYSTEM PRIVATE ${vips_INCLUDE_DIRS})
target_link_libraries(decant_upload PRIVATE ${CMAKE_DL_LIBS})
