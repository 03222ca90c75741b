decant_library(tui USES workshop PACKAGES ncursesw)
