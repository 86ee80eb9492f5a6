# Finds Apache Arrow, for the Parquet module. Without it the rest of Riffle is built as usual.
set(RIFFLE_ARROW "" CACHE PATH "A conda environment with libparquet, in place of the system's")

set(runtime ${PROJECT_BINARY_DIR}/lib/riffle/runtime)
if(NOT RIFFLE_ARROW)
    file(REMOVE ${runtime}/../arrow)
    file(REMOVE_RECURSE ${runtime})
    find_package(Parquet QUIET)
    if(NOT Parquet_FOUND)
        file(REMOVE ${PROJECT_BINARY_DIR}/lib/riffle/parquet.so)
        message(STATUS "Apache Arrow was not found, so Parquet is left out")
    endif()
    return()
endif()

# Arrow's own CMake files would bring the environment's other libraries into the search.
add_library(Parquet::parquet_shared INTERFACE IMPORTED)
target_include_directories(Parquet::parquet_shared INTERFACE ${RIFFLE_ARROW}/include)
target_link_libraries(Parquet::parquet_shared INTERFACE
    ${RIFFLE_ARROW}/lib/libparquet.so ${RIFFLE_ARROW}/lib/libarrow.so)

# That Arrow needs newer versions of these libraries than the system may have, and a process holds
# only the version that it loads first. So the programs look here first, for all that they load.
file(MAKE_DIRECTORY ${runtime})
file(CREATE_LINK ${RIFFLE_ARROW}/lib ${runtime}/../arrow SYMBOLIC)
foreach(library libstdc++.so.6 libgcc_s.so.1 libcrypto.so.3 libssl.so.3)
    file(CREATE_LINK ../arrow/${library} ${runtime}/${library} SYMBOLIC)
endforeach()
list(APPEND CMAKE_BUILD_RPATH ${runtime})
add_link_options(LINKER:--disable-new-dtags)
