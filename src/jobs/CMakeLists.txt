decant_library(jobs USES turn PACKAGES libsodium)
