decant_library(app USES net encoder turn jobs)
