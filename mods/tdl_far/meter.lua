-- Counts the mod's time on the server thread, from one step to the next.

local import = ...
local log = import("log")

local BUCKET_US = 10
local LAST_BUCKET = 10000
local LONGEST_WAKING_US = 200

local meter = {}
local spent_us, entered_at = 0, nil
local lost_us, lost_before_step_us = 0, 0
local steps_in_bucket, steps, worst_us = {}, 0, 0

---Calls `fn` on the mod's time, logging its error instead of letting that stop the server.
---@param topic string
---@param fn function
function meter.run(topic, fn, ...)
    entered_at = core.get_us_time()
    log.guard(topic, fn, ...)
    spent_us, entered_at = spent_us + core.get_us_time() - entered_at, nil
end

---Calls an engine function that wakes another thread. On a busy machine the server thread then
---loses the processor for milliseconds, which would leave one message or job to each step. So
---that time is left out of `clock` and `used`, though not of the profile.
---@param fn function
function meter.waking(fn, ...)
    local began = core.get_us_time()
    fn(...)
    lost_us = lost_us + math.max(0, core.get_us_time() - began - LONGEST_WAKING_US)
end

---@return number microseconds
function meter.clock()
    return core.get_us_time() - lost_us
end

---@return number microseconds since the step began
function meter.used()
    return spent_us + (entered_at and core.get_us_time() - entered_at or 0)
        - (lost_us - lost_before_step_us)
end

function meter.begin_step()
    local bucket = math.min(math.ceil(spent_us / BUCKET_US), LAST_BUCKET)
    steps_in_bucket[bucket] = (steps_in_bucket[bucket] or 0) + 1
    steps, worst_us, spent_us = steps + 1, math.max(worst_us, spent_us), 0
    lost_before_step_us = lost_us
end

local function percentile_ms(share)
    local below = 0
    for bucket = 0, LAST_BUCKET do
        below = below + (steps_in_bucket[bucket] or 0)
        if below >= steps * share then
            return math.min(bucket * BUCKET_US, worst_us) / 1000
        end
    end
end

---@return integer steps, number median_ms, number p90_ms, number p99_ms, number worst_ms
function meter.percentiles()
    return steps, percentile_ms(0.5), percentile_ms(0.9), percentile_ms(0.99), worst_us / 1000
end

---@return string line for a script to read
function meter.profile()
    return ("profile steps=%d median_ms=%.2f p90_ms=%.2f p99_ms=%.2f worst_ms=%.2f"):format(
        meter.percentiles())
end

return meter
