"""Walk, guard and decode a campaign's files."""
