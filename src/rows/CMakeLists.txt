decant_library(rows USES db language PACKAGES icu-uc)
