decant_library(engine USES pour understand run identity)
