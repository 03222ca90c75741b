decant_library(encoder USES base PACKAGES icu-uc)
