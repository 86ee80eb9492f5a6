#include "widgets/recipe/other_keys.h"

#include "core/wording.h"
#include "formats/open_source.h"
#include "recipe/recipe.h"
#include "steps/settings.h"
#include "widgets/parts/controls.h"

#include <QComboBox>
#include <QFileInfo>
#include <QFormLayout>
#include <QJsonArray>

namespace riffle {

OtherKeys::OtherKeys(const QStringList &keys, const QStringList &others)
    : m_choices(new QFormLayout)
    , m_status(captionLabel())
{
    for (qsizetype i = 0; i < std::min(keys.size(), others.size()); ++i)
        m_chosen[keys[i]] = others[i];
    m_status->setWordWrap(true);
    m_status->setAlignment(Qt::AlignTop);
    m_status->setMinimumHeight(3 * fontMetrics().lineSpacing());
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addLayout(m_choices);
    layout->addWidget(m_status);
    m_typingEnded.setSingleShot(true);
    m_typingEnded.setInterval(200);
    connect(&m_typingEnded, &QTimer::timeout, this, &OtherKeys::readColumns);
}

void OtherKeys::setKeys(const QStringList &keys)
{
    m_keys = keys;
    showChoices();
}

void OtherKeys::setFile(const QJsonObject &file)
{
    m_file = file;
    m_reading.drop();
    m_typingEnded.start();
}

QJsonValue OtherKeys::value() const
{
    QStringList others;
    for (const QString &key : m_keys)
        others << m_chosen.value(key, key);
    if (others == m_keys)
        return QJsonValue::Undefined;
    return QJsonArray::fromStringList(others);
}

void OtherKeys::readColumns()
{
    // A half-typed path may name a huge folder, and a pipe could not be read again.
    if (!QFileInfo(specOfSetting(m_file).paths.value(0)).isFile())
        return offer({}, tr("Choose a file to see its columns."));
    offer({}, tr("Reading its columns…"));
    const auto read = [this, file = m_file](Job &job) -> Delivery {
        return [this, names = openSource(specOfSetting(file), job)->schema()->names()] {
            constexpr qsizetype mostListed = 8;
            offer(names, tr("It has %1.").arg(listedNames(names, mostListed)));
        };
    };
    m_reading.start(read, {.failed = [this](const Error &error) { offer({}, error.cause()); }});
}

void OtherKeys::offer(const QStringList &columns, const QString &status)
{
    m_status->setText(status);
    if (std::exchange(m_columns, columns) != columns)
        showChoices();
}

void OtherKeys::showChoices()
{
    while (m_choices->rowCount() > 0)
        m_choices->removeRow(0);
    for (const QString &key : m_keys) {
        auto *box = new QComboBox;
        box->setAccessibleName(tr("Match for %1").arg(key));
        box->setEditable(true);
        box->setInsertPolicy(QComboBox::NoInsert);
        box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        box->addItems(m_columns);
        box->setCurrentIndex(int(m_columns.indexOf(m_chosen.value(key, key))));
        box->setEditText(m_chosen.value(key, key));
        connect(box, &QComboBox::editTextChanged, this,
                [this, key](const QString &other) { m_chosen[key] = other; });
        m_choices->addRow(plainLabel(tr("%1 =").arg(key)), box);
    }
}

} // namespace riffle
