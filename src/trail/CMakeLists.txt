decant_library(trail USES rows)
