#pragma once

#include "bake/work.h"

namespace goanna::app {

/// A bar on standard error if that is a terminal, wiped when the job ends. Otherwise, with
/// `as_lines`, a line such as "42% Carving valleys" for each change.
class ProgressLine {
public:
    explicit ProgressLine(bool as_lines);
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;
    ~ProgressLine();

    const bake::Work& work() const { return work_; }

private:
    bool shown_;
    bake::Work work_;
};

}  // namespace goanna::app
