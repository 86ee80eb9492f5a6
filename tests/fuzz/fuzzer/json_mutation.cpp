#include "fuzz/fuzzer/json_mutation.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRandomGenerator>

#include <random>

namespace riffle::fuzz {

namespace {

class JsonMutation
{
public:
    explicit JsonMutation(unsigned seed)
        : m_random(seed)
    {
    }

    QJsonValue of(const QJsonValue &value)
    {
        if (oneIn(20))
            return anyOf({QJsonValue(), true, 1, "", "x", QJsonArray(), QJsonObject()});
        if (value.isObject())
            return ofObject(value.toObject());
        if (value.isArray())
            return ofArray(value.toArray());
        if (value.isString())
            return ofText(value.toString().toUtf8());
        if (value.isBool())
            return !value.toBool();
        const double number = value.toDouble();
        return anyOf(
            {0, -1, 0.5, number + 1, number - 1, number * 2, 1e-300, 0x1p32, 0x1p62, 1e308});
    }

private:
    bool oneIn(int count) { return m_random.bounded(count) == 0; }
    QJsonValue anyOf(const QJsonArray &values) { return values[m_random.bounded(values.size())]; }

    /// Larger parts are chosen more often, so that every leaf has about the same chance.
    qsizetype chosenAmong(const QJsonArray &values)
    {
        std::vector<qsizetype> weights;
        for (const QJsonValue value : values)
            weights.push_back(QJsonDocument(QJsonArray{value}).toJson().count('\n') - 2);
        return std::discrete_distribution<qsizetype>(weights.begin(), weights.end())(m_random);
    }

    QJsonValue ofObject(QJsonObject object)
    {
        QJsonArray values;
        for (const QJsonValue value : std::as_const(object))
            values << value;
        if (values.isEmpty())
            return QJsonObject{{"x", 1}};
        const QString key = object.keys().at(chosenAmong(values));
        if (oneIn(16))
            object.remove(key);
        else if (oneIn(32))
            object.insert(ofText(key.toUtf8()), object.value(key));
        else
            object.insert(key, of(object.value(key)));
        return object;
    }

    QJsonValue ofArray(QJsonArray array)
    {
        if (array.isEmpty())
            return QJsonArray{"x"};
        const qsizetype at = chosenAmong(array);
        if (oneIn(12))
            array.removeAt(at);
        else if (oneIn(8))
            array.insert(m_random.bounded(array.size() + 1), array.at(at));
        else
            array.replace(at, of(array.at(at)));
        return array;
    }

    QString ofText(QByteArray text)
    {
        if (oneIn(3))
            return anyOf({"id", "x", "city", "day", "ok", "note", "part"}).toString();
        const auto size = std::size_t(text.size());
        text.resize(text.size() + 32);
        text.resize(qsizetype(LLVMFuzzerMutate(text.data(), size, std::size_t(text.size()))));
        return QString::fromUtf8(text);
    }

    QRandomGenerator m_random;
};

} // namespace

QByteArray withJsonMutated(const QByteArray &text, unsigned seed)
{
    const QJsonDocument document = QJsonDocument::fromJson(text);
    if (!document.isObject())
        return {};
    return QJsonDocument(JsonMutation(seed).of(document.object()).toObject())
        .toJson(QJsonDocument::Compact);
}

} // namespace riffle::fuzz
