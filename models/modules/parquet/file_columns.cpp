#include "modules/parquet/file_columns.h"

#include "formats/values/words.h"
#include "modules/parquet/arrow_types.h"
#include "modules/parquet/from_arrow.h"
#include "modules/parquet/saved_schema.h"

#include <arrow/array/concatenate.h>
#include <arrow/chunked_array.h>
#include <arrow/extension/fixed_shape_tensor.h>
#include <arrow/scalar.h>
#include <arrow/util/key_value_metadata.h>
#include <parquet/arrow/schema.h>
#include <parquet/file_reader.h>
#include <parquet/metadata.h>
#include <parquet/statistics.h>

namespace riffle::pq {

namespace {

using parquet::arrow::SchemaField;

/// A decimal of more digits would not survive as a double.
constexpr int digitsOfDouble = 15;
constexpr std::size_t mostElements = std::size_t(1) << 26;
constexpr std::int64_t rowsSampled = 64;

const arrow::DataType &unwrapped(const arrow::DataType &type)
{
    if (type.id() != arrow::Type::EXTENSION)
        return type;
    return *static_cast<const arrow::ExtensionType &>(type).storage_type();
}

int firstLeaf(const SchemaField &field)
{
    return field.is_leaf() ? field.column_index : firstLeaf(field.children.front());
}

class ColumnFinder
{
public:
    ColumnFinder(parquet::arrow::FileReader &reader, const ReadOptions &options)
        : m_reader(reader)
        , m_file(*reader.parquet_reader()->metadata())
        , m_options(options)
    {
        if (const auto &pairs = m_file.key_value_metadata())
            m_saved = pairs->Get(savedSchemaKey).ValueOr("");
        const std::vector<SchemaField> &fields = reader.manifest().schema_fields;
        for (std::size_t index = 0; index < fields.size(); ++index)
            add(fields[index], {}, {int(index)});
    }

    FileColumns result()
    {
        const QStringList names = uniqueNames(m_columns.schema.names());
        for (std::size_t column = 0; column < m_columns.schema.size(); ++column)
            m_columns.schema.fields[column].name = names[qsizetype(column)];
        restore(m_saved, m_columns.schema);
        return std::move(m_columns);
    }

private:
    void add(const SchemaField &stored, const QString &prefix, const std::vector<int> &path)
    {
        const arrow::DataType &type = unwrapped(*stored.field->type());
        Field field{.name = prefix + QString::fromStdString(stored.field->name())};
        const bool asText =
            m_options.allText || m_options.columns.value(field.name).type == Type::Text;
        const bool sparse = !m_saved.empty() && type.Equals(*sparseType());
        if (type.id() == arrow::Type::STRUCT && !sparse) {
            for (std::size_t index = 0; index < stored.children.size(); ++index) {
                std::vector<int> inner = path;
                inner.push_back(int(index));
                add(stored.children[index], field.name + u'.', inner);
            }
            return;
        }
        if (sparse)
            field = {.name = field.name, .type = Type::Tensor, .shape = {0}, .sparse = true};
        else if (!asText && arrow::is_list(type.id()))
            describeList(stored, path, field);
        else if (!asText || type.id() != arrow::Type::TIMESTAMP)
            field.type = plainType(type, firstLeaf(stored));
        if (const auto element = elementOf(type); element && elementSize(*element) < sizeof(double))
            field.element = *element;
        m_columns.schema.fields.push_back(std::move(field));
        m_columns.paths.push_back(path);
    }

    Type plainType(const arrow::DataType &type, int leaf) const
    {
        if (type.id() == arrow::Type::UINT64 && !fitsSigned(leaf))
            return Type::Text;
        if (arrow::is_integer(type.id()))
            return Type::Integer;
        if (arrow::is_decimal(type.id()))
            return static_cast<const arrow::DecimalType &>(type).precision() <= digitsOfDouble
                           || hasShortDecimals(leaf)
                       ? Type::Real
                       : Type::Text;
        switch (type.id()) {
        case arrow::Type::BOOL:
            return Type::Boolean;
        case arrow::Type::DATE32:
            return Type::Date;
        case arrow::Type::TIMESTAMP:
            return Type::DateTime;
        case arrow::Type::DICTIONARY:
            return Type::Category;
        default:
            return arrow::is_floating(type.id()) ? Type::Real : Type::Text;
        }
    }

    /// Whether the extremes in the footer have few digits, whatever the type allows.
    bool hasShortDecimals(int leaf) const
    {
        for (int group = 0; group < m_file.num_row_groups(); ++group) {
            const auto figures = m_file.RowGroup(group)->ColumnChunk(leaf)->statistics();
            std::shared_ptr<arrow::Scalar> lowest;
            std::shared_ptr<arrow::Scalar> highest;
            if (!figures || !parquet::arrow::StatisticsAsScalars(*figures, &lowest, &highest).ok())
                return false;
            for (const std::string &text : {lowest->ToString(), highest->ToString()}) {
                if (text.find('E') != std::string::npos
                    || std::ranges::count_if(text, isDigit) > digitsOfDouble)
                    return false;
            }
        }
        return true;
    }

