decant_library(present USES run)
