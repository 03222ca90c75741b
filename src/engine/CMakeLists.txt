decant_library(engine USES pour understand calls identity)
