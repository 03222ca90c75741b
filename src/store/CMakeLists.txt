decant_library(store USES spec PACKAGES sqlite3 libpq icu-uc)
