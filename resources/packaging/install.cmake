# What `cmake --install` and the Debian package hold. The programs find everything else relative to
# themselves, as they do in the build folder, so an installation may be moved.
set(packaging ${CMAKE_CURRENT_LIST_DIR})
set(share ${PROJECT_BINARY_DIR}/share)

set(executables riffle-cli)
set(modules riffle_hdf5 riffle_http)
if(RIFFLE_WINDOW)
    list(APPEND executables riffle)
endif()
if(TARGET riffle_parquet)
    list(APPEND modules riffle_parquet)
endif()
# Otherwise CMake pads the search path with empty entries, which stand for the working folder.
set_target_properties(${executables} ${modules} PROPERTIES
    BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS ${executables} DESTINATION bin)
install(TARGETS ${modules} DESTINATION lib/riffle)

if(RIFFLE_ARROW)
    set_target_properties(${executables} PROPERTIES INSTALL_RPATH $ORIGIN/../lib/riffle/runtime)
    set_target_properties(riffle_parquet PROPERTIES
        INSTALL_RPATH $ORIGIN/arrow INSTALL_RPATH_USE_LINK_PATH OFF)
    install(DIRECTORY ${PROJECT_BINARY_DIR}/lib/riffle/runtime DESTINATION lib/riffle)
    install(CODE "set(ARROW [[${RIFFLE_ARROW}]])
                  set(MODULE [[$<TARGET_FILE:riffle_parquet>]])
                  set(NOTICE [[${PROJECT_BINARY_DIR}/bundled-libraries.txt]])")
    install(SCRIPT ${packaging}/bundle_arrow.cmake)
endif()

add_custom_command(OUTPUT ${share}/man/man1/riffle-cli.1.gz
    COMMAND ${CMAKE_COMMAND} -DBIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY} -DSHARE=${share}
            -DVERSION=${PROJECT_VERSION} -DWINDOW=${RIFFLE_WINDOW} -P ${packaging}/manuals.cmake
    DEPENDS ${executables} ${packaging}/manuals.cmake ${packaging}/riffle.1.in CHANGELOG.md
    VERBATIM)
add_custom_target(manuals ALL DEPENDS ${share}/man/man1/riffle-cli.1.gz)
add_dependencies(programs manuals)
install(DIRECTORY ${share}/ DESTINATION share)
install(FILES README.md LICENSE ${packaging}/copyright DESTINATION share/doc/riffle)
install(DIRECTORY docs DESTINATION share/doc/riffle)

if(RIFFLE_WINDOW)
    install(FILES ${packaging}/riffle.desktop DESTINATION share/applications)
    install(FILES ${packaging}/riffle.xml DESTINATION share/mime/packages)
    install(FILES ${packaging}/local.riffle.riffle.metainfo.xml DESTINATION share/metainfo)
    install(FILES resources/icons/riffle.svg DESTINATION share/icons/hicolor/scalable/apps)
    # Qt loads its plugins by name, so dpkg-shlibdeps does not see them. The SVG ones come with
    # libqt6svg6 up to Qt 6.4, and apart from it in later releases.
    set(CPACK_DEBIAN_PACKAGE_DEPENDS
        "qt6-qpa-plugins, qt6-svg-plugins | libqt6svg6 (<< 6.5), hicolor-icon-theme, shared-mime-info")
    set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "ca-certificates, qt6-wayland, xdg-utils")
else()
    set(CPACK_DEBIAN_PACKAGE_RECOMMENDS ca-certificates)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "Local build <root@localhost>" CACHE STRING "The package's maintainer")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "gets datasets of any size ready for machine learning")
set(CPACK_PACKAGE_DESCRIPTION "Riffle summarises, checks, shuffles, splits, scales and converts tables and
image sets of any size in a fixed amount of memory.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
include(CPack)
