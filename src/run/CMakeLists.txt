decant_library(run USES plan net rows trail search PACKAGES lua5.4-c++ sqlite3)
