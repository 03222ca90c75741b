decant_library(workshop USES understand)
