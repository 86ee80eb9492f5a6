#include "workspace/table/cell_copy.h"

#include "core/wording.h"

namespace riffle {

namespace {

constexpr std::size_t mostCopiedBytes = 16'000'000;

void appendForPasting(QByteArray &line, std::string_view cell, bool alone)
{
    QByteArray text(cell.data(), qsizetype(cell.size()));
    if (!alone && cell.find_first_of("\t\r\n\"") != std::string_view::npos)
        text = '"' + text.replace('"', "\"\"") + '"';
    line += text + '\t';
}

} // namespace

QString copiedText(Source &source, Job &job, const CellBlock &block, bool withNames)
{
    const bool alone = !withNames && block.endRow - block.firstRow == 1
                       && block.endColumn - block.firstColumn == 1;
    QByteArray text;
    const auto addLine = [&text](const QByteArray &line) {
        text += line.chopped(1) + '\n';
        if (std::size_t(text.size()) > mostCopiedBytes) {
            throw Error({}, tr("The selection holds more than %1.").arg(byteSize(mostCopiedBytes)),
                        tr("Select fewer cells, or export the table."));
        }
    };
    if (withNames) {
        QByteArray line;
        const auto schema = source.schema();
        for (std::size_t column = block.firstColumn; column < block.endColumn; ++column)
            appendForPasting(line, schema->fields.at(column).name.toStdString(), false);
        addLine(line);
    }
    const auto copy = [&](const Batch &batch, std::size_t) -> Commit {
        const std::uint64_t begin = std::max(block.firstRow, batch.firstRow);
        const std::uint64_t end = std::min(block.endRow, batch.firstRow + batch.rows());
        if (begin >= end || block.endColumn > batch.schema().size())
            return {};
        std::vector<QByteArray> lines(end - begin);
        Column scratch;
        for (std::size_t column = block.firstColumn; column < block.endColumn; ++column) {
            const Column &cells = batch.texts(column, scratch);
            for (std::size_t i = 0; i < lines.size(); ++i) {
                const std::size_t row = begin - batch.firstRow + i;
                appendForPasting(lines[i], cells.missing[row] ? "" : cells.texts[row], alone);
            }
        }
        return [addLine, lines = std::move(lines)] { std::ranges::for_each(lines, addLine); };
    };
    source.scan(job, {.from = block.firstRow, .until = block.endRow, .preview = true}, copy);
    text.chop(1);
    return QString::fromUtf8(text);
}

} // namespace riffle
