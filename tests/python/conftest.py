import pytest
import turnwright


@pytest.fixture(scope="session")
def ray(tmp_path_factory):
    """A cluster on loopback, which reports nothing."""
    home = tmp_path_factory.mktemp("home")
    # Without this file, Ray asks the clouds' metadata addresses where it is, even with its reporting off.
    (home / "ray_bootstrap_config.yaml").write_text("max_workers: 0\n")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HOME", str(home))
        patch.setenv("RAY_USAGE_STATS_ENABLED", "0")
        # Despite its name, this keeps Ray to loopback on every system. It is read when Ray is imported.
        patch.setenv("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", "0")
        import ray
        from turnwright.ray import Cluster

        with pytest.raises(turnwright.Error, match="call `ray.init` first"):
            Cluster()
        ray.init(address="local", num_cpus=2, include_dashboard=False, object_store_memory=100 << 20)
        assert [node["NodeManagerAddress"] for node in ray.nodes()] == ["127.0.0.1"]
        yield ray
        ray.shutdown()
