#include "steps/columns/formula.h"

#include "core/error.h"
#include "core/wording.h"
#include "steps/derive/cells.h"

#include <QRegularExpression>

#include <cmath>
#include <map>

namespace riffle {

namespace {

template<typename Operation>
Formula mapped(Formula operand, Operation operation)
{
    return [operand = std::move(operand), operation](const Batch &batch, Buffer<double> &out) {
        operand(batch, out);
        std::ranges::transform(out, out.begin(), operation);
    };
}

template<typename Operation>
Formula combined(Formula left, Formula right, Operation operation)
{
    return [left = std::move(left), right = std::move(right), operation](const Batch &batch,
                                                                         Buffer<double> &out) {
        Buffer<double> other;
        left(batch, out);
        right(batch, other);
        for (std::size_t row = 0; row < out.size(); ++row) {
            const bool missing = std::isunordered(out[row], other[row]);
            out[row] = missing ? Column::missingReal : operation(out[row], other[row]);
        }
    };
}

double lesser(double a, double b)
{
    return std::min(a, b);
}

double greater(double a, double b)
{
    return std::max(a, b);
}

class FormulaParser
{
public:
    FormulaParser(QString text, const Schema &schema)
        : m_text(std::move(text))
        , m_schema(schema)
    {
    }

    Formula whole()
    {
        Formula formula = sum();
        if (!take("$"))
            fail(tr("an operator"));
        return formula;
    }

private:
    Formula sum()
    {
        Formula left = product();
        while (take("[-+]")) {
            left = m_taken == u"+" ? combined(std::move(left), product(), std::plus())
                                   : combined(std::move(left), product(), std::minus());
        }
        return left;
    }

    Formula product()
    {
        const auto modulo = [](double a, double b) { return a - b * std::floor(a / b); };
        Formula left = factor();
        while (take("[*/%]")) {
            left = m_taken == u"*"   ? combined(std::move(left), factor(), std::multiplies())
                   : m_taken == u"/" ? combined(std::move(left), factor(), std::divides())
                                     : combined(std::move(left), factor(), modulo);
        }
        return left;
    }

    Formula factor()
    {
        if (take("-"))
            return mapped(factor(), std::negate());
        Formula base = operand();
        if (!take(R"(\^|\*\*)"))
            return base;
        return combined(std::move(base), factor(),
                        [](double a, double b) { return std::pow(a, b); });
    }

    Formula operand()
    {
        if (take(R"((\d+\.?\d*|\.\d+)([eE][-+]?\d+)?)")) {
            return [number = m_taken.toDouble()](const Batch &batch, Buffer<double> &out) {
                out.assign(batch.rows(), number);
            };
        }
        if (take(R"("([^"]|"")*")"))
            return column(m_taken.mid(1, m_taken.size() - 2).replace("\"\"", "\""));
        if (take(R"([\p{L}_][\p{L}\p{N}_.]*)")) {
            const QString name = m_taken;
            return take(R"(\()") ? call(name) : column(name);
        }
        if (!take(R"(\()"))
            fail(tr("a number, a column or a bracket"));
        Formula inner = sum();
        close();
        return inner;
    }

    Formula call(const QString &name)
    {
        static const std::map<QString, double (*)(double)> functions{
            {"abs", std::abs},     {"ceil", std::ceil},   {"cos", std::cos},
            {"exp", std::exp},     {"floor", std::floor}, {"log", std::log},
            {"log10", std::log10}, {"log1p", std::log1p}, {"round", std::nearbyint},
            {"sin", std::sin},     {"sqrt", std::sqrt}};
        std::vector<Formula> given{sum()};
        while (take(","))
            given.push_back(sum());
        close();
        if (functions.contains(name) && given.size() == 1)
            return mapped(given[0], functions.at(name));
        if ((name == u"min" || name == u"max") && given.size() == 2)
            return combined(given[0], given[1], name == u"min" ? lesser : greater);
        if (name == u"clip" && given.size() == 3)
            return combined(combined(given[0], given[1], greater), given[2], lesser);

        QStringList names;
        for (const auto &[known, function] : functions)
            names << known;
        throw Error::wrongCall(tr("There is no function “%1” of %2.")
                                   .arg(name, counted(given.size(), tr("value"), tr("values"))),
                               tr("There are clip(x, low, high), min(a, b), max(a, b) and, of one "
                                  "value, %1.")
                                   .arg(names.join(u", ")));
    }

    Formula column(const QString &name) const
    {
        const std::size_t index = m_schema.indexOf(name);
        if (!isNumeric(m_schema[index].type) && m_schema[index].type != Type::Boolean) {
            throw Error::wrongCall(tr("Column “%1” holds no numbers to compute with.").arg(name),
                                   tr("Change its type, or take its date parts, first."));
        }
        return [index](const Batch &batch, Buffer<double> &out) {
            Column scratch;
            out.swap(editableReals(batch, index, scratch).reals);
        };
    }

    void close()
    {
        if (!take(R"(\))"))
            fail(tr("a closing bracket"));
    }

    /// Moves past blanks, and past `pattern` if that comes next.
    bool take(const char *pattern)
    {
        while (m_at < m_text.size() && m_text[m_at].isSpace())
            ++m_at;
        const auto match = QRegularExpression(QLatin1String(pattern))
                               .match(m_text, m_at, QRegularExpression::NormalMatch,
                                      QRegularExpression::AnchorAtOffsetMatchOption);
        m_taken = match.captured();
        m_at += m_taken.size();
        return match.hasMatch();
    }

    [[noreturn]] void fail(const QString &expected) const
    {
        throw Error::wrongCall(
            tr("The formula needs %1 at character %2.").arg(expected).arg(m_at + 1),
            tr("Put a name with blanks or signs in double quotation marks: log1p(\"unit "
               "price\")."));
    }

    QString m_text;
    const Schema &m_schema;
    qsizetype m_at = 0;
    QString m_taken;
};

} // namespace

Formula parseFormula(const QString &text, const Schema &schema)
{
    constexpr qsizetype longest = 2000; // Which also bounds how deep it can nest.
    if (text.size() > longest) {
        throw Error::wrongCall(tr("A formula has at most %1 characters.").arg(grouped(longest)),
                               tr("Compute it in several steps."));
    }
    return FormulaParser(text, schema).whole();
}

} // namespace riffle
