find_package(Qt6 REQUIRED COMPONENTS Test)
find_package(rapidcheck REQUIRED)

# Tests spend their time in the code under test, so they are compiled for a quick build.
add_compile_options(-O0)

add_library(riffle_test_support STATIC)
riffle_sources(riffle_test_support support)
target_include_directories(riffle_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(riffle_test_support PUBLIC riffle_core Qt6::Network Qt6::Test rapidcheck)
target_compile_definitions(riffle_test_support PRIVATE RIFFLE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# Sanitizers make everything many times slower.
set(test_seconds 300)
if(CMAKE_CXX_FLAGS_DEBUG MATCHES sanitize)
    set(test_seconds 3000)
    target_compile_definitions(riffle_test_support INTERFACE RIFFLE_SANITIZED)
endif()

if(CMAKE_CXX_FLAGS_DEBUG MATCHES sanitize=thread)
    add_library(thread_sanitizer OBJECT sanitizers/thread.c)
    target_link_libraries(riffle_core INTERFACE $<TARGET_OBJECTS:thread_sanitizer>)
endif()

# One program for each folder of tests: riffle_tests(FOLDER LIBRARY...).
function(riffle_tests folder)
    string(MAKE_C_IDENTIFIER "test_${folder}" target)
    add_executable(${target})
    riffle_sources(${target} ${folder})
    set_target_properties(${target} PROPERTIES
        AUTOMOC ON RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
    target_link_libraries(${target} PRIVATE riffle_test_support ${ARGN})
    add_test(NAME ${folder} COMMAND ${target})
    set_tests_properties(${folder} PROPERTIES TIMEOUT ${test_seconds})
endfunction()

add_test(NAME layers COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR}
         -P ${CMAKE_CURRENT_SOURCE_DIR}/layers.cmake)

riffle_tests(core PkgConfig::libhwy)
riffle_tests(formats/csv riffle_formats)
riffle_tests(formats/arrays riffle_formats)
riffle_tests(formats/excel riffle_formats)
riffle_tests(formats/json riffle_formats PkgConfig::libhwy)
riffle_tests(formats/interchange riffle_formats)
riffle_tests(formats/pairs riffle_formats)
riffle_tests(images riffle_images riffle_formats)
riffle_tests(formats/parquet riffle_formats)
if(RIFFLE_ARROW)
    set_tests_properties(formats/parquet PROPERTIES
        ENVIRONMENT RIFFLE_PYTHON=${RIFFLE_ARROW}/bin/python)
endif()
if(TARGET riffle_parquet)
    target_compile_definitions(test_formats_pairs PRIVATE RIFFLE_PARQUET)
    target_compile_definitions(test_formats_parquet PRIVATE RIFFLE_PARQUET)
endif()

riffle_tests(storage riffle_storage ZLIB::ZLIB)
riffle_tests(formats/opening riffle_formats)
riffle_tests(formats/sqlite riffle_formats)

riffle_tests(statistics riffle_statistics riffle_formats PkgConfig::libhwy)
riffle_tests(checks riffle_checks riffle_formats)

# formats

riffle_tests(steps/order riffle_steps)
riffle_tests(steps/join riffle_recipe SQLite::SQLite3)
riffle_tests(steps/rowwise riffle_steps riffle_formats)
riffle_tests(training)
target_sources(test_training PRIVATE cli/program.cpp)
add_dependencies(test_training riffle-cli)
target_compile_definitions(test_training PRIVATE RIFFLE_CLI="$<TARGET_FILE:riffle-cli>")
riffle_tests(cli)
add_dependencies(test_cli riffle-cli)
target_compile_definitions(test_cli PRIVATE RIFFLE_CLI="$<TARGET_FILE:riffle-cli>")
riffle_tests(cluster riffle_cluster)
target_sources(test_cluster PRIVATE cli/program.cpp)
add_dependencies(test_cluster riffle-cli)
target_compile_definitions(test_cluster PRIVATE RIFFLE_CLI="$<TARGET_FILE:riffle-cli>")

riffle_tests(library riffle_library)

riffle_tests(install riffle_formats)
add_dependencies(test_install programs)
target_compile_definitions(test_install PRIVATE RIFFLE_BUILD_DIR="${PROJECT_BINARY_DIR}"
    RIFFLE_ARROW="${RIFFLE_ARROW}" $<$<BOOL:${RIFFLE_WINDOW}>:RIFFLE_WINDOW>)

if(RIFFLE_WINDOW)
    riffle_tests(widgets riffle_desktop)
    add_dependencies(test_widgets riffle-cli)
    target_compile_definitions(test_widgets PRIVATE RIFFLE_CLI="$<TARGET_FILE:riffle-cli>")

    add_executable(window-bench bench/window_bench.cpp)
    target_link_libraries(window-bench PRIVATE riffle_desktop)
    add_executable(time-images bench/time_images.cpp)
    target_link_libraries(time-images PRIVATE riffle_desktop)
    set_target_properties(window-bench time-images PROPERTIES
        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
endif()

add_library(fault_injector MODULE faults/injector.c)
riffle_tests(faults riffle_recipe)
add_dependencies(test_faults riffle-cli fault_injector)
target_compile_definitions(test_faults PRIVATE RIFFLE_CLI="$<TARGET_FILE:riffle-cli>"
    RIFFLE_INJECTOR="$<TARGET_FILE:fault_injector>" RIFFLE_HAS_PARQUET=$<TARGET_EXISTS:riffle_parquet>)

add_library(riffle_fuzz_targets STATIC)
riffle_sources(riffle_fuzz_targets fuzz/targets)
target_include_directories(riffle_fuzz_targets PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(riffle_fuzz_targets PUBLIC riffle_recipe PRIVATE ZLIB::ZLIB)
riffle_tests(fuzz/replay riffle_fuzz_targets)
add_dependencies(test_fuzz_replay riffle-cli)
target_compile_definitions(test_fuzz_replay PRIVATE
    RIFFLE_CLI="$<TARGET_FILE:riffle-cli>" RIFFLE_FUZZ_DIR="${CMAKE_CURRENT_SOURCE_DIR}/fuzz")
if(RIFFLE_FUZZER)
    add_executable(fuzzer)
    riffle_sources(fuzzer fuzz/fuzzer)
    target_link_libraries(fuzzer PRIVATE riffle_fuzz_targets -fsanitize=fuzzer)
    set_target_properties(fuzzer PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
    foreach(layer storage formats steps recipe)
        target_compile_options(riffle_${layer} PRIVATE -fsanitize=fuzzer-no-link)
    endforeach()
endif()

add_executable(make-shape bench/make_shape.cpp)
target_compile_options(make-shape PRIVATE -O2)
add_executable(read-sqlite bench/read_sqlite.cpp)
target_compile_options(read-sqlite PRIVATE -O2)
target_link_libraries(read-sqlite PRIVATE SQLite::SQLite3)
set_target_properties(make-shape read-sqlite PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
