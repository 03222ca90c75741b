decant_library(engine USES pour resolve run identity)
