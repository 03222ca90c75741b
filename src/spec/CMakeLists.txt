decant_library(spec USES base pour PACKAGES nlohmann_json)
