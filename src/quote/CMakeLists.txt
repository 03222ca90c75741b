decant_library(quote USES interpret search)
