#pragma once

#include "cluster/piece.h"

// The shuffle. Each piece of its result holds one range of the keys that one machine sorts by, so
// the pieces in their order are one machine's result.
//
// Rows pass through the cluster's scheduler as parcels: the number of the piece that they are for
// and their size, as 32 bits each in little-endian order, and then that many bytes. A parcel of no
// bytes ends a piece's delivery.

namespace riffle {

/// Writes the piece's rows to standard output.
void sendParcels(Piece &piece, Seed seed, std::size_t pieces, Job &job);

/// Reads the parcels for this task's piece from standard input, and stores their rows in order.
/// Returns how many there are.
std::uint64_t receiveParcels(const Rounds &rounds, Job &job);

/// The latest round before the current one in which this task's piece was received, or else 0.
std::size_t latestExchange(const Rounds &rounds);

/// The rows that this task's piece received in that round, or none without a round. `sent` is the
/// table that they came from.
std::shared_ptr<Source> receivedRows(std::shared_ptr<Source> sent, const Rounds &rounds,
                                     std::optional<std::size_t> round);

} // namespace riffle
