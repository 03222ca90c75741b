decant_library(calls USES spec store search PACKAGES lua5.4-c++ sqlite3)
