decant_library(calls USES net spec store search PACKAGES lua5.4-c++ sqlite3)
