# The tests under tmux run the program itself.
add_dependencies(tui_tests decant)
