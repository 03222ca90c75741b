decant_library(trail USES db)
