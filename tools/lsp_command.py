"""`foe lsp`: the language server."""

import click


@click.command()
# Some editors pass it unasked.
@click.option("--stdio", is_flag=True, hidden=True, expose_value=False)
def lsp() -> None:
    """Serve an editor over standard input and output, by the Language Server Protocol.

    It gives mistakes as you type, completion, hover, navigation, rename and formatting.

    \b
    Examples:
      Neovim   vim.lsp.config("foescript", { cmd = { "foe", "lsp" }, filetypes = { "foescript" } })
      Helix    language-server.foescript = { command = "foe", args = ["lsp"] }
    """
    from .lsp import serve

    serve()
