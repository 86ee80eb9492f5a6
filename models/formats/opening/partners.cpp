#include "formats/opening/partners.h"

#include "formats/arrays/label_files.h"
#include "formats/opening/member_names.h"
#include "storage/compression/codec.h"

#include <QDir>
#include <QRegularExpression>

namespace riffle {

namespace {

/// "x_train.npy", "trainX", "train_images.npy".
const QRegularExpression &trainingInputs()
{
    static const QRegularExpression name(R"((?i)(^|/)(x[_-]?train|train[_-]?(x|images))(\.npy)?$)");
    return name;
}

QString partnerName(const QString &name)
{
    QString plain = withoutCompressionEnding(name);
    if (const qsizetype at = plain.lastIndexOf(u"train");
        at >= 0 && plain.contains(trainingInputs()))
        return plain.replace(at, 5, QLatin1String("test"));
    // MNIST calls its test images "t10k", and EMNIST "test".
    if (const qsizetype at = plain.lastIndexOf(u"train-images"); at > plain.lastIndexOf(u'/')) {
        const bool startsName = at == plain.lastIndexOf(u'/') + 1;
        return plain.replace(at, 5, QLatin1String(startsName ? "t10k" : "test"));
    }
    if (!plain.endsWith(u".data") && !plain.endsWith(u".train"))
        return {};
    return plain.first(plain.lastIndexOf(u'.')) + ".test";
}

QString tableName(const SourceSpec &spec)
{
    return spec.options.member.isEmpty() ? spec.paths.value(0) : spec.options.member;
}

/// None unless the spec is of one file, since a pipe can be read only once.
QStringList memberNames(const SourceSpec &spec, Job &job)
{
    QStringList names;
    if (spec.paths.size() == 1 && QFileInfo(spec.paths.front()).isFile()) {
        for (const SourceMember &member : listMembers(spec.paths.front(), job))
            names << member.name;
    }
    return names;
}

/// Whether a label file of that name lies with the table: in its archive, or else in its folder.
bool isAtHand(const SourceSpec &table, const QString &name, Job &job)
{
    if (name.contains(u'/') && QFile::exists(name))
        return true;
    if (!table.options.member.isEmpty())
        return !namesEndingIn(memberNames(table, job), name).isEmpty();
    return QFileInfo(table.paths.value(0)).dir().exists(name);
}

/// The array of another .npz that corresponds to the training rows' member, if there is one.
QString matchingMember(const SourceSpec &training, const QStringList &paths, Job &job)
{
    const QString &own = training.options.member;
    if (own.isEmpty() || paths == training.paths || !paths.value(0).endsWith(u".npz"))
        return {};
    const QStringList names = memberNames({paths}, job);
    for (const QString &name : {partnerName(own), own}) {
        if (!name.isEmpty() && !namesEndingIn(names, name).isEmpty())
            return name;
    }
    return {};
}

} // namespace

SourceSpec testSpecFor(const SourceSpec &training, const QStringList &paths, const QString &member,
                       Job &job)
{
    static const QRegularExpression trainWord("(?i)train(ing)?(?!.*train)");
    static const QRegularExpression testWord(
        "(?i).*(?<![a-z])[xy]?(test(ing)?|val(id(ation)?)?|dev|t10k)(?![a-z])");
    SourceSpec test{paths, training.options};
    test.options.member = member.isEmpty() ? matchingMember(training, paths, job) : member;
    QString &labels = test.options.labelFile;
    const bool namedAlike =
        !test.options.member.isEmpty() && test.options.member == training.options.member;
    if (namedAlike && !namesEndingIn(memberNames(test, job), labels).isEmpty())
        return test;
    const QString word = testWord.match(tableName(test)).captured(1);
    if (word.isEmpty() || !labels.contains(trainWord)
        || !isAtHand(test, labels.replace(trainWord, word), job))
        labels.clear();
    return test;
}

std::optional<SourceSpec> testPartner(const SourceSpec &spec, Job &job)
{
    if (spec.paths.size() != 1 || !QFileInfo(spec.paths.front()).isFile())
        return std::nullopt;
    if (const QString name = partnerName(spec.paths.front()); !name.isEmpty()) {
        for (const QString &path : withCompressionEndings(name)) {
            if (QFile::exists(path))
                return testSpecFor(spec, {path}, spec.options.member, job);
        }
        return std::nullopt;
    }
    if (partnerName(spec.options.member).isEmpty())
        return std::nullopt;
    const QStringList names = memberNames(spec, job);
    const QString name = partnerName(namesEndingIn(names, spec.options.member).value(0));
    for (const QString &member : withCompressionEndings(name)) {
        if (names.contains(member))
            return testSpecFor(spec, spec.paths, member, job);
    }
    return std::nullopt;
}

SourceSpec withTrainingMember(SourceSpec spec, Job &job)
{
    if (!spec.paths.value(0).endsWith(u".npz") || !spec.options.member.isEmpty())
        return spec;
    const QStringList names = memberNames(spec, job);
    QStringList inputs = names.filter(trainingInputs());
    if (inputs.isEmpty())
        inputs = names.filter(QRegularExpression(R"(^[xX]\.npy$)"));
    if (inputs.size() == 1)
        spec.options.member = inputs.front();
    return spec;
}

SourceSpec withTargets(SourceSpec spec, Job &job)
{
    const QString path = spec.paths.value(0);
    if (spec.paths.size() != 1 || !(path.endsWith(u".npy") || path.endsWith(u".npz")))
        return spec;
    for (const QString &name : targetNamesFor(QFileInfo(tableName(spec)).fileName())) {
        if (spec.options.labelFile.isEmpty() && isAtHand(spec, name, job))
            spec.options.labelFile = name;
    }
    return spec;
}

} // namespace riffle
