"""`goanna join`: each failure is one line and exit status 1."""

import signal

from support import LiveTest
from rig.client import joining
from rig.server import free_port


class JoinTest(LiveTest):
    def setUp(self):
        super().setUp()
        self.make_world()

    def join(self, port, *options):
        return self.start([*joining(port), "--offscreen", "--size=64x36", *options],
                          {"viewing_range": 16})

    def password(self, text):
        file = self.folder / "password"
        file.write_bytes(text)
        return f"--password-file={file}"

    def test_a_new_name_is_registered_and_then_needs_its_password(self):
        server = self.serve()
        for saved_as in (b"sesame\n", b"\xef\xbb\xbfsesame\r\n"):
            with self.join(server.port, self.password(saved_as)) as run:
                first_line = len(server.lines)
                server.expect("tester .*joins game", first_line)
            self.assertEqual((run.wait(), run.lines), (0, []))
            server.expect("tester leaves game", first_line)
        self.assert_fails(self.join(server.port, self.password(b"guess")), "wrong password")
        self.assert_fails(self.join(server.port), "wrong password")

    def test_a_refusal_quotes_the_server(self):
        server = self.serve()
        server.order("refuse", reason="Closed for\nthe winter")
        self.assert_fails(self.join(server.port), "Closed for the winter")

    def test_an_unreachable_server_is_named(self):
        port = free_port()
        self.assert_fails(self.join(port), f"no server is listening at 127.0.0.1:{port}")

    def test_a_server_that_ends(self):
        for ending, told in [(signal.SIGTERM, "shut down"), (signal.SIGKILL, "without warning")]:
            with self.subTest(ending):
                server = self.serve()
                run = self.join(server.port)
                server.await_player()
                server.child.send_signal(ending)
                self.assert_fails(run, told)
                server.wait()

    def test_the_camera_needs_privileges(self):
        server = self.serve({"default_privs": "interact, shout, fly"})
        self.assert_fails(self.join(server.port, "--camera=0,50,0,0,0", "--depth=view.pfm"),
                          "--camera needs the 'teleport' privilege")

    def test_a_scripted_flight_needs_leave_to_pass_through_land(self):
        server = self.serve({"default_privs": "interact, shout, fly"})
        self.assert_fails(self.join(server.port, "--fly-to=0,50,0", "--depth=view.pfm"),
                          "--fly-to needs the 'noclip' privilege")

    def test_a_timeout_writes_nothing(self):
        run = self.join(self.serve().port, "--timeout=1", "--screenshot=view.png")
        self.assert_fails(run, "not settled after 1 s.*--timeout")
        self.assertFalse((run.folder / "view.png").exists())
