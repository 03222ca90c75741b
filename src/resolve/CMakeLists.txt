decant_library(resolve USES interpret search PACKAGES icu-uc)
