"""Pictures of plain game data."""
