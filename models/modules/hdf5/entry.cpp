#include "formats/hdf5/hdf5_module.h"
#include "modules/hdf5/tables.h"
#include "modules/hdf5/training_output.h"
#include "modules/hdf5/write_table.h"

extern "C" const void *riffleModule()
{
    using namespace riffle::hdf5;
    static const riffle::Hdf5Module module{listTables, openTable, writeTable, createTrainingFile};
    return &module;
}
