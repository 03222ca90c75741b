decant_library(jobs USES engine PACKAGES libsodium)
