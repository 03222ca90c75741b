decant_library(net USES base PACKAGES libcurl libsodium)
