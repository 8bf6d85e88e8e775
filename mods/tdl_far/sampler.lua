-- Makes a provider's function safe to call. Also runs in async states.

local MAX_HEIGHT = 32767
local WHOLE_SHARE = 255
local MAX_NAME_BYTES = 256
local MAX_REMEMBERED_NAMES = 4096

local floor, max, min = math.floor, math.max, math.min

---Returns ground Y, top name, side name, water Y and name if wet, and the top's param2;
---nothing if unknown.
---@alias Sample fun(x: integer, z: integer, step: integer?): integer?, string, string, ...

---@class Sampler
---@field sample Sample
---@field crown Canopy? with a share as in a pack tile: 255ths, or 0 for rock
---@field water string the provider's default water
---@field faults integer how many samples have failed
---@field last_fault any the cause of the last one

local sampler = {}

local function height(value)
    if type(value) ~= "number" or value ~= value then
        error("a height is " .. tostring(value) .. ", not a number", 0)
    end
    return max(-MAX_HEIGHT, min(MAX_HEIGHT, floor(value)))
end

-- Clients know nodes by their real names only, so aliases are resolved here.
local function name_checker()
    local known, count = {}, 0
    return function(name)
        local real = known[name]
        if real then
            return real
        end
        if type(name) ~= "string" or #name > MAX_NAME_BYTES or not name:find("^[^%z%s,|]+$") then
            error(("%q is not a node name"):format(tostring(name):sub(1, MAX_NAME_BYTES)), 0)
        end
        real = core.registered_aliases[name] or name
        if count < MAX_REMEMBERED_NAMES then
            known[name], count = real, count + 1
        end
        return real
    end
end

---@param column function returns ground Y, top name, water Y, side name, water name, param2
---@param water string the water's name where `column` gives none
---@param canopy Canopy?
---@return Sampler
function sampler.new(column, water, canopy)
    local self = {faults = 0, water = water}
    local node_name = name_checker()

    local function checked(x, z, step)
        local ground, top, water_y, side, water_name, param2 = column(x, z, step)
        if not ground then
            return nil
        end
        return height(ground), node_name(top), node_name(side or top),
            water_y and height(water_y), water_y and node_name(water_name or water),
            bit.band(param2 or 0, 255)
    end

    local function checked_crown(x, z, step)
        local leaves, param2, share, bottom, top = canopy(x, z, step)
        share = leaves and share and min(WHOLE_SHARE, floor(share * WHOLE_SHARE + 0.5))
        if leaves and (not share or share > 0) then
            return node_name(leaves), bit.band(param2 or 0, 255), share or 0, height(bottom),
                height(top)
        end
    end

    local function guarded(fn)
        return function(x, z, step)
            local ok, first, b, c, d, e, f = pcall(fn, x, z, step)
            if not ok then
                self.faults, self.last_fault = self.faults + 1, first
                return nil
            end
            return first, b, c, d, e, f
        end
    end

    self.sample, self.crown = guarded(checked), canopy and guarded(checked_crown)
    return self
end

return sampler
