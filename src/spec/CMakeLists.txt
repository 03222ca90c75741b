decant_library(spec USES base pour)
