#include "widgets/import/import_bar.h"

#include "widgets/import/marks_edit.h"
#include "widgets/parts/controls.h"
#include "widgets/parts/theme.h"
#include "workspace/table/reading_text.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFileInfo>
#include <QGridLayout>
#include <QInputDialog>
#include <QJsonArray>
#include <QSpinBox>
#include <QStringConverter>

namespace riffle {

/// A read option with a few usual values.
struct ImportBar::Choice
{
    QString key;
    QString label;
    QList<std::pair<QString, QJsonValue>> values;
    bool takesOther = false;

    QString nameOf(const QJsonValue &value) const
    {
        const auto found =
            std::ranges::find(values, value, &std::pair<QString, QJsonValue>::second);
        return found == values.end() ? value.toString() : found->first;
    }
};

namespace {

constexpr int controlsInARow = 5;

bool standsForSeveralFiles(const SourceSpec &spec)
{
    return spec.paths.size() > 1 || !QFileInfo(spec.paths.value(0)).isFile();
}

} // namespace

ImportBar::ImportBar(Dataset &dataset, QWidget *parent)
    : QWidget(parent)
    , m_dataset(dataset)
    , m_line(captionLabel())
    , m_sourceColumn(new QCheckBox(tr("Column of file names")))
    , m_follow(new QCheckBox(tr("Follow")))
    , m_unfold(iconButton("settings", tr("Change how the file is read")))
    , m_panel(new QWidget)
    , m_grid(new QGridLayout(m_panel))
{
    m_line->setAccessibleName(tr("How the file is read"));
    m_line->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_follow->setToolTip(tr("Keep reading as the file grows"));
    m_unfold->setText(tr("Change"));
    m_unfold->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    m_unfold->setCheckable(true);
    m_grid->setContentsMargins(0, 0, 0, 4);
    m_grid->setVerticalSpacing(3);
    for (const Choice &choice : choices())
        addChoice(choice);
    addSkip();
    addMissingMarks();

    auto *line = new QHBoxLayout;
    line->addWidget(m_line, 1);
    line->addWidget(m_sourceColumn);
    line->addWidget(m_follow);
    auto *reset = iconButton("undo", tr("Detect everything again"));
    line->addWidget(reset);
    line->addWidget(m_unfold);
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addLayout(line);
    layout->addWidget(m_panel);
    m_panel->hide();

    m_refreshers.emplace_back([this, reset](const QJsonObject &) {
        reset->setVisible(m_dataset.spec().options != m_dataset.usualOptions());
    });
    connect(reset, &QToolButton::clicked, this,
            [&dataset] { dataset.reopen(dataset.usualOptions()); });
    connect(m_unfold, &QToolButton::toggled, m_panel, &QWidget::setVisible);
    connect(m_follow, &QCheckBox::clicked, this, [this](bool on) { setOption("follow", on); });
    connect(m_sourceColumn, &QCheckBox::clicked, this,
            [this](bool on) { setOption("sourceColumn", on ? "source" : ""); });
    connect(&dataset, &Dataset::inputChanged, this, &ImportBar::refresh);
    refresh();
}

std::vector<ImportBar::Choice> ImportBar::choices()
{
    Choice encoding{"encoding", tr("Encoding"), {}, true};
    for (const char *name : {"UTF-8", "UTF-16LE", "windows-1252", "ISO-8859-15", "windows-1250",
                             "windows-1251", "macintosh", "Shift_JIS", "GB18030", "Big5", "EUC-KR"})
        encoding.values.emplace_back(name, name);
    return {
        {"delimiter",
         tr("Delimiter"),
         {{tr("comma"), ","},
          {tr("semicolon"), ";"},
          {tr("tab"), "\t"},
          {tr("pipe"), "|"},
          {tr("blanks"), " "}},
         true},
        {"quote", tr("Quotes"), {{tr("double"), "\""}, {tr("single"), "'"}, {tr("none"), ""}}},
        {"backslashEscapes", tr("Escapes"), {{tr("doubled"), false}, {tr("backslash"), true}}},
        encoding,
        {"decimalMark", tr("Decimal mark"), {{tr("point"), "."}, {tr("comma"), ","}}},
        {"header", tr("Header"), {{tr("first row"), true}, {tr("none"), false}}},
        {"dateOrder",
         tr("Dates"),
         {{tr("day first"), "day-first"}, {tr("month first"), "month-first"}}},
        {"badRows", tr("Bad rows"), {{tr("set aside"), "set-aside"}}},
    };
}

void ImportBar::addControl(const QString &label, QWidget *control)
{
    const int place = m_grid->count() / 2;
    const int column = place % controlsInARow;
    control->setAccessibleName(label);
    control->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_grid->addWidget(captionLabel(label), place / controlsInARow * 2, column);
    m_grid->addWidget(control, place / controlsInARow * 2 + 1, column);
    m_grid->setColumnStretch(column, 1);
}

void ImportBar::addChoice(const Choice &choice)
{
    auto *box = new QComboBox;
    addControl(choice.label, box);
    m_refreshers.emplace_back([this, box, choice](const QJsonObject &chosen) {
        const QJsonValue value = chosen[choice.key];
        const QString detected = choice.nameOf(m_detected.value(choice.key));
        box->clear();
        if (choice.key == u"badRows")
            box->addItem(tr("stop"));
        else if (value.isUndefined() && !detected.isEmpty())
            box->addItem(tr("auto (%1)").arg(detected));
        else
            box->addItem(tr("auto"));
        for (const auto &named : choice.values)
            box->addItem(named.first);
        if (choice.takesOther)
            box->addItem(tr("other…"));
        if (value.isUndefined())
            return;
        if (box->findText(choice.nameOf(value)) < 0)
            box->addItem(choice.nameOf(value));
        box->setCurrentText(choice.nameOf(value));
    });
    connect(box, &QComboBox::activated, this, [this, choice](int index) {
        if (index == 0) {
            setOption(choice.key, QJsonValue::Undefined);
        } else if (index <= choice.values.size()) {
            setOption(choice.key, choice.values[index - 1].second);
        } else if (index == choice.values.size() + 1) {
            const QString other = QInputDialog::getText(this, choice.label, choice.label);
            other.isEmpty() ? refresh() : setOption(choice.key, other);
        }
    });
}

void ImportBar::addSkip()
{
    auto *lines = new QSpinBox;
    lines->setRange(-1, 1'000'000);
    lines->setKeyboardTracking(false);
    addControl(tr("Lines to skip"), lines);
    m_refreshers.emplace_back([this, lines](const QJsonObject &chosen) {
        const QSignalBlocker quiet(lines);
        lines->setSpecialValueText(tr("auto (%1)").arg(m_detected.value(u"skip").toInt()));
        lines->setValue(chosen[u"skip"].toInt(-1));
    });
    connect(lines, &QSpinBox::valueChanged, this, [this](int count) {
        setOption("skip", count < 0 ? QJsonValue(QJsonValue::Undefined) : count);
    });
}

void ImportBar::addMissingMarks()
{
    auto *marks = new MarksEdit;
    addControl(tr("Missing marks"), marks);
    m_refreshers.emplace_back([this, marks](const QJsonObject &) {
        if (!marks->isModified())
            marks->setMarks(m_dataset.spec().options.missing);
    });
    connect(marks, &QLineEdit::editingFinished, this, [this, marks] {
        marks->setModified(false);
        setOption("missing", QJsonArray::fromStringList(marks->marks()));
    });
}

void ImportBar::setOption(const QString &key, const QJsonValue &value)
{
    QJsonObject json = m_dataset.spec().options.toJson();
    json.insert(key, value);
    if (const ReadOptions options = ReadOptions::fromJson(json);
        options != m_dataset.spec().options)
        m_dataset.reopen(options);
}

void ImportBar::refresh()
{
    const SourceSpec &spec = m_dataset.spec();
    const auto &source = m_dataset.input().source();
    if (source)
        m_detected = source->detectedOptions();
    if (source || m_dataset.input().state() != ScanState::Opening)
        m_line->setText(describeReading(m_dataset));
    const QJsonObject chosen = spec.options.toJson();
    for (const auto &refresher : m_refreshers)
        refresher(chosen);

    // The first row of controls is about characters, of which a sheet knows nothing.
    const bool isText = m_detected.isEmpty() || m_detected.contains(u"quote");
    for (int item = 0; item < 2 * controlsInARow; ++item)
        m_grid->itemAt(item)->widget()->setVisible(isText);
    const bool several = !m_dataset.readsPipe() && source && standsForSeveralFiles(spec);
    m_unfold->setVisible(m_detected.contains(u"header") || (!source && isText));
    m_sourceColumn->setChecked(!spec.options.sourceColumn.isEmpty());
    m_sourceColumn->setVisible(several || m_sourceColumn->isChecked());
    m_follow->setChecked(spec.options.follow);
    m_follow->setVisible(
        !m_dataset.readsPipe()
        && (spec.options.follow
            || (isText && !m_unfold->isHidden() && !several && spec.options.member.isEmpty())));
}

} // namespace riffle
