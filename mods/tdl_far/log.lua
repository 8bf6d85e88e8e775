-- Logging that a client or a faulty provider cannot turn into a flood.

local REPEAT_INTERVAL_US = 60e6

local log = {}
local last_written = {}

---@param level string
---@param text string
function log.write(level, text)
    core.log(level, "[tdl_far] " .. text)
end

---Logs an error, at most once a minute for each topic.
---@param topic string one of a fixed few, never a client's text
---@param cause any
function log.fault(topic, cause)
    local now = core.get_us_time()
    if last_written[topic] and now - last_written[topic] < REPEAT_INTERVAL_US then
        return
    end
    last_written[topic] = now
    log.write("error", topic .. ": " .. (type(cause) == "string" and cause or type(cause)))
end

---Calls `fn`, logging its error instead of letting that stop the server.
---@param topic string
---@param fn function
function log.guard(topic, fn, ...)
    local ok, cause = pcall(fn, ...)
    if not ok then
        log.fault(topic, cause)
    end
end

return log
