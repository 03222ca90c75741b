# tests/kernels/check.cpp runs natively, and on x86 also for the kernels that the machine may lack.
set(check ${PROJECT_SOURCE_DIR}/tests/kernels/check.cpp)
set(kernels ${PROJECT_SOURCE_DIR}/src/encoder/kernels)

add_executable(kernel_check ${check})
target_link_libraries(kernel_check PRIVATE decant_encoder)
add_test(NAME kernels COMMAND kernel_check)

if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|amd64")
  # The linker takes this program's own VNNI kernel, and leaves the library's.
  add_executable(kernel_check_simde ${check} ${kernels}/vnni.cpp)
  set_target_properties(kernel_check_simde PROPERTIES UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)
  target_include_directories(kernel_check_simde SYSTEM PRIVATE kernels/simde)
  target_compile_definitions(kernel_check_simde PRIVATE DECANT_SIMULATED_VNNI)
  target_compile_options(kernel_check_simde PRIVATE -Wno-psabi)
  target_link_libraries(kernel_check_simde PRIVATE decant_encoder)
  add_test(NAME kernels_vnni_simulated COMMAND kernel_check_simde)

  file(GLOB kernel_headers ${kernels}/*.hpp)
  set(arm_sources ${check} ${kernels}/kernel.cpp ${kernels}/neon.cpp ${kernels}/portable.cpp)
  add_custom_command(
    OUTPUT kernel_check.aarch64
    COMMAND aarch64-linux-gnu-g++ -std=c++20 -O2 -Wall -Wextra -static -I${PROJECT_SOURCE_DIR}/src
            ${arm_sources} -o kernel_check.aarch64
    DEPENDS ${arm_sources} ${kernel_headers}
    VERBATIM)
  add_custom_target(kernel_check_arm ALL DEPENDS kernel_check.aarch64)
  add_test(NAME kernels_neon_emulated COMMAND qemu-aarch64 kernel_check.aarch64)
endif()
