decant_library(identity USES net rows trail)