    bool fitsSigned(int leaf) const
    {
        for (int group = 0; group < m_file.num_row_groups(); ++group) {
            const auto figures = m_file.RowGroup(group)->ColumnChunk(leaf)->statistics();
            if (!figures
                || (figures->HasMinMax()
                    && static_cast<const parquet::Int64Statistics &>(*figures).max() < 0))
                return false;
        }
        return true;
    }

    /// Lists of numbers are tensors where all have one length; any other list is JSON text.
    void describeList(const SchemaField &stored, const std::vector<int> &path, Field &field) const
    {
        std::vector<std::size_t> shape;
        bool fixed = true;
        const arrow::DataType *type = &unwrapped(*stored.field->type());
        for (; arrow::is_list(type->id()); type = type->field(0)->type().get()) {
            fixed = fixed && type->id() == arrow::Type::FIXED_SIZE_LIST;
            if (fixed)
                shape.push_back(
                    std::size_t(static_cast<const arrow::FixedSizeListType *>(type)->list_size()));
        }
        if (const auto *tensor = dynamic_cast<const arrow::extension::FixedShapeTensorType *>(
                stored.field->type().get()))
            shape.assign(tensor->shape().begin(), tensor->shape().end());
        const std::optional<Element> element = elementOf(*type);
        if (!fixed && element)
            shape = {commonLength(firstLeaf(stored), path)};
        const Field tensor{.name = field.name,
                           .type = Type::Tensor,
                           .shape = shape,
                           .element = element.value_or(Element::F64)};
        if (element && tensor.elementsPerCell() > 0 && tensor.elementsPerCell() <= mostElements)
            field = tensor;
    }

    /// The length of the lists in the first rows, or 0 when they differ or the footer's count of
    /// all values rules it out. A null list counts as one value there.
    std::size_t commonLength(int leaf, const std::vector<int> &path) const
    {
        std::unique_ptr<parquet::arrow::ColumnReader> column;
        if (m_file.num_row_groups() == 0 || m_file.RowGroup(0)->num_rows() == 0)
            return 0;
        PARQUET_THROW_NOT_OK(m_reader.GetColumn(path.front(), &column));
        const auto lists =
            cellsAt(nextRows(*column, std::min(rowsSampled, m_file.RowGroup(0)->num_rows())), path);
        const std::int64_t length = uniformLength(*lists);
        for (int group = 0; length > 0 && group < m_file.num_row_groups(); ++group) {
            const auto rows = m_file.RowGroup(group);
            const std::int64_t lacking =
                rows->num_rows() * length - rows->ColumnChunk(leaf)->num_values();
            if (lacking < 0 || lacking % std::max<std::int64_t>(length - 1, 1) != 0)
                return 0;
        }
        return std::size_t(length);
    }

    parquet::arrow::FileReader &m_reader;
    const parquet::FileMetaData &m_file;
    const ReadOptions &m_options;
    std::string m_saved;
    FileColumns m_columns;
};

} // namespace

FileColumns columnsOf(parquet::arrow::FileReader &reader, const ReadOptions &options)
{
    return ColumnFinder(reader, options).result();
}

std::shared_ptr<arrow::Array> nextRows(parquet::arrow::ColumnReader &reader, std::int64_t count)
{
    std::shared_ptr<arrow::ChunkedArray> chunks;
    PARQUET_THROW_NOT_OK(reader.NextBatch(count, &chunks));
    if (chunks->length() != count)
        throw parquet::ParquetException("a column has fewer rows than the footer says");
    if (chunks->num_chunks() == 1)
        return chunks->chunk(0);
    PARQUET_ASSIGN_OR_THROW(auto joined,
                            arrow::Concatenate(chunks->chunks(), arrow::system_memory_pool()));
    return joined;
}

std::shared_ptr<arrow::Array> cellsAt(std::shared_ptr<arrow::Array> field,
                                      const std::vector<int> &path)
{
    for (std::size_t step = 1;; ++step) {
        if (field->type_id() == arrow::Type::EXTENSION)
            field = std::shared_ptr(static_cast<const arrow::ExtensionArray &>(*field).storage());
        if (step == path.size())
            return field;
        PARQUET_ASSIGN_OR_THROW(field,
                                static_cast<const arrow::StructArray &>(*field).GetFlattenedField(
                                    path[step], arrow::system_memory_pool()));
    }
}

} // namespace riffle::pq
