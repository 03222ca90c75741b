decant_library(pour USES base)
