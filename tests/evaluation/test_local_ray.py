"""`--ray local` is confined to loopback or refused. `ray.init` is a mock here, so no test starts a Ray."""

import os
from unittest import mock

import pytest
from floors import REQUIREMENTS

from wordzoo import evaluation
from wordzoo.envs import InputError

ray = pytest.importorskip("ray")


class StartedError(Exception):
    """The mock of `ray.init` raises this, with what a real start would have seen."""


@pytest.fixture(autouse=True)
def init(monkeypatch):
    def start(address, **keywords):
        raise StartedError(address, keywords, dict(os.environ), ray.util.get_node_ip_address())

    monkeypatch.setattr(ray, "init", mock.Mock(side_effect=start))
    # The real lookup connects a socket to a public address.
    outside = mock.Mock(return_value="192.0.2.1")
    monkeypatch.setattr("ray._private.services.node_ip_address_from_perspective", outside)
    monkeypatch.setattr("ray._private.ray_constants.ENABLE_RAY_CLUSTER", True)
    yield ray.init
    outside.assert_not_called()


def run_locally():
    evaluation.evaluate("lucky", "greedy", games=1, ray="local")


def assert_refused(reason):
    before = dict(os.environ)
    with pytest.raises(InputError, match=f"cannot be kept on loopback: .*{reason}"):
        run_locally()
    ray.init.assert_not_called()
    assert os.environ == before


def test_no_variable_can_point_it_at_another_host(monkeypatch):
    redirecting = [
        "RAY_ADDRESS",
        "RAY_REDIS_ADDRESS",
        "RAY_JOB_CONFIG_JSON_ENV_VAR",
        "RAY_RUNTIME_ENV_HOOK",
        "RAY_OVERRIDE_RESOURCES",
        "RAY_object_spilling_config",
        "RAY_DASHBOARD_AGGREGATOR_AGENT_EVENTS_EXPORT_ADDR",
        "TPU_DEVICE_PLUGIN_ADDR",
    ]
    switches = ["RAY_USAGE_STATS_ENABLED", "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"]
    kept = ["RAY_TMPDIR", "RAY_AUTH_TOKEN_PATH", "KEY_OF_A_TEXT_AGENT"]
    for name in [*redirecting, *switches, *kept]:
        monkeypatch.setenv(name, "1")
    before = dict(os.environ)
    with pytest.raises(StartedError) as started:
        run_locally()
    address, keywords, environment, host = started.value.args
    assert address == "local" and host in ("127.0.0.1", "::1")
    assert keywords["include_dashboard"] is False and keywords["resources"] == {"TPU": 0}
    assert [name for name in redirecting if name in environment] == []
    assert {environment[name] for name in switches} == {"0"} and {environment[name] for name in kept} == {"1"}
    assert os.environ == before and ray._private.ray_constants.ENABLE_RAY_CLUSTER


def test_the_api_server_and_installs_by_uv_are_left_out(init):
    def start(*_, **__):
        node = mock.Mock()
        ray._private.node.Node.start_api_server(node, include_dashboard=False, raise_on_failure=False)
        raise StartedError(node.mock_calls, ray._private.ray_constants.RAY_ENABLE_UV_RUN_RUNTIME_ENV)

    init.side_effect = start
    with mock.patch("ray._private.services.start_api_server") as server, pytest.raises(StartedError) as started:
        run_locally()
    assert started.value.args == ([], False) and not server.called


@pytest.mark.parametrize(
    "part",
    [
        "ray_constants.ENABLE_RAY_CLUSTER",
        "ray_constants.RAY_ENABLE_UV_RUN_RUNTIME_ENV",
        "node.Node.start_api_server",
        "node.Node.start_head_processes",
        "services.node_ip_address_from_perspective",
    ],
)
def test_a_missing_private_part_is_refused(monkeypatch, part):
    monkeypatch.delattr(f"ray._private.{part}")
    assert_refused(f"missing .*{part.rpartition('.')[2]}")


def test_a_switch_that_no_longer_gives_loopback_is_refused(monkeypatch):
    monkeypatch.setattr("ray.util.get_node_ip_address", lambda: "192.0.2.1")
    assert_refused("would listen on 192.0.2.1")


def test_a_switch_that_is_no_longer_read_is_refused_without_a_lookup(monkeypatch):
    services = ray._private.services
    monkeypatch.setattr("ray.util.get_node_ip_address", lambda: services.node_ip_address_from_perspective(None))
    assert_refused("seeks an outside address")


def test_an_api_server_that_is_started_in_another_way_is_refused(monkeypatch):
    monkeypatch.setattr("ray._private.node.Node.start_head_processes", lambda node: node.start_dashboard())
    assert_refused("unknown way")


def test_settings_that_ray_has_read_already_are_refused(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("ray._private.client_mode_hook.is_client_mode_enabled_by_default", True)
        assert_refused("RAY_CLIENT_MODE")
    monkeypatch.setenv("RAY_grpc_enable_http_proxy", "1")
    assert_refused("RAY_grpc_enable_http_proxy")


@pytest.mark.parametrize("version", ["2.6.1", "2.60.9", "2.61.0", "2.61.7", "2.62.0", "2.610.0", "3.0.0"])
def test_it_starts_only_the_releases_that_the_extra_allows(monkeypatch, version):
    monkeypatch.setattr(ray, "__version__", version)
    if version in REQUIREMENTS["ray"].specifier:
        with pytest.raises(StartedError):
            run_locally()
    else:
        assert_refused(f"this is Ray {version}")
