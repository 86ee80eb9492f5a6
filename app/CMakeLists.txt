add_executable(riffle-cli)
riffle_sources(riffle-cli cli)
target_include_directories(riffle-cli PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(riffle-cli PRIVATE riffle_checks riffle_cluster riffle_commands CLI11::CLI11)

if(RIFFLE_WINDOW)
    # The main window is a library of its own, so that tests can drive it.
    add_library(riffle_desktop STATIC)
    riffle_sources(riffle_desktop desktop/window)
    set_target_properties(riffle_desktop PROPERTIES AUTOMOC ON)
    target_compile_options(riffle_desktop PRIVATE -O1)
    target_include_directories(riffle_desktop PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
    target_link_libraries(riffle_desktop PUBLIC riffle_widgets)

    add_executable(riffle desktop/main.cpp)
    target_link_libraries(riffle PRIVATE riffle_desktop)
endif()
