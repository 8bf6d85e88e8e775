"""Media from a web server, from the server and from pushes, and models on screen."""

import hashlib
import io
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from PIL import Image

from support import PLAIN_HEIGHT, LiveTest
from rig.camera import Camera

MOD = """
local function show(x, properties)
    core.add_entity({x = x, y = 40, z = 6}, "gallery:thing"):set_properties(properties)
end
core.register_entity("gallery:thing", {initial_properties = {
    visual = "mesh", mesh = "square.obj", glow = 14, static_save = false, backface_culling = false,
}})
core.register_on_joinplayer(function(player)
    core.after(1, function()
        show(-3, {textures = {"on_web.png"}})
        show(-1, {textures = {"not_on_web.png"}})
        show(1, {textures = {"pushed.png"}})
        show(3, {textures = {"on_web.png"}, mesh = "broken.b3d"})
        core.dynamic_add_media({
            filepath = core.get_worldpath() .. "/pushed.png",
            to_player = player:get_player_name(),
            ephemeral = true,
        }, function(name) core.log("action", name .. " has the push") end)
    end)
end)
"""
SQUARE = "v -5 -5 0\nv 5 -5 0\nv 5 5 0\nv -5 5 0\nf 1 2 3 4\n"
CAMERA = Camera((0, 40, 0))


def png(colour):
    file = io.BytesIO()
    Image.new("RGB", (1, 1), colour).save(file, "PNG")
    return file.getvalue()


class CountingHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def log_request(self, code="-", size="-"):
        self.server.statuses.append(code)
        self.server.referrer = self.headers["Referer"]


class MediaTest(LiveTest):
    def setUp(self):
        super().setUp()
        self.make_world(lambda x, z: PLAIN_HEIGHT + 0 * x * z)
        mod = self.world / "worldmods/gallery"
        (mod / "media").mkdir(parents=True)
        (mod / "mod.conf").write_text("name = gallery\n")
        (mod / "init.lua").write_text(MOD)
        (mod / "media/square.obj").write_text(SQUARE)
        (mod / "media/broken.b3d").write_text("no model")
        (mod / "media/on_web.png").write_bytes(png("red"))
        (mod / "media/not_on_web.png").write_bytes(png("lime"))
        (self.world / "pushed.png").write_bytes(png("blue"))

        site = self.folder / "site"
        site.mkdir()
        (site / hashlib.sha1(png("red")).hexdigest()).write_bytes(png("red"))
        (site / "index.mth").write_bytes(b"MTHS\0\1" + hashlib.sha1(png("red")).digest())
        self.web = self.enterContext(
            ThreadingHTTPServer(("127.0.0.1", 0), partial(CountingHandler, directory=site)))
        self.web.statuses = []
        threading.Thread(target=self.web.serve_forever).start()
        self.addCleanup(self.web.shutdown)

    def look(self, settings):
        server = self.serve({"remote_media": f"http://127.0.0.1:{self.web.server_port}/"})
        view = self.visit(server, CAMERA, settings={"viewing_range": 32, **settings},
                          environment={"no_proxy": "*"})
        server.expect("tester has the push")
        for x, channel in [(-3, 0), (-1, 1), (1, 2), (3, 0)]:
            colour = view.colours[90, round(160 + x / 6 * CAMERA.focal())]
            self.assertEqual(colour.argmax(), channel, f"{colour} at {x}")
            self.assertLess(sorted(colour)[1], colour.max() / 2, f"{colour} at {x}")

    def test_the_server_sends_what_the_web_lacks(self):
        self.look({})
        # The index, the one file that it lists, and the push, which no index could know of.
        self.assertEqual(self.web.statuses, [200, 200, 404])
        self.assertRegex(self.web.referrer, r"^minetest://127\.0\.0\.1:\d+$")

    def test_the_web_can_be_turned_off(self):
        self.look({"enable_remote_media_server": False})
        self.assertEqual(self.web.statuses, [])
