"""Settings, root URLs, the `hedgeapp` command and the launcher."""
