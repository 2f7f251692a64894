"""Turn a view into pages, charts and PDFs."""
