decant_library(base PACKAGES icu-uc icu-i18n libsodium nlohmann_json)

find_package(Boost 1.81 REQUIRED CONFIG)
find_package(fmt REQUIRED)
find_package(spdlog REQUIRED)
target_link_libraries(decant_base PUBLIC Boost::headers fmt::fmt Threads::Threads
                                  PRIVATE spdlog::spdlog csv)
