#include "widgets/training/training_form.h"

#include "formats/opening/partners.h"
#include "steps/parts.h"
#include "widgets/export/shard_choice.h"
#include "widgets/parts/column_checklist.h"
#include "widgets/parts/controls.h"
#include "widgets/parts/dialogs.h"
#include "widgets/parts/file_dialogs.h"
#include "workspace/settings/remembered.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QSpinBox>

namespace riffle {

namespace {

/// The entries of the "Test rows" box. The last exists once there is a test file.
enum TestRows : std::uint8_t { SplitOff, AskForFile, FromFile };

QSpinBox *shareBox(const QString &name, const QString &suffix, double percent)
{
    auto *box = new QSpinBox;
    box->setAccessibleName(name);
    box->setRange(0, 99);
    box->setSingleStep(5);
    box->setSuffix(suffix);
    box->setValue(int(percent));
    return box;
}

} // namespace

TrainingForm::TrainingForm(TrainingOptions options, std::optional<SourceSpec> testFile,
                           const Recipe &recipe, QWidget *parent)
    : QWidget(parent)
    , m_options(std::move(options))
    , m_table(recipe.source)
    , m_testFile(std::move(testFile))
    , m_form(new QFormLayout)
    , m_labels(new ColumnChecklist)
    , m_features(new ColumnChecklist)
    , m_testRows(new QComboBox)
    , m_weight(new QComboBox)
    , m_testShare(shareBox(tr("Test share"), tr("% test"), m_options.shares[2]))
    , m_validationShare(shareBox(tr("Validation share"), tr("% validation"), m_options.shares[1]))
    , m_seed(seedField(recipe.seed))
    , m_shards(new ShardChoice)
{
    auto *layout = new QGridLayout(this);
    layout->setContentsMargins({});
    int column = 0;
    for (const auto &[list, title] :
         {std::pair(m_labels, tr("&Label to predict")), std::pair(m_features, tr("F&eatures"))}) {
        list->setAccessibleName(QString(title).remove(u'&'));
        list->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
        list->setMinimumHeight(120);
        auto *heading = new QLabel(title);
        heading->setBuddy(list);
        layout->addWidget(heading, 0, column);
        layout->addWidget(list, 1, column++);
    }
    layout->setRowStretch(1, 1);
    layout->addLayout(m_form, 2, 0, 1, 2);

    const QString kind =
        m_options.classLabels ? (*m_options.classLabels ? "class" : "quantity") : "";
    addChoice(tr("The label &is"),
              {{tr("as its values suggest"), ""},
               {tr("a class"), "class"},
               {tr("a quantity"), "quantity"}},
              kind, [this](const QString &name) {
                  m_options.classLabels =
                      name.isEmpty() ? std::nullopt : std::optional(name == u"class");
              });
    addTestRows();
    addChoice(tr("Scali&ng"),
              {{tr("as suits each column"), ""},
               {tr("standard"), "standard"},
               {tr("min-max"), "minmax"},
               {tr("max-abs"), "maxabs"},
               {tr("robust"), "robust"},
               {tr("none"), "none"}},
              m_options.scale, [this](const QString &name) { m_options.scale = name; });
    m_eachElement = addFlag(tr("Scale each element by itself"), m_options.scaleEachElement);
    m_keepShape = addFlag(tr("Keep the tensor’s shape"), m_options.keepShape);
    addField(*m_form, tr("Row &weights"), m_weight);
    addField(*m_form, tr("&Seed"), m_seed);
    addFlag(tr("Sh&uffle the rows"), m_options.shuffle);
    QList<std::pair<QString, QString>> presets;
    for (const TrainingPreset &preset : trainingPresets())
        presets.emplace_back(preset.title, preset.name);
    m_preset = addChoice(tr("&Format"), presets, m_options.preset,
                         [this](const QString &name) { m_options.preset = name; });
    m_compress = addFlag(tr("&Compress"), m_options.compress);
    addField(*m_form, tr("S&hards"), m_shards);

    connect(m_labels, &ColumnChecklist::edited, this, [this] {
        m_options.labels = m_labels->columns();
        // With none ticked, a new plan would only tick its guess again.
        if (!m_options.labels.isEmpty())
            emit optionsChanged();
    });
    connect(m_features, &ColumnChecklist::edited, this, &TrainingForm::takeFeatures);
    connect(m_weight, &QComboBox::activated, this, [this](int index) {
        m_options.weight = index > 0 ? m_weight->currentText() : QString();
        emit optionsChanged();
    });
    connect(m_seed, &QLineEdit::textEdited, this, &TrainingForm::tableChanged);
    connect(this, &TrainingForm::optionsChanged, this, &TrainingForm::showWhatApplies);
    showWhatApplies();
}

std::optional<SourceSpec> TrainingForm::testFile() const
{
    return m_testRows->currentIndex() == FromFile ? m_testFile : std::nullopt;
}

std::uint64_t TrainingForm::seed() const
{
    return m_seed->text().toULongLong();
}

ShardSize TrainingForm::shards() const
{
    return m_shards->chosen();
}

void TrainingForm::chooseEnding(const QString &ending)
{
    const auto preset = std::ranges::find(trainingPresets(), ending, &TrainingPreset::ending);
    if (!ending.isEmpty() && preset != trainingPresets().end())
        m_preset->setCurrentIndex(m_preset->findData(preset->name));
}

void TrainingForm::leaveSplitTo(const QList<Step> &steps)
{
    const auto has = [&](QStringView kind) {
        return std::ranges::any_of(
            steps, [kind](const Step &step) { return step.enabled && step.kind == kind; });
    };
    if (!has(u"split") && !has(u"test-file"))
        return;
    m_testRows->clear();
    m_testRows->addItem(tr("as the recipe says"));
    m_testRows->setEnabled(false);
    showWhatApplies();
    if (has(u"split"))
        m_form->setRowVisible(m_shares, false);
}

void TrainingForm::showPlan(const Schema &columns, const TrainingPlan &plan)
{
    QStringList names = columns.names();
    if (const auto parts = partColumn(columns))
        names.removeAt(qsizetype(*parts));
    QSet<QString> unused(plan.labels.begin(), plan.labels.end());
    unused << m_options.weight;
    for (const TrainingPlan::LeftOut &leftOut : plan.leftOut)
        unused << leftOut.column;
    m_shownFeatures = names;
    m_shownFeatures.removeIf([&](const QString &name) { return unused.contains(name); });
    m_labels->setColumns(names, plan.labels);
    m_features->setColumns(names, m_shownFeatures);

    QStringList weights{tr("none")};
    for (const Field &field : columns.fields) {
        if (isNumeric(field.type))
            weights << field.name;
    }
    m_weight->clear();
    m_weight->addItems(weights);
    m_weight->setCurrentText(m_options.weight);
    m_hasTensor = std::ranges::any_of(columns.fields, [](const Field &field) {
        return field.type == Type::Tensor && !field.sparse;
    });
    showWhatApplies();
}

QComboBox *TrainingForm::addChoice(const QString &label,
                                   const QList<std::pair<QString, QString>> &choices,
                                   const QString &chosen, std::function<void(const QString &)> set)
{
    auto *box = new QComboBox;
    for (const auto &[title, name] : choices)
        box->addItem(title, name);
    box->setCurrentIndex(box->findData(chosen));
    addField(*m_form, label, box);
    connect(box, &QComboBox::currentIndexChanged, this, [this, box, set = std::move(set)] {
        set(box->currentData().toString());
        emit optionsChanged();
    });
    return box;
}

QCheckBox *TrainingForm::addFlag(const QString &label, bool &flag)
{
    auto *box = new QCheckBox(label);
    box->setChecked(flag);
    m_form->addRow(QString(), box);
    connect(box, &QCheckBox::toggled, this, [this, &flag](bool on) {
        flag = on;
        emit optionsChanged();
    });
    return box;
}

void TrainingForm::addTestRows()
{
    m_testRows->addItems({tr("split off"), tr("from another file…")});
    m_testRows->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    if (m_testFile) {
        m_testRows->addItem(shortTitle(*m_testFile));
        m_testRows->setCurrentIndex(FromFile);
    }
    addField(*m_form, tr("&Test rows"), m_testRows);
    connect(m_testRows, &QComboBox::activated, this, &TrainingForm::chooseTestRows);

    m_shares = new QHBoxLayout;
    for (QSpinBox *box : {m_testShare, m_validationShare}) {
        m_shares->addWidget(box);
        connect(box, &QSpinBox::valueChanged, this, [this] {
            const double test = m_testShare->value();
            const double validation = m_validationShare->value();
            m_options.shares = {100 - validation - test, validation, test};
            emit optionsChanged();
        });
    }
    m_form->addRow(tr("Held out"), m_shares);
}

void TrainingForm::chooseTestRows(int index)
{
    if (index == AskForFile) {
        if (const QStringList paths = askForTables(this); !paths.isEmpty()) {
            Job job;
            m_testFile = testSpecFor(m_table, paths, {}, job);
            m_testRows->removeItem(FromFile);
            m_testRows->addItem(shortTitle(*m_testFile));
        }
        m_testRows->setCurrentIndex(m_testFile ? FromFile : SplitOff);
    }
    showWhatApplies();
    emit tableChanged();
}

void TrainingForm::takeFeatures()
{
    const QStringList ticked = m_features->columns();
    const QSet<QString> before(m_shownFeatures.begin(), m_shownFeatures.end());
    for (const QString &name : ticked) {
        if (!before.contains(name) && !m_options.drop.removeOne(name))
            m_options.keep << name;
    }
    for (const QString &name : m_features->columns(Qt::Unchecked)) {
        if (before.contains(name) && !m_options.keep.removeOne(name))
            m_options.drop << name;
    }
    m_shownFeatures = ticked;
    emit optionsChanged();
}

void TrainingForm::showWhatApplies()
{
    m_testShare->setHidden(!m_testRows->isEnabled() || testFile());
    m_form->setRowVisible(m_eachElement, m_hasTensor);
    m_form->setRowVisible(m_keepShape, m_hasTensor);
    m_form->setRowVisible(m_compress, m_options.preset == u"hdf5");
}

} // namespace riffle
