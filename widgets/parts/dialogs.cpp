#include "widgets/parts/dialogs.h"

#include "core/wording.h"

#include <QClipboard>
#include <QEvent>
#include <QGuiApplication>
#include <QHBoxLayout>
#include <QLineEdit>
#include <QMessageBox>
#include <QPushButton>
#include <QRegularExpressionValidator>
#include <QToolTip>

namespace riffle {

namespace {

class CopyCommandButton final : public QPushButton
{
public:
    CopyCommandButton(CommandMaker command, QWidget *runner)
        : QPushButton(riffle::tr("Cop&y as Command"))
    {
        setAutoDefault(false);
        setToolTip(riffle::tr("Copy the riffle-cli command that does the same"));
        connect(this, &QPushButton::clicked, this, [this, command = std::move(command)] {
            if (copyCommand(command, this))
                QToolTip::showText(mapToGlobal(rect().center()), riffle::tr("Copied"), this, {},
                                   1500);
        });
        if (runner) {
            setEnabled(runner->isEnabled());
            runner->installEventFilter(this);
        }
    }

protected:
    bool eventFilter(QObject *runner, QEvent *event) override
    {
        if (event->type() == QEvent::EnabledChange)
            setEnabled(static_cast<QWidget *>(runner)->isEnabled());
        return false;
    }
};

} // namespace

bool copyCommand(const CommandMaker &command, QWidget *parent)
{
    try {
        QGuiApplication::clipboard()->setText(command());
        return true;
    } catch (const Error &error) {
        showProblem(tr("Copy as Command"), error, parent);
        return false;
    }
}

QPushButton *copyCommandButton(CommandMaker command, QWidget *runner)
{
    return new CopyCommandButton(std::move(command), runner);
}

QLayout *dialogButtons(QDialog &dialog, QPushButton *accept, CommandMaker command)
{
    auto *cancel = new QPushButton(tr("Cancel"));
    auto *row = new QHBoxLayout;
    if (command)
        row->addWidget(copyCommandButton(std::move(command), accept));
    row->addStretch();
    row->addWidget(cancel);
    row->addWidget(accept);
    for (int place = 0; place < row->count(); ++place) { // In their order, for the Tab key.
        if (QWidget *button = row->itemAt(place)->widget())
            button->setParent(&dialog);
    }
    accept->setDefault(true);
    accept->setMinimumWidth(96);
    QObject::connect(cancel, &QPushButton::clicked, &dialog, &QDialog::reject);
    QObject::connect(accept, &QPushButton::clicked, &dialog, &QDialog::accept);
    return row;
}

void showInDialog(const QString &title, QWidget *content, QWidget *parent, QSize size)
{
    auto *dialog = new QDialog(parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(title);
    auto *close = new QPushButton(tr("Close"));
    QObject::connect(close, &QPushButton::clicked, dialog, &QDialog::reject);
    auto *layout = new QVBoxLayout(dialog);
    layout->addWidget(content, 1);
    layout->addWidget(close, 0, Qt::AlignRight);
    if (size.isValid())
        dialog->resize(size);
    dialog->show();
}

void showProblem(const QString &title, const Error &error, QWidget *parent)
{
    auto *box =
        new QMessageBox(QMessageBox::Warning, title, windowMessage(error), QMessageBox::Ok, parent);
    box->setTextFormat(Qt::PlainText);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->open();
}

QLineEdit *seedField(std::uint64_t seed)
{
    auto *field = new QLineEdit(QString::number(seed));
    field->setValidator(new QRegularExpressionValidator(QRegularExpression("[0-9]{0,19}"), field));
    field->setToolTip(tr("The same seed always gives the same result"));
    return field;
}

} // namespace riffle
