import queue
from concurrent.futures import ThreadPoolExecutor

import grpc
import pytest
from android_env.proto.a11y import a11y_pb2, a11y_pb2_grpc
from android_env.proto.a11y.android_accessibility_forest_pb2 import AndroidAccessibilityForest
from hypothesis import given, settings
from hypothesis import strategies as st

from aw_pipeline.simulator.system.display import Node, RecentTask, Window
from aw_pipeline.simulator.wire.forest import encode_forest

PACKAGE = "com.google.androidenv.accessibilityforwarder"
BROADCAST = f"am broadcast -n {PACKAGE}/.FlagsBroadcastReceiver -a accessibility_forwarder.intent"
AIRPLANE_QUERY = "settings get global airplane_mode_on"

FRONT = RecentTask(1, "app", "app.Main", "app.Main")


class Host(a11y_pb2_grpc.A11yServiceServicer):
    def __init__(self, phone):
        self.forests = queue.SimpleQueue()
        self._server = grpc.server(ThreadPoolExecutor(1))
        a11y_pb2_grpc.add_A11yServiceServicer_to_server(self, self._server)
        port = self._server.add_insecure_port("127.0.0.1:0")
        self._server.start()
        phone.shell(f"{BROADCAST}.action.ENABLE_ACCESSIBILITY_TREE_LOGS")
        phone.shell(f'{BROADCAST}.action.SET_GRPC --ei "port" {port}')

    def SendForest(self, request, context):
        self.forests.put(request)
        return a11y_pb2.ForestResponse()

    def take_all(self):
        return [self.forests.get() for _ in range(self.forests.qsize())]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._server.stop(None).wait()


@pytest.fixture
def host(phone):
    with Host(phone) as listening:
        yield listening


def app_in(forest):
    return forest.windows[0].tree.nodes[0].package_name


def test_an_unchanged_screen_is_sent_again_and_again(host):
    forests = [host.forests.get(timeout=30) for _ in range(3)]
    assert all(app_in(forest) for forest in forests)


def test_the_new_tree_has_arrived_when_a_command_returns(phone, host):
    for _ in range(3):
        phone.shell("am start -n com.android.settings/.Settings")
        assert app_in(host.take_all()[-1]) == "com.android.settings"
        phone.shell("input keyevent KEYCODE_HOME")
        assert "launcher" in app_in(host.take_all()[-1])
        phone.shell(AIRPLANE_QUERY)
        assert host.take_all()


@pytest.mark.parametrize(
    "line",
    [
        "cmd connectivity airplane-mode enable; settings put global airplane_mode_on 0",
        "svc wifi disable; svc data disable",
        "settings delete secure enabled_accessibility_services",
        f"am force-stop {PACKAGE}",
        f"{BROADCAST}.action.DISABLE_ACCESSIBILITY_TREE_LOGS",
    ],
)
def test_what_silences_it(phone, host, line):
    assert host.take_all()
    try:
        phone.shell(f"{line}; {AIRPLANE_QUERY}")
        host.take_all()
        phone.shell(AIRPLANE_QUERY)
        assert host.take_all() == []
    finally:
        phone.shell(
            "cmd connectivity airplane-mode disable; svc wifi enable; svc data enable;"
            " settings reset secure trusted_defaults"
        )


def test_a_new_port_applies_once_the_old_server_has_gone(phone):
    with Host(phone) as old, Host(phone) as new:
        assert new.take_all() == []
        old.__exit__()
        phone.shell(AIRPLANE_QUERY)
        assert new.take_all()


def node(text, children=()):
    return Node("View", (0, 0, 1, 1), text=text, focused=True, children=list(children))


TEXTS = st.sampled_from(["", "a", "b c", "ö", "\n"])
TREES = st.recursive(
    st.builds(node, TEXTS),
    lambda trees: st.builds(node, TEXTS, st.lists(trees, max_size=3)),
    max_leaves=12,
)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(TREES)
def test_any_tree_is_listed_breadth_first_and_can_be_rebuilt(root):
    encoded = encode_forest([Window("application", "app", root)], FRONT)
    nodes = AndroidAccessibilityForest.FromString(encoded).windows[0].tree.nodes

    def rebuild(index):
        return node(nodes[index].text, map(rebuild, nodes[index].child_ids))

    assert rebuild(0) == root
    assert [each.unique_id for each in nodes] == list(range(len(nodes)))
    assert [each.depth for each in nodes] == sorted(each.depth for each in nodes)
    assert not any(each.is_focused for each in nodes)


def test_half_a_character_in_any_text_does_not_cost_the_tree():
    half = "\ud83d"
    root = Node("View", (0, 0, 1, 1), text=half, description=half, hint=half, resource_id=half)
    encoded = encode_forest([Window("application", "app", root)], FRONT)
    [sent] = AndroidAccessibilityForest.FromString(encoded).windows[0].tree.nodes
    assert sent.text == sent.content_description == "?"
    assert sent.hint_text == sent.view_id_resource_name == "?"
