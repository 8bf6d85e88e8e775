#pragma once

#include <algorithm>
#include <vector>

#include "far/patch_mesh.h"

namespace goanna::far {

/// Alike in all but position and length.
inline bool alike(Quad a, const Quad& b) {
    a.x = b.x;
    a.z = b.z;
    a.run = b.run;
    return a == b;
}

/// One group's quads, joined as they come: first along a row, then rows of horizontal ones.
class QuadList {
public:
    void clear() {
        quads_.clear();
        row_start_ = run_start_ = 0;
        last_row_.clear();
    }

    /// A quad of one cell's length. Cells come in order along the row.
    void add(const Quad& quad, bool along_z) {
        const auto start = [along_z](const Quad& q) { return along_z ? q.z : q.x; };
        // A cell has few quads, so only the last few can reach this one.
        const size_t oldest = std::max(run_start_ + kLookBack, quads_.size()) - kLookBack;
        for (size_t i = quads_.size(); i-- > oldest;) {
            Quad& open = quads_[i];
            if (start(open) + open.length() == start(quad) && alike(open, quad)) {
                ++open.run;
                return;
            }
        }
        quads_.push_back(quad);
    }

    /// What follows in this row is not joined to what came before.
    void end_run() { run_start_ = quads_.size(); }
    void end_row() { row_start_ = run_start_ = quads_.size(); }
    /// The next horizontal row is not joined to the last.
    void end_strip() { last_row_.clear(); }

    void end_horizontal_row() {
        row_.clear();
        size_t kept = row_start_, first_candidate = 0;
        for (size_t i = row_start_; i < quads_.size(); ++i) {
            const Quad quad = quads_[i];
            while (first_candidate < last_row_.size() &&
                   quads_[last_row_[first_candidate]].x < quad.x) {
                ++first_candidate;
            }
            if (!deepen(first_candidate, quad)) {
                row_.push_back(kept);
                quads_[kept++] = quad;
            }
        }
        quads_.resize(kept);
        last_row_.swap(row_);
        end_row();
    }

    const std::vector<Quad>& quads() const { return quads_; }

private:
    static constexpr size_t kLookBack = 3;

    bool deepen(size_t candidate, Quad quad) {
        const uint16_t depth = quad.depth;
        for (; candidate < last_row_.size(); ++candidate) {
            Quad& open = quads_[last_row_[candidate]];
            if (open.x != quad.x) break;
            quad.depth = open.depth;
            if (open.run != quad.run || open.z + open.depth != quad.z || !alike(open, quad))
                continue;
            open.depth += depth;
            row_.push_back(last_row_[candidate]);
            return true;
        }
        return false;
    }

    std::vector<Quad> quads_;
    size_t row_start_ = 0, run_start_ = 0;
    /// The quads that end on the last row's far edge, in order of X.
    std::vector<size_t> last_row_, row_;
};

}  // namespace goanna::far
