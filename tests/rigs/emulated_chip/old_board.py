"""An emulated board that an earlier release has installed and played on."""

from tests.compat.releases import Host


def install_and_play(pico, source, folder):
    """Gives what that release's `flash` reported, and its `status` of the board afterwards.

    The campaign in `folder` has the board's first two actions, and lacks those that follow.
    """
    with pico.serving() as url, Host(source) as old:
        report = old.json(folder, f"--port {url} flash")
        for line in ("new --game pool", "add Ann --class Fighty --level 9", "foe Dragon"):
            old.json(folder, f"--offline {line}")
        old.json(folder, "--offline room add 1 Hall --foe Orc")
        old.json(folder, f"--port {url} sync")
    pico.run(1500)
    for _ in range(4):
        pico.press("ok", quiet=2500)
    with pico.serving() as url, Host(source) as old:
        status = old.json(folder, f"--port {url} -c witness status")
    assert status["head"] > 2
    return report, status
