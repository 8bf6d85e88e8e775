-- The goanna:v1 mod channel: routes each message to its service, and steps the services.

local import = ...
local log = import("log")
local meter = import("meter")
local tally = import("tally")

local NAME = "goanna:v1"
local PRIVATE_PREFIX = "goanna:p:"
local MAX_REQUEST_BYTES = 128
local MAX_MESSAGE_BYTES = 65535
-- From one player. A client has at most 16 requests open.
local MAX_STEP_REQUESTS = 64

---@class Service
---@field verb? string the first word of the public messages that it answers
---@field request? fun(player: string, message: string)
---@field topic? string its name in the log, if it has no verb
---@field hear? fun(player: string, channel: string, message: string) takes private messages
---@field step fun(dtime: number)
---@field forget? fun(player: string) called when a player leaves
---@field report? fun(report: Report) adds its part of the status

local channel = {}
local line = core.mod_channel_join(NAME)
local listeners = {}

---Turns mod channels on, unless the operator's configuration turns them off.
function channel.enable()
    if core.settings:get_bool("enable_mod_channels") then
        return
    end
    if core.settings:to_table().enable_mod_channels then
        log.write("warning", "enable_mod_channels is false, so no client can ask for far " ..
            "terrain; remove that setting or make it true")
    else
        core.settings:set_bool("enable_mod_channels", true)
    end
end

---Broadcasts a message to every client on the channel.
---@param message string without zero bytes
function channel.send(message)
    if #message > MAX_MESSAGE_BYTES then
        log.fault("message not sent", #message .. " bytes is more than a mod channel carries")
    else
        tally.public_bytes = tally.public_bytes + #message
        line:send_all(message)
    end
end

---@param player string
---@return {x: number, y: number, z: number}? position nil unless the player is in the game
function channel.position_of(player)
    local object = core.get_player_by_name(player)
    return object and object:get_pos() or nil
end

---The players who have spoken on the channel; others run clients that would not hear us.
---@param is_skipped? fun(player: string): boolean
---@return {name: string, position: table}[]
function channel.listeners(is_skipped)
    local found = {}
    for name in pairs(listeners) do
        local position = not (is_skipped and is_skipped(name)) and channel.position_of(name) or nil
        found[#found + 1] = position and {name = name, position = position}
    end
    return found
end

---@param services Service[]
function channel.listen(services)
    local by_verb, private, requests_of = {}, nil, {}
    for _, service in ipairs(services) do
        if service.verb then
            by_verb[service.verb] = service
        elseif service.hear then
            private = service
        end
    end

    core.register_on_modchannel_message(function(name, sender, message)
        if private and sender ~= "" and name:sub(1, #PRIVATE_PREFIX) == PRIVATE_PREFIX then
            meter.run(private.topic, private.hear, sender, name, message)
        end
        if name ~= NAME or sender == "" or #message > MAX_REQUEST_BYTES then
            return
        end
        requests_of[sender] = (requests_of[sender] or 0) + 1
        local service = requests_of[sender] <= MAX_STEP_REQUESTS
            and by_verb[message:match("^[^ ]*")]
        if service then
            listeners[sender] = true
            meter.run(service.verb, service.request, sender, message)
        end
    end)

    core.register_globalstep(function(dtime)
        meter.begin_step()
        requests_of = next(requests_of) and {} or requests_of
        for _, service in ipairs(services) do
            meter.run(service.verb or service.topic, service.step, dtime)
        end
    end)

    core.register_on_leaveplayer(function(player)
        listeners[player:get_player_name()] = nil
        for _, service in ipairs(services) do
            if service.forget then
                service.forget(player:get_player_name())
            end
        end
    end)
end

return channel
