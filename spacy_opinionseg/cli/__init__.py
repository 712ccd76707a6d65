"""The `opinionseg` command."""

from .signals import quiet_stops


def main() -> None:
    with quiet_stops():
        # Imported here, so that Ctrl-C is quiet while the libraries load too.
        from .app import app
        from .messages import plain_errors

        with plain_errors():
            app(prog_name="opinionseg")
