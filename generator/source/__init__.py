"""Read a campaign's files into typed models, and say where each problem is."""
