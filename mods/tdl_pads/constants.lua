-- Every number that pads share. Lengths are in nodes.

return {
    -- Geometry. Saved worlds depend on these: land generated earlier would no longer fit.
    APRON = 8,
    TALUS_SLOPE = 0.5,
    MAX_TALUS = 120,
    SAMPLES_PER_SIDE = 9,
    ROAD_MARGIN = 0.5,
    ROUTE_HALF_WIDTH = 2.5,
    ROUTE_GRADE = 0.12,
    STATION_SPACING = 16,
    STEPS_PER_NODE = 100,
    STEPS_PER_TURN = 72000,
    STEPS_PER_GRADE = 1000,
    -- So that a column on an edge is inside, whatever sines and cosines round to.
    TOLERANCE = 1e-6,
    -- The farthest that tdl lets the ground move.
    MAX_SHIFT = 512,

    -- What a record may ask for.
    MAX_RECORDS = 16384,
    MAX_ID_BYTES = 64,
    MAX_COORDINATE = 30900,
    MAX_RADIUS = 256,
    MAX_DEPTH = 256,
    MAX_ROUTE_POINTS = 256,
    MAX_ROUTE_LENGTH = 4096,
    MAX_ROUTE_HALF_WIDTH = 32,
    MAX_SCHEMATIC_NODES = 128 ^ 3,
    MAX_SCHEMATIC_BYTES = 16 * 1024 * 1024,

    -- The index and its published copy.
    BUCKET_SHIFT = 7,
    -- The widest cell of a far tile.
    MAX_STEP = 512,
    MAX_JOURNAL_LINES = 4096,

    -- Reshaping land that exists.
    STEP_MICROSECONDS = 5000,
    STEP_NODES = 8192,
    MAX_JOBS = 16384,
    SOIL_DEPTH = 6,
    HEADROOM = 16,
    TREE_RADIUS = 12,
    TREE_HEIGHT = 64,
    -- A mapchunk that was being generated at a change may land this much later.
    LATE_CHUNK_SECONDS = 30,
    MAX_FINISHED_JOBS = 1024,
    -- A player this far over the ground counts as standing on it.
    JUMP_HEIGHT = 3,
    WATCH_SECONDS = 5,

    -- Commands and the marker.
    LIST_LINES = 20,
    PROBES_PER_SIDE = 17,
    PREVIEW_SECONDS = 120,
    MAX_OUTLINE_DOTS = 128,
    TURN_DEGREES = 15,
}
