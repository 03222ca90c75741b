decant_library(db USES spec PACKAGES sqlite3 libpq icu-uc)
