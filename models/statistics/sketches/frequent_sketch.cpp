#include "statistics/sketches/frequent_sketch.h"

namespace riffle {

std::vector<FrequentSketch::Candidate> FrequentSketch::candidates() const
{
    std::vector<Candidate> found;
    for (std::size_t place = 0; place < m_sets.size() * ways; ++place) {
        const Candidate candidate = candidateAt(place / ways, place % ways);
        if (candidate.count > 1 && candidate.count > candidate.error)
            found.push_back(candidate);
    }
    return found;
}

} // namespace riffle
