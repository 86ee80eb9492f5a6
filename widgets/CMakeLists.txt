# Widgets spend their time inside Qt, so they are compiled for a quick build.
add_library(riffle_widgets STATIC)
riffle_sources(riffle_widgets ${CMAKE_CURRENT_SOURCE_DIR})
set_target_properties(riffle_widgets PROPERTIES AUTOMOC ON)
target_compile_options(riffle_widgets PRIVATE -O1)
target_include_directories(riffle_widgets PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(riffle_widgets PUBLIC riffle_cluster riffle_workspace Qt6::Widgets Qt6::Charts Qt6::Svg)

file(GLOB icons CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/icons/*.svg)
qt_add_resources(riffle_widgets icons PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${icons})
