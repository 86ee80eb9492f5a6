#include "formats/declared/column_options.h"

#include "core/wording.h"
#include "formats/declared/unique_names.h"
#include "formats/values/parse_column.h"
#include "formats/values/type_choice.h"

#include <QJsonDocument>

namespace riffle {

namespace {

/// What the options make of one schema.
struct Adjustment
{
    std::shared_ptr<const Schema> before;
    std::shared_ptr<const Schema> after;
    /// For each column, unless its cells stay as they are.
    std::vector<std::optional<Spelling>> spellings{};

    Adjustment(std::shared_ptr<const Schema> own, const ReadOptions &options)
        : before(std::move(own))
    {
        for (const QString &name : options.columns.keys())
            before->indexOf(name);
        Schema schema = *before;
        for (Field &field : schema.fields) {
            const ColumnOptions chosen = options.columns.value(field.name);
            spellings.push_back(adjust(field, chosen.type, options));
            if (!chosen.name.isEmpty())
                field.name = chosen.name;
        }
        makeNamesUnique(schema);
        if (schema.weight && !isNumeric(schema[*schema.weight].type))
            schema.weight.reset();
        after = std::make_shared<Schema>(std::move(schema));
    }

    static std::optional<Spelling> adjust(Field &field, std::optional<Type> chosen,
                                          const ReadOptions &options)
    {
        if (chosen == Type::Tensor && field.type != Type::Tensor)
            throw Error::wrongCall(tr("Column “%1” cannot be read as a tensor.").arg(field.name));
        const Spelling spelling{.type = chosen.value_or(options.allText ? Type::Text : field.type),
                                .decimalMark = options.decimalMark.value_or('.'),
                                .dateOrder = options.dateOrder,
                                .chosen = true,
                                .missingMarks = missingMarksFor(field.name, options)};
        if (spelling.type == field.type
            && (spelling.missingMarks.empty() || field.type == Type::Tensor))
            return std::nullopt;
        if (spelling.type != field.type)
            field = {field.name, spelling.type};
        std::erase_if(field.labels,
                      [&](const std::string &label) { return spelling.isMissingMark(label); });
        return spelling;
    }
};

class AdjustedBatch final : public Batch
{
public:
    /// With no file to name in an error, a cell that does not fit its new type is missing.
    AdjustedBatch(std::shared_ptr<const Adjustment> adjustment, const Batch &inner, QString file)
        : Batch(adjustment->after, inner.rows())
        , m_adjustment(std::move(adjustment))
        , m_inner(inner)
        , m_file(std::move(file))
    {
        firstRow = inner.firstRow;
    }

    std::unique_ptr<Batch> owned; ///< The inner batch, where nothing else holds it.

    const Column &values(std::size_t column, Column &scratch) const override
    {
        const std::optional<Spelling> &spelling = m_adjustment->spellings[column];
        if (!spelling)
            return m_inner.values(column, scratch);
        if (isTextual(spelling->type)) {
            texts(column, scratch);
            scratch.type = spelling->type;
            return scratch;
        }
        const Column &cells = m_inner.texts(column, m_spelled);
        scratch.reset(spelling->type, rows());
        for (std::size_t row = 0; row < rows(); ++row) {
            if (!parseCell(cells.missing[row] ? "" : cells.texts[row], *spelling, scratch, row)
                && !m_file.isEmpty()) {
                throw Error(
                    {.file = m_file, .row = firstRow + row + 1, .column = schema()[column].name},
                    tr("%1 cannot be read as %2.")
                        .arg(quotedExcerpt(cells.texts[row]), typeName(spelling->type)),
                    tr("Choose another type for the column, or mark this value as missing."));
            }
        }
        return scratch;
    }

    const Column &texts(std::size_t column, Column &scratch) const override
    {
        const std::optional<Spelling> &spelling = m_adjustment->spellings[column];
        if (!spelling)
            return m_inner.texts(column, scratch);
        const Column &cells = m_inner.texts(column, m_spelled);
        const bool typed = !isTextual(spelling->type);
        Column value;
        value.reset(spelling->type, 1);
        scratch.reset(Type::Text);
        for (std::size_t row = 0; row < rows(); ++row) {
            const std::string_view text = cells.texts[row];
            if (cells.missing[row] || spelling->isMissingMark(text)
                || (typed && parseCell(text, *spelling, value, 0) && value.missing[0]))
                scratch.appendMissing();
            else
                scratch.appendText(text);
        }
        return scratch;
    }

    Records records(Column &scratch) const override { return m_inner.records(scratch); }

private:
    const std::shared_ptr<const Adjustment> m_adjustment;
    const Batch &m_inner;
    const QString m_file;
    mutable Column m_spelled;
};

class AdjustedSource final : public Source
{
public:
    AdjustedSource(std::shared_ptr<Source> inner, ReadOptions options)
        : m_inner(std::move(inner))
        , m_options(std::move(options))
        , m_adjustment(std::make_shared<Adjustment>(m_inner->schema(), m_options))
    {
    }

    std::shared_ptr<const Schema> schema() const override { return adjustment()->after; }

    void scan(Job &job, const Scan &scan, const Visitor &visit) override
    {
        const auto usual = adjustment();
        m_inner->scan(job, scan, [&](const Batch &batch, std::size_t worker) {
            const auto fitting = &batch.schema() == usual->before.get()
                                     ? usual
                                     : std::make_shared<Adjustment>(
                                         std::make_shared<Schema>(batch.schema()), m_options);
            return visit(AdjustedBatch(fitting, batch, scan.preview ? QString() : name()), worker);
        });
    }

    std::unique_ptr<Batch> unpack(Records records) const override
    {
        std::unique_ptr<Batch> inner = m_inner->unpack(records);
        auto batch = std::make_unique<AdjustedBatch>(adjustment(), *inner, name());
        batch->owned = std::move(inner);
        return batch;
    }

    QJsonObject detectedOptions() const override { return m_options.toJson(); }
    QByteArray fingerprint() const override
    {
        const QByteArray bytes = m_inner->fingerprint();
        return bytes.isEmpty() ? bytes : bytes + QJsonDocument(m_options.toJson()).toJson();
    }

    QString name() const override { return m_inner->name(); }
    QString format() const override { return m_inner->format(); }
    void settle(Job &job) override { m_inner->settle(job); }
    std::optional<std::uint64_t> rowCount() const override { return m_inner->rowCount(); }
    std::uint64_t reachableRows() const override { return m_inner->reachableRows(); }
    std::uint64_t estimatedBytes() const override { return m_inner->estimatedBytes(); }
    QList<Note> notes() const override { return m_inner->notes(); }
    std::uint64_t badRowCount() const override { return m_inner->badRowCount(); }
    void listBadRows(const std::function<void(const BadRow &)> &take) const override
    {
        m_inner->listBadRows(take);
    }

private:
    std::shared_ptr<const Adjustment> adjustment() const
    {
        const std::scoped_lock lock(m_mutex);
        if (const auto own = m_inner->schema(); own != m_adjustment->before)
            m_adjustment = std::make_shared<Adjustment>(own, m_options);
        return m_adjustment;
    }

    const std::shared_ptr<Source> m_inner;
    const ReadOptions m_options;
    mutable std::mutex m_mutex;
    mutable std::shared_ptr<const Adjustment> m_adjustment;
};

} // namespace

std::shared_ptr<Source> withColumnOptions(std::shared_ptr<Source> source,
                                          const ReadOptions &options)
{
    return std::make_shared<AdjustedSource>(std::move(source), options);
}

} // namespace riffle
