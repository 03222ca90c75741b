decant_library(base PACKAGES icu-uc icu-i18n libsodium nlohmann_json libcmark-gfm)

find_package(Boost 1.81 REQUIRED CONFIG)
find_package(fmt REQUIRED)
find_package(spdlog REQUIRED)
target_link_libraries(decant_base PUBLIC Boost::headers fmt::fmt Threads::Threads
                                  PRIVATE spdlog::spdlog csv cctz)
# Asio would give a small frame that waits for hours the large block of one that has just ended.
target_compile_definitions(decant_base PUBLIC BOOST_ASIO_DISABLE_AWAITABLE_FRAME_RECYCLING)
