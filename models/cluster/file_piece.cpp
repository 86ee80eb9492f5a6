#include "cluster/file_piece.h"

#include "formats/opening/part_names.h"
#include "formats/opening/table_parts.h"
#include "formats/survey/table_survey.h"

namespace riffle {

static void passParts(ValueBytes &pass, Field &f)
{
    pass(f.name, f.type, f.labels, f.shape, f.element, f.sparse, f.firstIndex, f.freeText);
}

static void passParts(ValueBytes &pass, Schema &s)
{
    pass(s.fields, s.named, s.label, s.weight, s.title);
}

static void passParts(ValueBytes &pass, FileSurvey &s)
{
    pass(s.schema, s.rows, s.guessHolds, s.rowsSetAside, s.notes);
}

namespace {

struct OneFile
{
    Schema schema{};
    std::vector<Seen> seen{};
    std::uint64_t rows = 0;
    bool guessHolds = true;
    std::uint64_t rowsSetAside = 0;
    QList<Note> notes{};
};

void passParts(ValueBytes &pass, OneFile &f)
{
    pass(f.schema, f.seen, f.rows, f.guessHolds, f.rowsSetAside, f.notes);
}

PartNames namesOfParts(const ClusterPlan &plan)
{
    QStringList paths;
    for (const PlannedPart &part : plan.parts)
        paths << part.name;
    return {paths, plan.recipe.source.options.sourceColumn};
}

std::shared_ptr<Source> openOwnPart(const Rounds &rounds, Job &job)
{
    const PlannedPart &part = rounds.plan().parts[*rounds.piece()];
    std::shared_ptr<Source> source = openPart(part.file, part.name, rounds.plan().partOptions, job);
    if (PlannedPart::of(part.file, part.name) != part)
        throw changedWhileRead(*source);
    return source;
}

OneFile lookAtEveryCell(Source &source, Job &job)
{
    OneFile file{.seen = std::vector<Seen>(source.schema()->size())};
    source.scan(job, {}, [&](const Batch &batch, std::size_t) -> Commit {
        Column scratch;
        std::vector<Seen> seen(file.seen.size());
        for (std::size_t column = 0; column < seen.size(); ++column)
            seen[column].look(batch.values(column, scratch));
        return [&file, seen = std::move(seen), rows = batch.rows()] {
            file.rows += rows;
            for (std::size_t column = 0; column < seen.size(); ++column) {
                file.seen[column].value |= seen[column].value;
                file.seen[column].hugeInteger |= seen[column].hugeInteger;
            }
        };
    });
    return file;
}

OneFile surveyOneFile(Source &source, Job &job)
{
    int attempts = 0;
    OneFile file = withRestart([&] {
        if (++attempts > 1)
            source.settle(job);
        const Schema guess = *source.schema();
        OneFile found = lookAtEveryCell(source, job);
        source.settle(job);
        if (*source.schema() != guess)
            throw GuessRevised();
        return found;
    });
    file.schema = *source.schema();
    file.guessHolds = attempts == 1;
    file.rowsSetAside = source.badRowCount();
    file.notes = source.notes();
    if (file.rowsSetAside > 0)
        file.notes << Note{tr("Rows were set aside, which riffle-cli info lists.")};
    return file;
}

/// One file with the columns of all, or no rows with those columns.
class UnitedFile final : public Source
{
public:
    UnitedFile(const PartNames &names, const Schema &united)
        : m_name(names.tableName())
        , m_schema(std::make_shared<Schema>(united))
    {
    }

    void read(std::shared_ptr<Source> file, UnitedBatch::Mapping mapping)
    {
        m_file = std::move(file);
        m_mapping = std::move(mapping);
    }

    QString name() const override { return m_name; }
    QString format() const override { return m_file ? m_file->format() : QString(); }
    std::shared_ptr<const Schema> schema() const override { return m_schema; }
    std::optional<std::uint64_t> rowCount() const override
    {
        return m_file ? m_file->rowCount() : 0;
    }
    std::uint64_t estimatedBytes() const override { return m_file ? m_file->estimatedBytes() : 0; }
    std::unique_ptr<Batch> unpack(Records records) const override
    {
        return UnitedBatch::unpack(m_schema, records);
    }

    void scan(Job &job, const Scan &scan, const Visitor &visit) override
    {
        if (!m_file)
            return;
        try {
            m_file->scan(job, scan, [&](const Batch &batch, std::size_t worker) {
                UnitedBatch united(m_schema, batch, m_mapping, false);
                united.firstRow = batch.firstRow;
                return visit(united, worker);
            });
        } catch (const GuessRevised &) {
            throw changedWhileRead(*m_file);
        } catch (const UnionContradicted &) {
            throw changedWhileRead(*m_file);
        }
    }

private:
    QString m_name;
    std::shared_ptr<const Schema> m_schema;
    std::shared_ptr<Source> m_file;
    UnitedBatch::Mapping m_mapping;
};

} // namespace

FileSurvey surveyFiles(Rounds &rounds, Job &job)
{
    const PartNames names = namesOfParts(rounds.plan());
    FileSurvey survey;
    std::vector<PartColumns> columns;
    std::vector<QList<Note>> notes;
    const auto gather = [&](const auto &send) {
        send(surveyOneFile(*openOwnPart(rounds, job), job));
    };
    const auto take = [&](const OneFile &file) {
        const bool usual = !columns.empty() && *columns.front().schema == file.schema;
        columns.push_back({names[columns.size()],
                           usual ? columns.front().schema : std::make_shared<Schema>(file.schema),
                           file.seen});
        notes.push_back(file.notes);
        survey.rows.push_back(file.rows);
        survey.guessHolds.push_back(file.guessHolds);
        survey.rowsSetAside += file.rowsSetAside;
    };
    return pooledShares<OneFile>(&rounds, gather, take, [&] {
        survey.schema = names.schemaOf(columns);
        for (std::size_t part = 0; part < notes.size(); ++part)
            notes[part] += names.absentColumns(*columns[part].schema, survey.schema);
        survey.notes = names.mergedNotes(notes);
        return survey;
    });
}

std::shared_ptr<Piece> filePiece(const FileSurvey &survey, bool withRows, Rounds &rounds, Job &job)
{
    const PartNames names = namesOfParts(rounds.plan());
    const auto table = std::make_shared<UnitedFile>(names, survey.schema);
    if (withRows) {
        const std::shared_ptr<Source> file = openOwnPart(rounds, job);
        if (!survey.guessHolds[*rounds.piece()])
            file->settle(job);
        table->read(file, names.mappingOf(names[*rounds.piece()], *file, survey.schema));
    }
    return std::make_shared<Piece>(table, Numbering::of(survey.rows, rounds.piece()),
                                   table->estimatedBytes(), rounds);
}

} // namespace riffle
