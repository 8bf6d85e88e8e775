-- Generates the mapchunks that mapgen_probe.json in the world lists, and reports on them in
-- the log. See rig/mapgen.py.

local EDGE = 80

local file = assert(io.open(core.get_worldpath() .. "/mapgen_probe.json"))
local job = core.parse_json(file:read("*a"))
file:close()

local function chunk_holding(x, y, z)
    local minp = vector.new(x, y, z):apply(function(value) return value - (value + 32) % EDGE end)
    return minp, minp:add(EDGE - 1)
end

-- A place is x, z and a depth under the ground. The engine's own land lies near y = 0.
local function chunk_for(place)
    local ground_y = core.global_exists("tdl") and tdl.column(place[1], place[2]) or 0
    return chunk_holding(place[1], ground_y - place[3], place[2])
end

local function add(counts, key)
    counts[key] = (counts[key] or 0) + 1
end

local function compare_columns(report, vm, area, minp, maxp)
    local data, param2 = vm:get_data(), vm:get_param2_data()
    for z = minp.z, maxp.z do
        for x = minp.x, maxp.x do
            local y, top, _, side, _, top_param2 = tdl.column(x, z, 1)
            local found = y > minp.y and y <= maxp.y and data[area:index(x, y, z)]
            if found then
                local under = data[area:index(x, y - 1, z)]
                add(report.columns, found == core.get_content_id(top)
                    and param2[area:index(x, y, z)] == top_param2
                    and (side == top or under == core.get_content_id(side)) and "equal"
                    or (found == core.CONTENT_AIR or under == core.CONTENT_AIR) and "mouth"
                    or "different")
            end
        end
    end
end

local function inspect(report, minp, maxp)
    local vm = VoxelManip(minp, maxp)
    local area, counts, names = VoxelArea:new({MinEdge = minp, MaxEdge = maxp}), {}, {}
    for index, id in ipairs(vm:get_data()) do
        add(counts, id)
        names[index] = core.get_name_from_content_id(id)
    end
    for id, count in pairs(counts) do
        local name = core.get_name_from_content_id(id)
        report.nodes[name] = (report.nodes[name] or 0) + count
    end
    report.digests[core.pos_to_string(minp)] = core.sha1(table.concat(names, " "))
    compare_columns(report, vm, area, minp, maxp)
end

-- Has the engine work the light out afresh, and counts the nodes that it changes. Light from
-- chunks that do not exist is a guess, so the sides are left out.
local function check_light(report, minp, maxp)
    minp, maxp = minp:offset(16, 0, 16), maxp:offset(-16, 0, -16)
    local vm = VoxelManip(minp, maxp)
    local before, data = vm:get_light_data(), vm:get_data()
    core.fix_light(minp, maxp)
    for index, light in ipairs(VoxelManip(minp, maxp):get_light_data()) do
        -- The engine's two ways of lighting disagree about the inside of a glowing node.
        local is_wrong = light ~= before[index]
            and core.registered_nodes[core.get_name_from_content_id(data[index])].light_source == 0
        add(report.light, is_wrong and "wrong" or light % 15 == 0 and "plain" or "partial")
    end
end

local function finish(report)
    for _, place in ipairs(job.inspect and job.places or {}) do
        inspect(report, chunk_for(place))
    end
    for _, place in ipairs(job.light or {}) do
        check_light(report, chunk_for(place))
    end
    core.log("action", "[probe] report " .. core.write_json(report))
end

local function emerge(report, n)
    if not job.places[n] then
        return finish(report)
    end
    local minp = chunk_for(job.places[n])
    local start = os.clock()
    core.emerge_area(minp, minp, function()
        report.cpu_ms[n] = 1000 * (os.clock() - start)
        core.after(0, emerge, report, n + 1)
    end)
end

core.after(0, emerge, {cpu_ms = {}, nodes = {}, digests = {}, columns = {}, light = {}}, 1)
