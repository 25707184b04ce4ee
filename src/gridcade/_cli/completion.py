"""gridcade completion"""

import click


@click.command(short_help="Print a script for tab completion in your shell.")
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
def completion(shell: str) -> None:
    """Print a script that completes commands, options and names. Load it as your shell starts.

    \b
    Examples:
      eval "$(gridcade completion bash)"
      eval "$(gridcade completion zsh)"
      gridcade completion fish | source
    """
    from click.shell_completion import get_completion_class

    script = get_completion_class(shell)
    assert script is not None
    root = click.get_current_context().find_root().command
    click.echo(script(root, {}, "gridcade", "_GRIDCADE_COMPLETE").source())
