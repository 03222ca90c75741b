decant_library(resolve USES quote PACKAGES icu-uc)
