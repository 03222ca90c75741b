decant_library(run USES plan net rows import trail search PACKAGES lua5.4-c++ sqlite3)
