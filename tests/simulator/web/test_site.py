import select
import socket

from aw_pipeline.simulator.apps.chrome import page_viewer
from tests.simulator.web.pages import FOLDER, node, show


def test_a_page_reaches_no_socket(handset):
    with (
        socket.create_server(("127.0.0.1", 0)) as tcp,
        socket.socket(type=socket.SOCK_DGRAM) as udp,
    ):
        udp.bind(("127.0.0.1", 0))
        stream, datagram = (f"127.0.0.1:{one.getsockname()[1]}" for one in (tcp, udp))
        show(
            handset,
            f"""<link rel=preconnect href=http://{stream}><img src=http://{stream}/a>
            <iframe src=http://{stream}/b></iframe><a href=http://{stream}/c>Away</a><p id=log>:</p>
            <button onclick="window.open('http://{stream}/d')">Pop</button><script>
            fetch("http://{stream}/e").catch(() => log.append(" fetch"));
            new WebSocket("ws://{stream}").onerror = () => log.append(" socket");
            const iceServers = [{{urls: "stun:{datagram}"}},
              {{urls: "turn:{stream}?transport=tcp", username: "u", credential: "c"}}];
            const frame = document.body.appendChild(document.createElement("iframe"));
            for (const scope of [window, frame.contentWindow]) {{
              if (!scope.RTCPeerConnection) continue;
              const peer = new scope.RTCPeerConnection({{iceServers}});
              peer.createDataChannel("x");
              peer.setLocalDescription();
            }}
            log.append(" ran");</script>""",
        )
        handset.tap("Pop")
        assert set(node(handset, "log").text.split()) == {":", "fetch", "socket", "ran"}
        handset.tap("Away")

        assert "No internet" in handset.labels()
        assert select.select([tcp, udp], [], [], 0.3)[0] == []


def test_a_page_reads_shared_storage_and_nothing_else(handset, tmp_path, monkeypatch):
    monkeypatch.setattr(page_viewer, "MAX_FILE_BYTES", 2000)
    script = 'log.append(" {}")'.format
    (tmp_path / "host.js").write_text(script("host"))
    handset.system.files.write_text("/data/local/tmp/private.js", script("private"))
    handset.system.files.write_text(f"{FOLDER}/shared.js", script("shared"))
    handset.system.files.write_text(f"{FOLDER}/huge.js", script("huge") + " " * 2000)
    sources = [
        f"file://{tmp_path}/host.js",
        f"{tmp_path}/host.js",
        "/%2e%2e%2fhost.js",
        "/data/local/tmp/private.js",
        "huge.js",
        "shared.js",
    ]

    show(handset, "<p id=log>:</p>" + "".join(f"<script src={one}></script>" for one in sources))

    assert node(handset, "log").text == ": shared"
    handset.type("Search or type web address", f"file://{tmp_path}/host.js\n")
    assert "ERR_FILE_NOT_FOUND" in handset.labels()
