decant_library(app USES net encoder engine jobs)
