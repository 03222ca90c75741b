decant_library(plan USES pour resolve identity)
