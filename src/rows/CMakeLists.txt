decant_library(rows USES db PACKAGES icu-uc)
