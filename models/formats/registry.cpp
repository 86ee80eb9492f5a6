#include "formats/arff/arff_format.h"
#include "formats/avro/avro_format.h"
#include "formats/csv/csv_format.h"
#include "formats/excel/excel_format.h"
#include "formats/format.h"
#include "formats/hdf5/hdf5_format.h"
#include "formats/idx/idx_format.h"
#include "formats/json/json_format.h"
#include "formats/libsvm/libsvm_format.h"
#include "formats/numpy/npy_format.h"
#include "formats/parquet/parquet_format.h"
#include "formats/sqlite/sqlite_format.h"

namespace riffle {

const std::vector<Format> &formats()
{
    // Delimited text takes whatever is left, so it comes last.
    static const std::vector<Format> all{
        idxFormat(),     npyFormat(),       hdf5Format(),   avroFormat(), avroJsonFormat(),
        arffFormat(),    libsvmFormat(),    sqliteFormat(), xlsxFormat(), xlsFormat(),
        parquetFormat(), jsonLinesFormat(), csvFormat(),    tsvFormat(),
    };
    return all;
}

} // namespace riffle
