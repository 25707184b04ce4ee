"""The subcommands: their options and help, and the calls that they make."""
