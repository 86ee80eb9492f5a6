#include "recipe/pipeline.h"

namespace riffle {

Pipeline::Pipeline(Recipe recipe, std::shared_ptr<Source> source, Fitting fitting)
    : m_recipe(std::move(recipe))
    , m_source(std::move(source))
    , m_fitting(fitting)
{
    for (qsizetype i = 0; i < m_recipe.steps.size(); ++i)
        m_guesses.push_back(std::make_shared<std::atomic<int>>());
}

AppliedSteps Pipeline::settled(Job &job)
{
    m_source->settle(job);
    return withRestart([&] { return apply(job, true); });
}

AppliedSteps Pipeline::attempt(Job &job)
{
    return apply(job, false);
}

AppliedSteps Pipeline::apply(Job &job, bool settle)
{
    AppliedSteps applied{m_recipe, {m_source}, {m_source}};
    const auto open = [&](const QJsonObject &file) {
        auto known = std::ranges::find(m_opened, file, &decltype(m_opened)::value_type::first);
        if (known == m_opened.end())
            known = m_opened.emplace(known, file, openSource(specOfSetting(file), job));
        if (settle)
            known->second->settle(job);
        return applied.inputs.emplace_back(known->second);
    };
    Seed seed{.value = m_recipe.seed};
    for (Step &step : applied.recipe.steps) {
        applied.tables.push_back(applyStep(step, applied.result(),
                                           {.job = job,
                                            .seed = seed,
                                            .fitting = m_fitting,
                                            .open = open,
                                            .guess = settle ? nullptr : m_guesses[seed.step]}));
        ++seed.step;
    }
    return applied;
}

} // namespace riffle
