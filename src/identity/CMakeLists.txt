decant_library(identity USES language net rows trail)
