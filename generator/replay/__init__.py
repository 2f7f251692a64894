"""Run the journal through the rules, into ledgers and present states."""
