#pragma once

#include "recipe/recipe.h"
#include "steps/parts.h"

namespace riffle {

enum class Mixing : std::uint8_t {
    Full,   ///< Shuffle fully once, then mix blocks afresh for each further epoch.
    Blocks, ///< Mix blocks for every epoch.
    None,   ///< Keep the rows in their order, which stores nothing.
};

struct MiniBatchOptions
{
    std::size_t size = 32;
    /// When empty, those of the recipe's export, or else a guess.
    QStringList labels{};
    Part part = Part::Train;
    std::uint64_t epochs = 1; ///< 0 means without end.
    Mixing mixing = Mixing::Full;
    /// For the order alone, so that the split stays the recipe's. Unset means the recipe's own.
    std::optional<std::uint64_t> seed{};
    bool dropLast = false; ///< Leave out each epoch's last batch if it is short.
};

/// A C-ordered array whose first dimension is the rows.
struct MiniArray
{
    Element element = Element::F32;
    std::vector<std::size_t> shape{};
    Bytes bytes{};
};

struct MiniBatch
{
    std::uint64_t epoch = 0; ///< From 0, as is `index` within it.
    std::uint64_t index = 0;
    MiniArray x{}; ///< float32; sparse features are spelled out.
    MiniArray y{}; ///< int64 for classes and whole numbers, else float32.
};

/// What the batches are made of.
struct MiniBatchLayout
{
    QStringList columns{}; ///< Of x; a tensor is several elements.
    QStringList labels{};
    QList<Note> notes{}; ///< What was done to columns that are no numbers.
};

/// Hands the batches of a recipe's result to `take`, in order and one call at a time, until it
/// returns false. Memory does not grow with the rows. `source` is the recipe's own, opened.
void forEachMiniBatch(const Recipe &recipe, std::shared_ptr<Source> source,
                      const MiniBatchOptions &options, Job &job,
                      const std::function<void(const MiniBatchLayout &)> &begin,
                      const std::function<bool(const MiniBatch &)> &take);

} // namespace riffle
