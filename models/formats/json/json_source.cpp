#include "formats/json/json_source.h"

#include "core/wording.h"
#include "formats/json/json_batch.h"
#include "formats/json/record_layout.h"
#include "formats/text/bad_row_log.h"
#include "formats/text/utf8.h"
#include "formats/values/type_choice.h"
#include "storage/decoded_input.h"
#include "storage/open_input.h"

#include <QJsonDocument>

namespace riffle::json {

namespace {

using Plan = std::shared_ptr<const KeyPlan>;

/// Keeps a batch small when there are many keys and each row has few of them.
constexpr std::size_t mostCellsInBatch = 256 * KiB;

/// Runs on the keys and types of the first rows, and checks the others against them. The first
/// contradiction makes the next scan start with a survey of every row.
class JsonSource final : public Source
{
public:
    JsonSource(std::shared_ptr<Input> input, ReadOptions options, RecordLayout layout,
               TextFraming framing, Job &job)
        : m_input(std::move(input))
        , m_options(std::move(options))
        , m_layout(layout)
        , m_blocks(m_input, layout.firstRow, std::move(framing))
    {
        adopt(surveyed(job, {.until = 1, .preview = true}), false);
        if (plan()->columns.empty() && !m_input->isLive())
            settle(job);
        if (plan()->columns.empty()) {
            throw Error({.file = m_input->displayName()}, tr("It holds no object with a key."),
                        tr("A JSON table is an object a line, or an array of objects."));
        }
    }

    QString name() const override { return m_input->fileName(); }
    QString format() const override { return QStringLiteral("jsonl"); }
    std::shared_ptr<const Schema> schema() const override { return plan()->schema; }
    std::optional<std::uint64_t> rowCount() const override { return m_blocks.rowCount(); }
    std::uint64_t reachableRows() const override { return m_blocks.reachableRows(); }
    std::uint64_t estimatedBytes() const override { return m_input->estimatedSize(); }
    QList<Note> notes() const override { return plan()->notes; }
    QJsonObject detectedOptions() const override
    {
        const Plan used = plan();
        ReadOptions detected = m_options;
        for (const Spelling &spelling : used->spellings) {
            // The point in JSON's own numbers says nothing about the habits of files beside it.
            if (spelling.decimalMark == ',' || isTime(spelling.type))
                spelling.reportTo(detected);
        }
        return detected.toJson();
    }

    void settle(Job &job) override
    {
        if (!plan()->settled)
            adopt(surveyed(job, {}), true);
    }

    void scan(Job &job, const Scan &scan, const Visitor &visit) override
    {
        const Plan used = plan();
        if ((m_refuted || used->doubtful) && !used->settled && !scan.preview
            && !m_input->isLive()) {
            settle(job);
            throw GuessRevised();
        }
        std::atomic<bool> allChecked = true;
        scanRecords(job, scan, [&](const Rows &rows, std::size_t worker) -> Commit {
            const std::size_t batchRows =
                std::max<std::size_t>(1, mostCellsInBatch / used->keys.size());
            std::vector<Commit> commits;
            for (std::size_t first = 0; first < rows.records.size(); first += batchRows) {
                const std::size_t count = std::min(batchRows, rows.records.size() - first);
                JsonBatch batch(used, Records(rows.records).subspan(first, count), true,
                                objections(used, &rows.block, scan.preview));
                batch.firstRow = rows.firstRow + first;
                batch.grid();
                commits.push_back(visit(batch, worker));
                if (!batch.isChecked())
                    allChecked = false;
            }
            return inTurn(std::move(commits));
        });
        if (scan.isWhole() && !scan.preview && !used->settled && allChecked)
            adopt(used->keys, true);
    }

    std::unique_ptr<Batch> unpack(Records records) const override
    {
        const Plan used = plan();
        return std::make_unique<JsonBatch>(used, records, false, objections(used, nullptr, false));
    }

    QByteArray fingerprint() const override
    {
        const QByteArray bytes = m_input->fingerprint();
        return bytes.isEmpty() ? bytes : bytes + QJsonDocument(m_options.toJson()).toJson();
    }

    std::uint64_t badRowCount() const override { return badRows() ? badRows()->count() : 0; }
    void listBadRows(const std::function<void(const BadRow &)> &take) const override
    {
        if (const auto log = badRows())
            log->list(take);
    }

private:
    /// The records of one block that are rows.
    struct Rows
    {
        const TextBlock &block;
        std::vector<std::string_view> records;
        std::uint64_t firstRow = 0;
    };

    static Commit inTurn(std::vector<Commit> commits)
    {
        return [commits = std::move(commits)] {
            for (const Commit &commit : commits) {
                if (commit)
                    commit();
            }
        };
    }

    void scanRecords(Job &job, const Scan &scan,
                     const std::function<Commit(const Rows &, std::size_t worker)> &take)
    {
        const auto log = std::make_shared<BadRowLog>(m_input->displayName());
        m_blocks.scan(job, scan, [&](TextBlock &block, std::size_t worker) -> Commit {
            Rows rows{block, m_layout.recordsIn(block.view())};
            std::vector<BadRow> bad;
            if (scan.preview || m_options.badRows == BadRows::SetAside)
                bad = removeMalformed(rows, scan.preview);
            if (block.last && !scan.preview)
                requireClosedArray(block);
            const std::optional<std::uint64_t> firstRow = block.number(rows.records.size());
            if (!firstRow)
                return {};
            rows.firstRow = *firstRow;
            const Commit keepBad = [log, bad = std::move(bad)] {
                for (const BadRow &row : bad)
                    log->add(row);
            };
            const bool wanted = rows.firstRow + rows.records.size() > scan.from;
            return inTurn(
                {scan.preview ? Commit() : keepBad, wanted ? take(rows, worker) : Commit()});
        });
        if (scan.isWhole() && !scan.preview) {
            const std::scoped_lock lock(m_mutex);
            m_badRows = log;
        }
    }

