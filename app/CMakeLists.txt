add_executable(riffle-cli)
riffle_sources(riffle-cli cli)
target_include_directories(riffle-cli PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(riffle-cli PRIVATE riffle_recipe riffle_library CLI11::CLI11)
