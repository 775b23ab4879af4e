"""The `warcouncil` command line, with a module for each subcommand."""
