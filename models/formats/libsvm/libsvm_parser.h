#pragma once

#include "formats/declared/line_parser.h"

namespace riffle::libsvm {

/// The places in a file's evidence.
enum Clue : std::uint8_t {
    LargestIndex,
    HasIndexZero,
    HasQueries,
    LabelKind, ///< The widest Labels that some row needs.
    ClueCount,
};

enum Labels : std::uint8_t { IntegerLabels, RealLabels, ListsOfLabels };

/// The label, the query where rows have one, and the features as one sparse column.
Schema schemaFor(const Evidence &evidence);

/// Parses lines of the form "label [qid:n] index:value … [# comment]".
class RowParser final : public LineParser
{
public:
    explicit RowParser(std::shared_ptr<const Schema> schema);

    void parse(std::string_view text) override;
    const Column &values(std::size_t column) const override;
    bool spell(std::size_t column, Column &out) const override;
    void skim(std::string_view text) override;
    bool canSkim() const override { return true; }

private:
    void parseRow(std::string_view line);
    bool takeLabel(std::string_view &line);
    bool takeQuery(std::string_view &line);
    bool takeFeatures(std::string_view line);
    bool sortLastRow(std::size_t first);
    void endRow(std::span<std::uint32_t> indices);
    void convertValues();
    void emptyMissingRows();
    bool complain(std::string_view at, const QString &cause);

    const std::shared_ptr<const Schema> m_schema;
    const Field &m_featuresField;
    Column m_labels;
    Column m_queries;
    Column m_features;
    const char *m_text = nullptr;
    Buffer<std::uint32_t> m_valueBounds; ///< The colon before each value, and the blank after it.
    Buffer<std::uint8_t> m_flags;
    std::vector<std::string_view> m_labelTexts;
    std::vector<std::string_view> m_featureTexts;
    bool m_reordered = false; ///< Some row's indices did not rise, so its text is not to be kept.
};

} // namespace riffle::libsvm
