-- Builds each page in a mapchunk of its own, and then lists the pages in the log.

dofile(core.get_modpath("gallery") .. "/modifiers.lua")
local list_exhibits = dofile(core.get_modpath("gallery") .. "/exhibits.lua")

local PAGE_SPACING = 160
local CHUNK_LOW, CHUNK_HIGH = vector.new(-32, -32, -32), vector.new(47, 47, 47)
local CENTRE = vector.new(8, 8, 8)
-- Half a step to the next exhibit. The camera looks square on at the wall that these span.
local RIGHT, DOWN = vector.new(1, 0, -0.5), vector.new(0, -1, 0)
local SMALL = {columns = 14, rows = 8, spread = 1}
local LARGE = {columns = 7, rows = 4, spread = 2}
local FULL_DAYLIGHT = 15

local function add_pages(pages, title, exhibits, grid)
    local per_page = grid.columns * grid.rows
    for first = 0, #exhibits - 1, per_page do
        local centre = vector.offset(CENTRE, #pages * PAGE_SPACING, 0, 0)
        local page = {title = title .. "-" .. first / per_page + 1, centre = centre, exhibits = {}}
        for i = 0, math.min(per_page, #exhibits - first) - 1 do
            local across = 2 * (i % grid.columns) - grid.columns + 1
            local below = 2 * math.floor(i / grid.columns) - grid.rows + 1
            local exhibit = exhibits[first + i + 1]
            exhibit.place = vector.floor(centre + (RIGHT * across + DOWN * below) * grid.spread)
            page.exhibits[i + 1] = exhibit
        end
        pages[#pages + 1] = page
    end
end

-- The light is set by hand, so that no exhibit shades another.
local function build(page, low, high)
    local map = VoxelManip(low, high)
    local area = VoxelArea:new({MinEdge = low, MaxEdge = high})
    local nodes, param2s, light = map:get_data(), map:get_param2_data(), {}
    for i = 1, #nodes do
        light[i] = FULL_DAYLIGHT
    end
    for _, exhibit in ipairs(page.exhibits) do
        for _, node in ipairs(exhibit) do
            local i = area:indexp(vector.offset(exhibit.place, node[1], node[2], node[3]))
            nodes[i], param2s[i] = core.get_content_id(node[4]), node[5]
        end
    end
    map:set_data(nodes)
    map:set_param2_data(param2s)
    map:set_light_data(light)
    map:write_to_map(false)
end

local function describe(page)
    local labels = {}
    for i, exhibit in ipairs(page.exhibits) do
        labels[i] = {exhibit.label, exhibit.place.x, exhibit.place.y, exhibit.place.z}
    end
    local centre = {page.centre.x, page.centre.y, page.centre.z}
    return core.write_json({title = page.title, centre = centre, labels = labels})
end

local function build_from(pages, index)
    local page = pages[index]
    if not page then
        return core.log("action", "[gallery] built")
    end
    local low, high = page.centre - CENTRE + CHUNK_LOW, page.centre - CENTRE + CHUNK_HIGH
    core.emerge_area(low, high, function(_, _, remaining)
        if remaining == 0 then
            build(page, low, high)
            core.log("action", "[gallery] page " .. describe(page))
            build_from(pages, index + 1)
        end
    end)
end

core.after(0, function()
    local nodes, param2s, joined, modifiers = list_exhibits()
    local pages = {}
    add_pages(pages, "nodes", nodes, SMALL)
    add_pages(pages, "param2", param2s, SMALL)
    add_pages(pages, "joined", joined, LARGE)
    add_pages(pages, "modifiers", modifiers, SMALL)
    build_from(pages, 1)
end)

-- Luanti's client allows no narrow view of its own accord.
core.register_on_joinplayer(function(player)
    core.after(0, function()
        player:set_fov(tonumber(core.settings:get("gallery_fov")))
        player:set_sky({type = "plain", base_color = "#8090a0", clouds = false})
        player:set_sun({visible = false, sunrise_visible = false})
        player:hud_set_flags({hotbar = false, healthbar = false, crosshair = false,
            wielditem = false, minimap = false})
    end)
end)
