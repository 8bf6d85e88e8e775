-- Prints a census of what the generator makes of a world's bake, and draws a cross-section.
-- It needs no server and changes nothing. Nodes are those of games/horizon.

local USAGE = "usage: luajit tools/gendump.lua WORLD [X Z]"
local MAP_LIMIT = 30000
local REACH, SHAFTS_A_SIDE = 4000, 8
-- Each character of the section is one node wide and two tall.
local SECTION_WIDTH, SECTION_DEPTH, SECTION_SKY = 96, 160, 16
-- A node takes the first symbol whose pattern its name matches.
local SYMBOLS = {
    {"^air$", " "}, {"water", "~", "water"}, {"lava", "!", "lava"}, {"dirt_with", '"', "turf"},
    {"dirt", "%", "dirt"}, {"sandstone", "=", "sandstone"}, {"sand", ":", "sand"},
    {"snow", "*", "snow"}, {"gravel", ",", "gravel"}, {"terracotta", "-", "bands"},
    {"_ore", "o", "ore"}, {"raw_", "o"}, {"granite", "v", "vein"}, {"tuff", "v"},
    {"nightmoss", "n", "nightmoss"}, {"moss", "m", "moss or clay"}, {"clay", "m"},
    {"dripstone", "|", "dripstone"}, {"stala", "|"}, {"deepslate", "@", "deepslate"},
    {"stone", "#", "stone"}, {"", "&", "plant"},
}

local tests = arg[0]:match("^(.-)[^/]*$") .. "test/"
local support = dofile(tests .. "tdl_support.lua")
local census = assert(loadfile(tests .. "tdl_census.lua"))(support)

local function leave(status, message)
    io.stderr:write("gendump: ", message, "\n")
    os.exit(status)
end

local function print_shares(title, counts)
    local keys, total = {}, 0
    for key, count in pairs(counts) do
        keys[#keys + 1], total = key, total + count
    end
    table.sort(keys)
    for index, key in ipairs(keys) do
        keys[index] = ("%s: %.1f%%"):format(key, 100 * counts[key] / math.max(1, total))
    end
    print(("%-18s %s (of %d)"):format(
        title, total > 0 and table.concat(keys, ", ") or "none", total))
end

local function print_census(counts, veins)
    print(("%d shafts, %d nodes deep: %d nodes of ground"):format(
        SHAFTS_A_SIDE ^ 2, census.DEPTH, counts.total))
    print_shares("Dirt under grass", counts.dirt)
    print_shares("Inland cave space", counts.inland)
    print_shares("Other cave space", counts.coastal)
    print(("%-18s %d nodes"):format("Lava", counts.inland.lava + counts.coastal.lava))
    for _, kind in ipairs({veins.positive, veins.negative}) do
        local parts = {}
        for index, block in ipairs({kind.filler, kind.ore, kind.raw}) do
            parts[index] = ("%s: %d"):format(block.name, counts.nodes[block.name] or 0)
        end
        print(("%-18s %s"):format("Vein nodes", table.concat(parts, ", ")))
    end
    print_shares("Surface biomes", counts.surface)
    print_shares("Cave biomes", counts.caves)
end

local function symbol_of(name)
    for _, entry in ipairs(SYMBOLS) do
        if name:find(entry[1]) then
            return entry[2]
        end
    end
end

local function print_section(builder, x, z)
    local x0 = x - x % 16 - SECTION_WIDTH / 2
    local ground_y = builder.land.ground(x, z)
    local y0, z0 = ground_y - ground_y % 16 - SECTION_DEPTH, z - z % 16
    local height = SECTION_DEPTH + 2 * SECTION_SKY
    local node_at = support.generate(builder, x0, y0, z0, SECTION_WIDTH, height)
    print(("\nSection at z = %d, from x = %d to %d"):format(z, x0, x0 + SECTION_WIDTH - 1))
    for y = y0 + height - 1, y0, -2 do
        local row = {}
        for n = 1, SECTION_WIDTH do
            local upper, lower = node_at(x0 + n - 1, y, z), node_at(x0 + n - 1, y - 1, z)
            row[n] = symbol_of(upper == "air" and lower or upper)
        end
        print((("%6d %s"):format(y, table.concat(row)):gsub("%s+$", "")))
    end
    local legend = {}
    for _, entry in ipairs(SYMBOLS) do
        legend[#legend + 1] = entry[3] and entry[2] .. " " .. entry[3]
    end
    print(table.concat(legend, "  "))
end

local function coordinate(text)
    local value = tonumber(text or 0)
    return value and value % 1 == 0 and math.abs(value) <= MAP_LIMIT and value
        or leave(2, ("X and Z must be whole numbers within %d of 0\n%s"):format(MAP_LIMIT, USAGE))
end

if #arg ~= 1 and #arg ~= 3 or arg[1]:find("^%-") then
    leave(2, USAGE)
end
local x, z = coordinate(arg[2]), coordinate(arg[3])
local ok, snapshot = pcall(support.world_snapshot, arg[1])
if not ok then
    leave(1, snapshot)
end
local builder = support.builder(snapshot)
local manifest = snapshot.manifest
local half_bake = manifest.tiles * manifest.tile_px * snapshot.settings.nodes_per_pixel / 2
local counts = census.take(builder, x, z, math.min(REACH, half_bake), SHAFTS_A_SIDE)
print_census(counts, builder.land.veins)
print_section(builder, x, z)
local faults = census.faults(counts)
if #faults > 0 then
    leave(1, table.concat(faults, "; "))
end
