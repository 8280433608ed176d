import os

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=40,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    """Fail a browser test that is skipped where a browser is required, as in CI."""
    report = yield
    required = os.environ.get("BOARDGAMES_REQUIRE_BROWSER") and item.get_closest_marker("browser")
    if report.skipped and required:
        report.outcome, report.longrepr = "failed", f"It must not be skipped: {report.longrepr}"
    return report