    std::vector<BadRow> removeMalformed(Rows &rows, bool preview) const
    {
        if (!preview)
            requireUtf8(rows.block.view(), placeOf(rows.block.text.data(), &rows.block));
        std::vector<BadRow> bad;
        KeyTree keys;
        const char *counted = rows.block.text.data();
        Place place = placeOf(counted, &rows.block);
        std::erase_if(rows.records, [&](std::string_view record) {
            try {
                surveyRecord(record, keys, m_options);
                return false;
            } catch (const Malformed &fault) {
                place.line +=
                    countByte({std::exchange(counted, record.data()), record.data()}, '\n');
                bad.push_back({place, fault.cause, std::string(record)});
                return true;
            }
        });
        return bad;
    }

    void requireClosedArray(const TextBlock &block) const
    {
        const std::string_view text = withoutTrailingSpace(block.view());
        if (m_layout.kind == RecordLayout::Kind::Array && !text.ends_with(']')) {
            throw Error(placeOf(text.data() + text.size(), &block),
                        tr("The array does not end with its closing bracket."),
                        tr("The file may have been cut short."));
        }
    }

    KeyTree surveyed(Job &job, const Scan &scan)
    {
        KeyTree all;
        scanRecords(job, scan, [&](const Rows &rows, std::size_t) -> Commit {
            return [&, keys = keysOf(rows.records, &rows.block)] { all.merge(keys, m_options); };
        });
        return all;
    }

    KeyTree keysOf(Records records, const TextBlock *block) const
    {
        KeyTree keys;
        try {
            for (const std::string_view record : records)
                surveyRecord(record, keys, m_options);
        } catch (const Malformed &fault) {
            refuse(fault, block);
        }
        return keys;
    }

    /// The block is null for records that were unpacked.
    JsonBatch::Objections objections(const Plan &used, const TextBlock *block, bool preview) const
    {
        if (preview)
            return {[](Records) {}, [](const Malformed &) {}};
        return {[this, used, block](Records records) { refute(*used, records, block); },
                [this, block](const Malformed &fault) { refuse(fault, block); }};
    }

    [[noreturn]] void refute(const KeyPlan &used, Records records, const TextBlock *block) const
    {
        if (used.settled) {
            keysOf(records, block);
            throw Error({.file = m_input->displayName()},
                        tr("The file has changed since it was opened."), tr("Open it again."));
        }
        if (m_input->isLive()) {
            // Its end may never come, so it learns from one batch at a time.
            KeyTree keys = plan()->keys;
            keys.merge(keysOf(records, block), m_options);
            adopt(std::move(keys), false);
        }
        m_refuted = true;
        throw GuessRevised();
    }

    [[noreturn]] void refuse(const Malformed &fault, const TextBlock *block) const
    {
        if (block)
            requireUtf8(block->view(), placeOf(block->text.data(), block));
        if (fault.wanted) {
            throw Error(placeOf(fault.place, block), fault.cause,
                        tr("Choose another type for the column, or say how it is spelled."),
                        ambiguityFixes(*fault.wanted, m_options));
        }
        if (m_options.badRows == BadRows::SetAside)
            throw Error(placeOf(fault.place, block), fault.cause,
                        tr("Choose another type for it."));
        throw Error(
            placeOf(fault.place, block), fault.cause, tr("Mend it, or set bad rows aside."),
            {{tr("Set bad rows aside"), ReadOptions{.badRows = BadRows::SetAside}.toJson()}});
    }

    Place placeOf(const char *character, const TextBlock *block) const
    {
        Place place{.file = m_input->displayName()};
        if (block)
            place.line = block->firstLine + countByte({block->view().data(), character}, '\n');
        return place;
    }

    Plan plan() const
    {
        const std::scoped_lock lock(m_mutex);
        return m_plan;
    }
    std::shared_ptr<const BadRowLog> badRows() const
    {
        const std::scoped_lock lock(m_mutex);
        return m_badRows;
    }
    void adopt(KeyTree keys, bool settled) const
    {
        auto adopted = std::make_shared<const KeyPlan>(std::move(keys), m_options, settled);
        const std::scoped_lock lock(m_mutex);
        m_plan = std::move(adopted);
    }

    const std::shared_ptr<Input> m_input;
    const ReadOptions m_options;
    const RecordLayout m_layout;
    TextBlocks m_blocks;
    mutable std::mutex m_mutex;
    // A batch of unpacked records can refute the guess too.
    mutable Plan m_plan;
    mutable std::atomic<bool> m_refuted = false;
    std::shared_ptr<const BadRowLog> m_badRows;
};

} // namespace

std::shared_ptr<Source> open(std::shared_ptr<Input> input, const ReadOptions &options, Job &job,
                             std::size_t blockBytes)
{
    input = asUtf8(std::move(input), options.encoding, job);
    const std::string head = readHead(*input, job, 256 * KiB).toStdString();
    const RecordLayout layout = RecordLayout::of(head);
    TextFraming framing = layout.framing();
    const std::size_t lineBytes = head.size() / (countByte(head, '\n') + 1);
    if (blockBytes > 0)
        framing.blockBytes = blockBytes;
    else if (layout.kind == RecordLayout::Kind::Lines && lineBytes > 128 * KiB)
        framing.blockBytes = blockBytesFor(lineBytes);
    return std::make_shared<JsonSource>(input, options, layout, framing, job);
}

} // namespace riffle::json
