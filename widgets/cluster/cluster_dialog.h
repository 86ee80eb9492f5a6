#pragma once

#include "recipe/recipe.h"

#include <QDialog>

class QComboBox;

namespace riffle {

class Banner;
class Dataset;
class Destination;
class JobQueue;

/// Writes the dataset's recipe as a job for Spark, and then shows the line that submits it.
class ClusterDialog : public QDialog
{
    Q_OBJECT

public:
    ClusterDialog(const Dataset &dataset, JobQueue &jobs, QWidget *parent);

    void accept() override;

private:
    Recipe recipe() const;
    void followFormat();
    void check();
    void showSubmitLine(const QString &folder);

    Recipe m_recipe;
    JobQueue &m_jobs;
    QWidget *m_choices;
    Banner *m_banner;
    QComboBox *m_format;
    Destination *m_result;
    Destination *m_folder;
    QPushButton *m_export;
};

} // namespace riffle
