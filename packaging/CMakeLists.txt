# What `cmake --install` copies, and the Debian package that `cpack` makes of the same files.
include(GNUInstallDirs)

install(TARGETS decant)
# The unit names the program without a folder, so it serves for /usr and /usr/local alike.
install(FILES decant.service DESTINATION lib/systemd/system)
install(FILES decant.sysusers DESTINATION lib/sysusers.d RENAME decant.conf)
install(FILES decant.env DESTINATION ${CMAKE_INSTALL_DATADIR}/decant)
install(FILES copyright ../LICENSE ../README.md ../ARCHITECTURE.md TYPE DOC)
install(DIRECTORY ../docs TYPE DOC)
# These libraries are headers, so their code is in the program and their notices must go with it.
foreach(library libcli11-dev libeigen3-dev libkainjow-mustache-dev nlohmann-json3-dev)
  install(FILES /usr/share/doc/${library}/copyright
          DESTINATION ${CMAKE_INSTALL_DOCDIR}/notices RENAME ${library} OPTIONAL)
endforeach()

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The Decant maintainers <maintainers@decant.invalid>"
    CACHE STRING "The package's Maintainer field")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "conversational web applications from one spec")
set(CPACK_PACKAGE_DESCRIPTION
    "Decant serves a business, described by one spec, as a conversation. A small
local model understands each sentence, and the answer is rendered on the server.
The models (two of 91 MB, and 471 MB more for other languages) are not in the package: they are fetched on first use.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION web)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "ca-certificates, tzdata, libvips42 | libvips42t64, \
systemd-standalone-sysusers | systemd-sysusers | systemd")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS nginx)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA postinst prerm postrm)
list(TRANSFORM CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
include(CPack)
