decant_library(tui USES tools PACKAGES ncursesw)
