# One library a layer. A layer may include only those it links to, which the "layers" test checks.
function(riffle_layer name)
    add_library(riffle_${name} STATIC)
    riffle_sources(riffle_${name} ${name})
    target_link_libraries(riffle_${name} ${ARGN})
endfunction()

riffle_layer(core PUBLIC Qt6::Core Threads::Threads PRIVATE fmt::fmt-header-only PkgConfig::libhwy)
target_include_directories(riffle_core PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})

riffle_layer(storage PUBLIC riffle_core PkgConfig::nettle PRIVATE PkgConfig::libarchive PkgConfig::libisal PkgConfig::libzstd ZLIB::ZLIB)

riffle_layer(statistics PUBLIC riffle_core PRIVATE PkgConfig::libhwy PkgConfig::libxxhash)

riffle_layer(formats PUBLIC riffle_storage PRIVATE PkgConfig::libhwy PkgConfig::simdjson)
target_link_libraries(riffle_formats PRIVATE PkgConfig::expat PkgConfig::libarchive)
target_link_libraries(riffle_formats PRIVATE riffle_statistics BZip2::BZip2 PkgConfig::libisal
    PkgConfig::liblzma PkgConfig::libxxhash PkgConfig::libzstd PkgConfig::snappy ZLIB::ZLIB)

target_link_libraries(riffle_formats PRIVATE SQLite::SQLite3)

# A format that is loaded only when it is needed: see formats/module.h. It links to no layer, and
# finds their functions in the program that loads it.
function(riffle_module name)
    add_library(riffle_${name} MODULE)
    riffle_sources(riffle_${name} modules/${name})
    set_target_properties(riffle_${name} PROPERTIES
        PREFIX "" OUTPUT_NAME ${name} LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/riffle)
    target_include_directories(riffle_${name} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
    target_link_libraries(riffle_${name} PRIVATE Qt6::Core ${ARGN})
    # A function that is missing is then an error on loading, not a crash later.
    target_link_options(riffle_${name} PRIVATE LINKER:-z,now)
    add_dependencies(riffle_formats riffle_${name})
endfunction()
target_link_options(riffle_formats INTERFACE LINKER:--export-dynamic)

riffle_module(hdf5 hdf5::hdf5 ZLIB::ZLIB)
if(TARGET Parquet::parquet_shared)
    riffle_module(parquet Parquet::parquet_shared PkgConfig::libzstd)
    target_compile_definitions(riffle_parquet PRIVATE QT_NO_KEYWORDS)
endif()

riffle_layer(steps PUBLIC riffle_storage riffle_statistics
             PRIVATE riffle_formats PkgConfig::libhwy PkgConfig::libxxhash)

riffle_layer(checks PUBLIC riffle_steps PRIVATE PkgConfig::libhwy PkgConfig::libxxhash)

riffle_layer(recipe PUBLIC riffle_formats riffle_images riffle_steps)
qt_add_resources(riffle_recipe loaders PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources
    FILES ${PROJECT_SOURCE_DIR}/resources/loaders/load.py)

riffle_layer(library PUBLIC riffle_formats
    PRIVATE PkgConfig::libarchive)
riffle_module(http Qt6::Network PkgConfig::libcurl)
qt_add_resources(riffle_library catalogue PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources
    FILES ${PROJECT_SOURCE_DIR}/resources/catalogue/datasets.json)

riffle_layer(images PUBLIC riffle_storage PRIVATE riffle_statistics PNG::PNG)

riffle_layer(commands PUBLIC riffle_images riffle_library riffle_recipe)

riffle_layer(cluster PUBLIC riffle_commands)
qt_add_resources(riffle_cluster cluster PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources
    FILES ${PROJECT_SOURCE_DIR}/resources/cluster/riffle_spark.py
          ${PROJECT_SOURCE_DIR}/resources/cluster/submit.sh)

riffle_layer(workspace PUBLIC riffle_commands riffle_images riffle_library riffle_recipe)
set_target_properties(riffle_workspace PROPERTIES AUTOMOC ON)
target_compile_options(riffle_workspace PRIVATE -O1)
target_link_libraries(riffle_workspace PUBLIC riffle_checks riffle_library)
