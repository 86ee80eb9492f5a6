#include "workspace/dataset.h"

#include "library/known_table.h"
#include "storage/open_input.h"
#include "workspace/recipe/recipe_model.h"
#include "workspace/settings/remembered.h"

#include <QFileInfo>

namespace riffle {

namespace {

constexpr QStringView optionsKey = u"options";
constexpr QStringView labelKey = u"label";

bool choosesNothing(const ReadOptions &options)
{
    return options == ReadOptions{.member = options.member};
}

} // namespace

Dataset::Dataset(OpenRequest request, QObject *parent)
    : QObject(parent)
    , m_request(std::move(request))
    , m_readsPipe(std::ranges::any_of(m_request.spec.paths, isPipe))
    , m_test(m_request.test)
{
    relayWhileShown(m_input);
    relayWhileShown(m_preview);
    connect(&m_input, &LiveTable::stateChanged, this, &Dataset::inputChanged);

    SourceSpec &spec = m_request.spec;
    if (const QJsonValue options = recalled(spec, optionsKey);
        options.isObject() && !m_request.recipe && choosesNothing(spec.options))
        spec.options = ReadOptions::fromJson(options.toObject());
    consultCatalogue();
    if (!m_request.recipe)
        m_request.label = recalled(spec, labelKey).toString(m_request.label);
    m_recipe = new RecipeModel(*this, m_request.recipe, m_request.recipeFile);
    open();
}

QString Dataset::title() const
{
    if (!m_request.title.isEmpty())
        return m_request.title;
    if (m_input.source())
        return m_input.source()->name();
    if (spec().paths.size() > 1)
        return tr("%1 files").arg(spec().paths.size());
    const QString name = spec().options.member.isEmpty() ? spec().paths.value(0) //
                                                         : spec().options.member;
    return name == u"-" ? tr("Standard input") : QFileInfo(name).fileName();
}

void Dataset::reopen(const ReadOptions &options)
{
    m_request.spec.options = options;
    m_recipe->forgetFitted();
    ReadOptions lasting = options;
    lasting.follow = false;
    remember(spec(), optionsKey, lasting.toJson());
    consultCatalogue();
    open();
}

bool Dataset::isHelpedByReloading(const Error &error) const
{
    const auto isMeant = [&](const QString &path) {
        return QFileInfo(path).fileName() == QFileInfo(error.place().file).fileName();
    };
    return !readsPipe() && !error.isWrongCall() && error.fixes().isEmpty()
           && std::ranges::any_of(spec().paths, isMeant);
}

ReadOptions Dataset::usualOptions() const
{
    ReadOptions options = m_catalogueOptions;
    options.member = spec().options.member;
    options.label = spec().options.label;
    options.follow = spec().options.follow;
    return options;
}

std::uint64_t Dataset::rowLimit() const
{
    return state() == ScanState::Ready || (isLive() && !m_isPreview) ? rows() : UINT64_MAX;
}

QList<Note> Dataset::notes() const
{
    return m_request.notes + shown().notes();
}

void Dataset::scan(const SummaryOptions &options)
{
    if (source())
        shown().scan(options);
    else if (m_isPreview)
        m_recipe->preview();
    else
        open();
}

LiveTable::Opener Dataset::wholeInput() const
{
    // A followed file has no end, and the open source knows nothing of a label chosen since.
    if (const SourceSpec wanted = m_recipe->recipe().source;
        isFile() && !readsPipe() && wanted.options != spec().options)
        return [wanted](Job &job) { return openSource(wanted, job); };
    return [source = m_input.source()](Job &) { return source; };
}

void Dataset::setPreview(LiveTable::Opener opener)
{
    if (opener) {
        m_isPreview = true;
        m_preview.open(std::move(opener));
    } else if (std::exchange(m_isPreview, false)) {
        m_preview.close();
        emit sourceChanged();
        emit summaryChanged();
        emit notesChanged();
        emit stateChanged();
    }
}

QString Dataset::label() const
{
    const Schema &columns = *m_input.schema();
    if (columns.find(m_request.label) || schema()->find(m_request.label))
        return m_request.label;
    return columns.label ? columns[*columns.label].name : QString();
}

void Dataset::setLabel(const QString &column)
{
    if (std::exchange(m_request.label, column) == column)
        return;
    remember(spec(), labelKey, column);
    emit labelChanged();
}

bool Dataset::needsMember() const
{
    const auto tables = std::ranges::count(m_members, SourceMember::Kind::Table, //
                                           &SourceMember::kind);
    return !m_input.source() && spec().options.member.isEmpty() && spec().options.query.isEmpty()
           && tables > 1;
}

void Dataset::relayWhileShown(const LiveTable &table)
{
    const auto relay = [&](void (LiveTable::*heard)(), void (Dataset::*told)()) {
        connect(&table, heard, this, [this, &table, told] {
            if (&table == &shown())
                (this->*told)();
        });
    };
    relay(&LiveTable::sourceChanged, &Dataset::sourceChanged);
    relay(&LiveTable::schemaChanged, &Dataset::schemaChanged);
    relay(&LiveTable::summaryChanged, &Dataset::summaryChanged);
    relay(&LiveTable::rowsChanged, &Dataset::rowsChanged);
    relay(&LiveTable::notesChanged, &Dataset::notesChanged);
    relay(&LiveTable::stateChanged, &Dataset::stateChanged);
}

void Dataset::open()
{
    setPreview({});
    if (!isFile()) {
        m_input.open(m_request.opener);
        return;
    }
    SourceSpec wanted = spec();
    if (readsPipe())
        wanted.options.follow = true;
    else
        lookAround();
    m_input.open([wanted](Job &job) { return openSource(wanted, job); });
}

/// Options that the user or a recipe has chosen are whole, so only their absence is filled.
void Dataset::consultCatalogue()
{
    try {
        const std::optional<KnownTable> known = knownTable(spec());
        if (!known)
            return;
        if (!m_request.recipe && choosesNothing(spec().options))
            m_request.spec = known->spec;
        m_catalogueOptions =
            withCatalogueOptions({spec().paths, {.member = spec().options.member}}).options;
        m_request.title = known->title;
        m_request.leftOut = known->leaks;
        m_test = m_request.test = known->test;
    } catch (const Error &error) {
        m_request.notes = {{error.message()}};
    }
}

void Dataset::lookAround()
{
    if (spec().paths.size() != 1)
        return;
    auto work = [this, spec = spec(), given = m_request.test](Job &job) -> Delivery {
        const QString &path = spec.paths.front();
        const auto members = QFileInfo(path).isFile() ? listMembers(path, job) //
                                                      : QList<SourceMember>();
        std::optional<SourceSpec> test = given;
        try {
            if (!test)
                test = riffle::testPartner(spec, job);
        } catch (const SeveralTables &) {
            test.reset();
        }
        return [this, members, test] {
            m_members = members;
            m_test = test;
            emit surroundingsChanged();
        };
    };
    // Whatever fails here fails in opening too, and is reported there.
    const auto giveUp = [this](const Error &) { emit surroundingsChanged(); };
    m_lookingAround.start(std::move(work), {.failed = giveUp}, 1);
}

} // namespace riffle
