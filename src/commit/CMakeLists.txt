decant_library(commit USES present)
