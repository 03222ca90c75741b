decant_library(turn USES commit upload)
